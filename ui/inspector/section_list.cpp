#include "ui/inspector/section_list.h"

#include "core/base/text.h"
#include "core/view/framing/sections.h"
#include "ui/common/widgets.h"
#include "ui/viewport/view_commands.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr int sliderSteps = 500;

} // namespace

SectionList::SectionList(ViewportHub& hub) : m_hub(hub) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    for (size_t index = 0; index < Section::most; ++index)
        column->addWidget(m_rows.emplace_back(makeRow(index)).widget);
    auto* add = new QPushButton(tr("Add Section"));
    connect(add, &QPushButton::clicked, this,
            [this] { ViewCommands(m_hub, m_hub.document.activeViewport()).addSection(); });
    column->addWidget(add);
    hub.document.observe(Change::Models | Change::Staging, this, [this] { refresh(); });
    refresh();
}

SectionList::Row SectionList::makeRow(size_t index) {
    const Row row{new QWidget, new QLineEdit, new QSlider(Qt::Horizontal)};
    row.text->setAccessibleName(tr("Section plane"));
    row.text->setToolTip(translated(Section::syntax));
    row.text->setFixedWidth(fontMetrics().averageCharWidth() * 13);
    row.slider->setAccessibleName(tr("Section offset"));
    row.slider->setRange(0, sliderSteps);
    auto* line = new QHBoxLayout(row.widget);
    line->setContentsMargins(0, 0, 0, 0);
    line->setSpacing(3);
    line->addWidget(row.text);
    line->addWidget(row.slider);
    line->addWidget(toolButton("loop", tr("Turn to the next axis"), [=, this] {
        change(index, [this](Section& section) {
            section = middleSection(*m_hub.document.stage(), {section.normal.z, section.normal.x, section.normal.y});
        });
    }));
    line->addWidget(toolButton("flip", tr("Keep the other side"), [=, this] {
        change(index, [](Section& section) { section = {-section.normal, -section.offset}; });
    }));
    line->addWidget(toolButton("minus", tr("Remove this section"), [=, this] {
        m_hub.edit(tr("Remove section"), Weight::Editing, [&](Workspace& workspace) {
            if (std::vector<Section>& sections = workspace.staging.sections; index < sections.size())
                sections.erase(sections.begin() + std::ptrdiff_t(index));
        });
    }));
    connect(row.text, &QLineEdit::editingFinished, this, [=, this] {
        change(index, [&](Section& section) {
            const auto typed =
                Section::parse(inModelUnits(row.text->text().toStdString(), m_hub.document.stage()->metresPerUnit()));
            if (!typed)
                throw FieldError(keyOf(&Staging::sections), "expected " + std::string(Section::syntax));
            section = *typed;
        });
        refresh();
    });
    connect(row.slider, &QSlider::sliderPressed, this, [this] { m_gesture = m_hub.document.newGesture(); });
    connect(row.slider, &QSlider::valueChanged, this, [=, this](int value) {
        change(
            index,
            [&](Section& section) {
                const glm::dvec2 reach = reachOf(section);
                section = Section::rounded(section.normal, glm::mix(reach.x, reach.y, double(value) / sliderSteps),
                                           m_hub.document.stage()->size());
            },
            row.slider->isSliderDown() ? m_gesture : 0);
    });
    return row;
}

void SectionList::change(size_t index, const std::function<void(Section&)>& how, int gesture) {
    m_hub.edit(
        tr("Move section"), Weight::Editing,
        [&](Workspace& workspace) {
            if (index < workspace.staging.sections.size())
                how(workspace.staging.sections[index]);
        },
        gesture);
}

glm::dvec2 SectionList::reachOf(const Section& section) const {
    const Box& bounds = m_hub.document.stage()->bounds();
    return bounds.empty() ? glm::dvec2(0, 1) : glm::dvec2(-bounds.reach(-section.normal), bounds.reach(section.normal));
}

void SectionList::refresh() {
    const std::vector<Section>& sections = m_hub.document.workspace().staging.sections;
    for (size_t index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        row.widget->setVisible(index < sections.size());
        if (index >= sections.size())
            continue;
        row.text->setText(qt(sections[index].text()));
        const glm::dvec2 reach = reachOf(sections[index]);
        const QSignalBlocker quiet(row.slider);
        if (!row.slider->isSliderDown() && reach.y > reach.x)
            row.slider->setValue(int(std::lround(
                std::clamp((sections[index].offset - reach.x) / (reach.y - reach.x), 0.0, 1.0) * sliderSteps)));
    }
}

} // namespace oriel
