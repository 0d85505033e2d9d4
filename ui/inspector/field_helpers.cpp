#include "ui/inspector/field_helpers.h"

#include "core/base/text.h"
#include "ui/common/widgets.h"

#include <QAction>
#include <QColorDialog>
#include <QLineEdit>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace oriel {
void stepNumber(QLineEdit& line, int direction) {
    QStringList parts = line.text().split(',');
    const int cursor = line.cursorPosition();
    const qsizetype index = line.text().left(cursor).count(',');
    const auto number = parseNumber(parts[index].toStdString());
    if (!number || std::isinf(*number))
        return;
    const double step =
        *number == 0 ? 0.1 : std::clamp(std::pow(10, std::floor(std::log10(std::abs(*number))) - 1), 1e-6, 1.0);
    parts[index] = (index > 0 ? " " : "") +
                   qt(formatNumber(*number + direction * (line.property("isWhole").toBool() ? 1 : step), 10));
    line.setText(parts.join(','));
    line.setCursorPosition(int(parts.mid(0, index + 1).join(',').size()));
    emit line.textEdited(line.text());
}

ScrubLabel::ScrubLabel(const QString& text, QLineEdit& line) : QLabel(text), m_line(line) {
    setTextFormat(Qt::PlainText);
    setCursor(Qt::SizeHorCursor);
}

void ScrubLabel::mousePressEvent(QMouseEvent* event) {
    m_lastStepAt = event->position().x();
}

void ScrubLabel::mouseMoveEvent(QMouseEvent* event) {
    constexpr double pixelsPerStep = 5;
    const auto steps = int((event->position().x() - m_lastStepAt) / pixelsPerStep);
    m_lastStepAt += steps * pixelsPerStep;
    for (int step = 0; step < std::abs(steps); ++step) {
        const QString before = m_line.text();
        stepNumber(m_line, steps > 0 ? 1 : -1);
        // It stops at a limit; a refused number would undo the whole drag.
        if (m_line.property(isRefusedProperty).toBool()) {
            m_line.setText(before);
            emit m_line.textEdited(before);
        }
    }
}

void ScrubLabel::mouseReleaseEvent(QMouseEvent* /*event*/) {
    emit m_line.editingFinished();
}

void addColourPicker(QLineEdit& line, const std::function<void(const QString&)>& take) {
    QAction* swatch = line.addAction(icon("edit"), QLineEdit::TrailingPosition);
    swatch->setText(QObject::tr("Choose a colour"));
    QObject::connect(&line, &QLineEdit::textChanged, swatch, [swatch](const QString& text) {
        QPixmap colour(14, 14);
        colour.fill(QColor::fromString(text));
        swatch->setIcon(text.startsWith('#') ? QIcon(colour) : icon("edit"));
    });
    QObject::connect(swatch, &QAction::triggered, &line, [&line, take] {
        auto* dialog = new QColorDialog(QColor::fromString(line.text()), &line);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        QObject::connect(dialog, &QColorDialog::colorSelected, &line,
                         [take](const QColor& colour) { take(colour.name()); });
        dialog->open();
    });
}

} // namespace oriel
