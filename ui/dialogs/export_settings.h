#pragma once

#include "core/document/export_choices.h"
#include "ui/inspector/field_form.h"
#include "ui/viewport/viewport_hub.h"

class QComboBox;

namespace oriel {

/// The export dialog's presets and options. It keeps the active viewport in step with them.
class ExportSettings : public QWidget {
    Q_OBJECT

public:
    ExportSettings(ViewportHub& hub, ExportChoices& choices);

    /// After the choices were changed from outside.
    void refresh();

signals:
    void changed();
    /// The choices are now those of another projection or model.
    void swapped();

private:
    FieldForm* makeForm(Fields (ExportChoices::*fields)());
    void applyPreset(int index);
    /// Gives the viewport a preset's camera, and the one that a true scale needs.
    void steerViewport(const Preset* preset);

    ViewportHub& m_hub;
    ExportChoices& m_choices;
    bool m_isSteering = false;
    QComboBox* m_presets;
    std::vector<FieldForm*> m_forms;
};

} // namespace oriel
