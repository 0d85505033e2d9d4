#pragma once

#include "ui/show/show_control.h"

class QCheckBox;
class QLabel;
class QListWidget;
class QPushButton;

namespace oriel {

class FieldForm;

/// The scene's show outputs, and head tracking.
class ShowPanel : public QWidget {
    Q_OBJECT

public:
    ShowPanel(ViewportHub& hub, ShowControl& control);

private:
    FieldForm* makeForm(const std::function<Fields(Workspace&)>& fieldsOf);
    /// Of the selected one, with the screens and walls that there are to choose from.
    Fields outputFields(Workspace& workspace) const;
    void refresh();

    ViewportHub& m_hub;
    ShowControl& m_control;
    QListWidget* m_outputs;
    FieldForm* m_outputForm;
    FieldForm* m_setupForm;
    QPushButton* m_run;
    QCheckBox* m_alignment;
    QCheckBox* m_tracking;
    QPushButton* m_centre;
    int m_gesture = 0;
};

} // namespace oriel
