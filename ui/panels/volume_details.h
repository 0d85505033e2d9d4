#pragma once

#include "ui/inspector/field_form.h"
#include "ui/viewport/viewport_hub.h"

class QComboBox;

namespace oriel {

/// The figures of the selected volume, and the choice of its base. It is hidden while no volume is selected.
class VolumeDetails : public QWidget {
    Q_OBJECT

public:
    explicit VolumeDetails(ViewportHub& hub);

    void refresh();

private:
    /// Null unless it is a volume.
    const Mark* selected() const;
    void chooseBase(int index);
    FieldForm* makeLevelForm();

    ViewportHub& m_hub;
    int m_gesture = 0;
    QLabel* m_figures;
    QComboBox* m_base;
    FieldForm* m_level;
};

} // namespace oriel
