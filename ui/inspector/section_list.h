#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QWidget>

class QLineEdit;
class QSlider;

namespace oriel {

/// A row for each section plane: its text form, and a slider that moves it through the model.
class SectionList : public QWidget {
    Q_OBJECT

public:
    explicit SectionList(ViewportHub& hub);

private:
    struct Row {
        QWidget* widget;
        QLineEdit* text;
        QSlider* slider;
    };

    Row makeRow(size_t index);
    void change(size_t index, const std::function<void(Section&)>& how, int gesture = 0);
    /// The offsets between which the plane meets the models.
    glm::dvec2 reachOf(const Section& section) const;
    void refresh();

    ViewportHub& m_hub;
    std::vector<Row> m_rows;
    int m_gesture = 0;
};

} // namespace oriel
