#pragma once

#include "core/document/export_choices.h"
#include "ui/viewport/viewport_hub.h"

#include <QWidget>

class QPushButton;

namespace oriel {

/// What is wrong with an export, in sentences; each with a button that mends it, where there is one way to.
class ExportNotices : public QWidget {
    Q_OBJECT

public:
    ExportNotices(ViewportHub& hub, ExportChoices& choices);

    /// Messages from `core`, which name the flag that they are about.
    void display(const Texts& messages);
    bool isShowing(const std::string& message) const { return std::ranges::count(m_messages, message) > 0; }

    /// The message for a panorama that is stretched.
    static std::string stretchWarning();

signals:
    /// The choices have changed.
    void mended();

private:
    /// Null if there is no one way.
    QPushButton* mendFor(const std::string& message);
    QPushButton* assigning(const QString& label, const std::string& key, const Value& value);

    ViewportHub& m_hub;
    ExportChoices& m_choices;
    Texts m_messages;
};

} // namespace oriel
