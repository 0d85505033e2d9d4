#pragma once

#include "core/scene/marks/volume.h"
#include "ui/inspector/field_form.h"
#include "ui/viewport/viewport_hub.h"

class QToolButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace oriel {
/// The measuring tools, and the list of measurements and pins.
class MarksPanel : public QWidget {
    Q_OBJECT

public:
    explicit MarksPanel(ViewportHub& hub);

    /// Asks for the file.
    void exportTable();

private:
    QLayout* makeButtons();
    FieldForm* makeStyleForm();
    void takeEdit(const QTreeWidgetItem* item, int column);
    void deleteSelected();
    void followHub();
    void refresh();

    ViewportHub& m_hub;
    int m_gesture = 0;
    QTreeWidget* m_list;
    FieldForm* m_style;
    std::vector<QToolButton*> m_tools; ///< By MarkKind.
    VolumeWorker m_volumes;
};

} // namespace oriel
