#include "ui/dialogs/export_notices.h"

#include "ui/common/widgets.h"
#include "ui/viewport/part_commands.h"
#include "ui/window/unit_button.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>

namespace oriel {

ExportNotices::ExportNotices(ViewportHub& hub, ExportChoices& choices) : m_hub(hub), m_choices(choices) {
    setObjectName("notices");
    (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
    hide();
}

std::string ExportNotices::stretchWarning() {
    return tr("that is not the panorama's own shape; --size is that of one eye, and a width alone will do")
        .toStdString();
}

QPushButton* ExportNotices::assigning(const QString& label, const std::string& key, const Value& value) {
    auto* button = new QPushButton(label);
    connect(
        button, &QPushButton::clicked, this,
        [=, this] {
            m_choices.edit([&] { findField(m_choices.fields(), key)->set(value); });
            emit mended();
        },
        Qt::QueuedConnection);
    return button;
}

QPushButton* ExportNotices::mendFor(const std::string& message) {
    const std::string key = QRegularExpression("(?:^| )--([a-z-]+)").match(qt(message)).captured(1).toStdString();
    const ExportOptions& options = m_choices.options();
    if (key == keyOf(&ExportOptions::embedsView))
        return assigning(tr("Leave Them Out"), key, false);
    if (key == keyOf(&Look::background))
        return assigning(tr("Use White"), key, Background::white().text());
    if (key == keyOf(&ExportOptions::sequence) && options.sequence == Sequence::None)
        return assigning(tr("Make a Turntable"), key, nameOf(Sequence::Turntable));
    if (message == stretchWarning() && options.size)
        return assigning(tr("Use Its Own Shape"), key, PictureSize{options.size->width}.text());
    if (key == keyOf(&Staging::unit)) {
        auto* button = new QPushButton(tr("Choose the Unit"));
        button->setMenu(unitMenu(m_hub, *button));
        return button;
    }
    if (message.find("every part is hidden") != std::string::npos) {
        auto* button = new QPushButton(tr("Show All"));
        connect(button, &QPushButton::clicked, this, [this] { PartCommands(m_hub).showAll(); });
        return button;
    }
    ExportOptions fresh;
    const Fields defaults = fresh.fields();
    const Field* usual = findField(defaults, key);
    if (!usual || findField(m_choices.fields(), key)->get() == usual->get())
        return nullptr;
    const bool fitsPaper = key == keyOf(&ExportOptions::scale) && options.paper;
    return assigning(fitsPaper ? tr("Fit the Paper") : tr("Reset “%1”").arg(translated(usual->label)), key,
                     usual->get());
}

void ExportNotices::display(const Texts& messages) {
    if (std::exchange(m_messages, messages) == messages)
        return;
    for (QWidget* row : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        row->setParent(nullptr);
        row->deleteLater();
    }
    for (const std::string& message : messages) {
        auto* row = new QWidget;
        auto* line = new QHBoxLayout(row);
        line->setContentsMargins(0, 0, 0, 0);
        auto* sign = new QLabel;
        sign->setPixmap(icon("warning").pixmap(QSize(18, 18), devicePixelRatioF()));
        line->addWidget(sign);
        const QString text = inWindowTerms(message);
        line->addWidget(plainLabel(text.left(1).toUpper() + text.mid(1) + ".", true), 1);
        if (QPushButton* mend = mendFor(message)) {
            mend->setAutoDefault(false);
            line->addWidget(mend);
        }
        layout()->addWidget(row);
    }
    setVisible(!messages.empty());
}

} // namespace oriel
