#include "ui/inspector/editors/number_box.h"

#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMouseEvent>

namespace oriel {

NumberBox::NumberBox(const QString& name) : m_name(plainLabel(name)), m_unit(plainLabel()) {
    QLineEdit* line = lineEdit();
    auto* row = new QHBoxLayout(line);
    row->setContentsMargins(3, 0, 2, 0);
    row->addWidget(m_name);
    row->addStretch();
    row->addWidget(m_unit);
    for (QLabel* label : {m_name, m_unit}) {
        label->setForegroundRole(QPalette::PlaceholderText);
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
    }
    line->setAlignment(Qt::AlignRight);
    line->setCursor(Qt::SizeHorCursor);
    line->setFocusPolicy(Qt::TabFocus); // A press may begin a drag; the release decides.
    line->installEventFilter(this);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(line, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_isTyping = m_hasChanged = true;
        emit typed(text);
    });
    connect(this, &QAbstractSpinBox::editingFinished, this, &NumberBox::finish);
}

void NumberBox::display(const QString& text, const QString& placeholder, const QString& unit) {
    QLineEdit* line = lineEdit();
    m_unit->setText(unit);
    const auto roomFor = [this](const QLabel* label) {
        return label->text().isEmpty() ? 0 : fontMetrics().horizontalAdvance(label->text()) + 3;
    };
    line->setTextMargins(roomFor(m_name), 0, roomFor(m_unit), 0);
    line->setPlaceholderText(placeholder);
    line->setAccessibleName(accessibleName());
    if (!m_isTyping && line->text() != text)
        line->setText(text);
}

void NumberBox::stepBy(int steps) {
    m_isTyping = false;
    m_hasChanged = true;
    emit stepped(steps);
}

void NumberBox::finish() {
    m_isTyping = false;
    if (std::exchange(m_hasChanged, false))
        emit finished();
}

bool NumberBox::eventFilter(QObject* /*watched*/, QEvent* event) {
    constexpr double pixelsPerStep = 4;
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (!mouse || hasFocus() || !(mouse->buttons() | mouse->button()).testFlag(Qt::LeftButton))
        return false;
    const double x = mouse->position().x();
    if (event->type() == QEvent::MouseMove) {
        const auto steps = int((x - m_lastStepAt) / pixelsPerStep);
        m_lastStepAt += steps * pixelsPerStep;
        if (steps != 0)
            stepBy(steps);
    } else if (event->type() != QEvent::MouseButtonRelease) {
        m_lastStepAt = x;
    } else if (m_hasChanged) {
        finish();
    } else {
        setFocus();
        selectAll();
    }
    return true;
}

void NumberBox::mouseReleaseEvent(QMouseEvent* event) {
    QAbstractSpinBox::mouseReleaseEvent(event);
    finish();
}

void NumberBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace oriel
