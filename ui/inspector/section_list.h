#pragma once

#include "ui/inspector/inspector_page.h"

#include <QWidget>

class QLabel;
class QSlider;

namespace oriel {

/// For each section plane, a slider that moves it through the model, and its numbers.
class SectionList : public QWidget {
    Q_OBJECT

public:
    /// The page makes and refreshes the forms.
    SectionList(ViewportHub& hub, InspectorPage& page);

private:
    struct Row {
        QWidget* widget;
        QLabel* name;
        QSlider* slider;
    };

    Row makeRow(size_t index, InspectorPage& page);
    void lendFields(Section& section, const FieldForm::Use& use) const;
    void change(size_t index, const std::function<void(Section&)>& how, int gesture = 0);
    /// The offsets between which the plane meets the models.
    glm::dvec2 reachOf(const Section& section) const;
    void refresh();

    ViewportHub& m_hub;
    std::vector<Row> m_rows;
    int m_gesture = 0;
};

} // namespace oriel
