#pragma once

#include "core/document/export_choices.h"
#include "ui/inspector/field_form.h"
#include "ui/viewport/viewport_hub.h"

class QButtonGroup;
class QComboBox;

namespace oriel {

class ViewTicks;

/// The export dialog's presets and options. It keeps the active viewport in step with them.
class ExportSettings : public QWidget {
    Q_OBJECT

public:
    ExportSettings(ViewportHub& hub, ExportChoices& choices);

    /// After the choices were changed from outside.
    void refresh();

    /// The buttons that say what is being made, for the dialog to place.
    QWidget* productRow() const { return m_productRow; }
    /// What the automatic options have come to.
    void showInForce(const ExportOptions& options);

    void refreshForms();
    /// Asks, if a running show shows the viewport.
    bool mayChangeViewport();

    /// As a click on its button.
    void choose(Product product);
    void choose(const ExportPreset& preset) { applyPreset(size_t(&preset - exportPresets().data())); }

signals:
    void changed();
    /// The choices are now those of another projection or model.
    void swapped();

private:
    FieldForm* makeForm(Fields (ExportChoices::*fields)());
    void makeProductRow();
    void listPresets();
    QWidget* makePicturePage();
    QWidget* makeViewsPage();
    void startMaking(Product product);

    void applyPreset(size_t index);
    /// Changes the choices, and then gives the viewport the camera that `change` returns, and the one that a true scale
    /// or a map needs. Nothing changes if the user keeps the viewport for a show.
    void changeChoices(const std::function<const Preset*()>& change);

    ViewportHub& m_hub;
    ExportChoices& m_choices;
    bool m_isSteering = false;
    int m_gesture = 0;
    QWidget* m_productRow;
    QButtonGroup* m_products;
    QComboBox* m_presets;
    ViewTicks* m_views;
    ExportOptions m_inForce;
    std::vector<FieldForm*> m_forms;
};

} // namespace oriel
