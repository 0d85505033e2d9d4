#pragma once

#include "ui/inspector/field_form.h"
#include "ui/viewport/viewport_hub.h"

#include <QTabWidget>
#include <QTimer>

class QVBoxLayout;

namespace oriel {

/// Every number of the active viewport's camera, of the look and of the scene.
class Inspector : public QTabWidget {
    Q_OBJECT

public:
    explicit Inspector(ViewportHub& hub);

    void showSections();

private:
    QVBoxLayout* addPage(const QString& title);
    FieldForm* viewForm(const std::function<Fields(View&)>& fieldsOf, Texts leftOut = {},
                        Weight weight = Weight::Editing);
    FieldForm* workspaceForm(std::function<Fields(Workspace&)> fieldsOf, Texts leftOut = {});
    FieldForm* placementForm();
    FieldForm* transformForm();
    FieldForm* keep(FieldForm* form);
    void addCameraPage();
    void addStereoPage();
    void addLookPage();
    void addScenePage();
    void refresh();
    void edit(const QString& name, Weight weight, bool continues, const std::function<void(Workspace&)>& change);

    ViewportHub& m_hub;
    std::vector<FieldForm*> m_forms;
    QLabel* m_comfort = nullptr;
    QLabel* m_selection = nullptr;
    QTimer m_refreshing; ///< Spares a moving camera the cost of new numbers in every frame.
    int m_gesture = 0;
};

} // namespace oriel
