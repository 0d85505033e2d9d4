#pragma once

#include "core/export/export.h"
#include "ui/inspector/field_form.h"
#include "ui/viewport/viewport_hub.h"

class QComboBox;

namespace oriel {

/// The export dialog's presets and options. Each projection has options of its own, so that a plan's scale does not
/// end up on a panorama; another model starts afresh.
class ExportSettings : public QWidget {
    Q_OBJECT

public:
    explicit ExportSettings(ViewportHub& hub);

    const ExportOptions& options() const { return m_choice.options; }
    /// What the picture has and the viewport has not.
    Assignments overrides() const;
    /// The file ending, without its dot, that a preset calls for or the last export had; or empty.
    QString ending() const { return m_choice.ending; }

    void keepEnding(const QString& ending) { m_choice.ending = ending; }

signals:
    void changed();

private:
    struct Choice {
        ExportOptions options;
        std::optional<Background> background;
        int preset = -1;
        QString ending;
    };

    FieldForm* makeForm(const std::function<Fields()>& fields);
    void applyPreset(int index);
    /// Changes the viewport, and takes the options along.
    void steer(const std::function<void()>& change);
    /// A true scale needs an orthographic viewport.
    void suitViewport();
    void followDocument();
    void refresh();

    ViewportHub& m_hub;
    Choice m_choice;
    std::string m_projection; ///< To which the choice belongs.
    std::map<std::string, Choice> m_otherChoices;
    ModelSource m_model;
    bool m_isSteering = false;
    QComboBox* m_presets;
    std::vector<FieldForm*> m_forms;
};

} // namespace oriel
