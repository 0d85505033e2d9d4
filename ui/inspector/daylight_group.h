#pragma once

#include "ui/inspector/inspector_page.h"

class QCheckBox;
class QFormLayout;
class QLabel;
class QSlider;

namespace oriel {

/// The inspector's rows that place the sun: sliders for the hour and the day, and where the sun then stands.
class DaylightGroup : public QWidget {
    Q_OBJECT

public:
    /// `page` refreshes the rows that are plain fields.
    DaylightGroup(ViewportHub& hub, InspectorPage& page);

    /// One step of undo, unless the sun is placed already.
    void turnOn();

private:
    struct SliderRow {
        QSlider* slider;
        QLabel* value;
    };

    /// `set` puts the slider's position into a date.
    SliderRow addSlider(const QString& label, const char* name, const std::function<void(CivilTime&, int)>& set);
    QString positionText() const;
    void refresh();

    ViewportHub& m_hub;
    QFormLayout* m_rows;
    QCheckBox* m_isOn;
    SliderRow m_hour{};
    SliderRow m_day{};
    QLabel* m_position;
    int m_gesture = 0; ///< Of the drag that is going on, or 0.
};

} // namespace oriel
