#include "ui/inspector/section_list.h"

#include "core/base/text.h"
#include "core/params/bind.h"
#include "core/view/framing/sections.h"
#include "ui/common/widgets.h"
#include "ui/viewport/view_commands.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr int sliderSteps = 500;

/// The one of the world's that the plane is square to.
std::optional<int> axisOf(const Section& section) {
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(section.normal[axis]) == 1)
            return axis;
    return std::nullopt;
}

} // namespace

SectionList::SectionList(ViewportHub& hub, InspectorPage& page) : m_hub(hub) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    for (size_t index = 0; index < Section::most; ++index)
        column->addWidget(m_rows.emplace_back(makeRow(index, page)).widget);
    auto* add = new QPushButton(tr("Add Section"));
    connect(add, &QPushButton::clicked, this,
            [this] { ViewCommands(m_hub, m_hub.document.activeViewport()).addSection(); });
    column->addWidget(add);
    hub.document.observe(Change::Models | Change::Staging, this, [this] { refresh(); });
    refresh();
}

void SectionList::lendFields(Section& section, const FieldForm::Use& use) const {
    const Stage& stage = *m_hub.document.stage();
    const glm::dmat3 level = worldFromLevel(stage.upAxis());
    const glm::dvec3 normal = section.normal * level;
    const std::optional<int> axis = axisOf(section);
    const double sign = axis ? section.normal[*axis] : 1;
    const glm::dvec2 facingBefore =
        glm::round(glm::degrees(
                       glm::dvec2(std::abs(normal.y) == 1 ? 0 : std::atan2(normal.x, normal.z), std::asin(normal.y))) *
                   1e9) /
            1e9 +
        0.0;
    glm::dvec2 facing = facingBefore;
    double position = sign * section.offset + 0.0;
    use({field(position,
               {"section", "At", "length", "Its coordinate; for a tilted plane, its distance from the origin."})
             .ofLengths(),
         field(facing, {"section-facing",
                        "Cuts towards",
                        "AZIMUTH,HEIGHT",
                        "Degrees from the front towards the right, and upwards, to the side that is cut away.",
                        {-360, 360}})
             .eachIn("degrees")
             .seldomChanged()});
    section.offset = sign * position;
    if (facing == facingBefore)
        return;
    // It turns about its point that is nearest to the middle of the model.
    const glm::dvec3 middle = stage.bounds().empty() ? glm::dvec3(0) : stage.bounds().centre();
    const glm::dvec3 hinge = middle + section.normal * (section.offset - glm::dot(section.normal, middle));
    const glm::dvec3 turned =
        glm::normalize(glm::round(level * Angles{-facing.y, facing.x}.rotation()[2] * 1e14)) + 0.0;
    section = {turned, glm::dot(turned, hinge)};
}

SectionList::Row SectionList::makeRow(size_t index, InspectorPage& page) {
    const Row row{new QWidget, plainLabel(), new QSlider(Qt::Horizontal)};
    row.name->setMinimumWidth(fontMetrics().averageCharWidth() * 9);
    row.slider->setAccessibleName(tr("Section offset"));
    row.slider->setRange(0, sliderSteps);
    auto* column = new QVBoxLayout(row.widget);
    column->setContentsMargins(0, 0, 0, 4);
    auto* line = new QHBoxLayout;
    column->addLayout(line);
    column->addWidget(page.form(page.sourceOf([=, this](Workspace& workspace, const FieldForm::Use& use) {
        index < workspace.staging.sections.size() ? lendFields(workspace.staging.sections[index], use) : use({});
    })));
    line->setSpacing(3);
    line->addWidget(row.name);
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
        const std::optional<int> axis = axisOf(sections[index]);
        const bool isUpright =
            std::abs(glm::dot(sections[index].normal, upVector(m_hub.document.stage()->upAxis()))) < 1e-6;
        row.name->setText(axis ? tr("Across %1").arg(QChar(char('X' + *axis)))
                               : (isUpright ? tr("Upright") : tr("Tilted")));
        const glm::dvec2 reach = reachOf(sections[index]);
        const QSignalBlocker quiet(row.slider);
        if (!row.slider->isSliderDown() && reach.y > reach.x)
            row.slider->setValue(int(std::lround(
                std::clamp((sections[index].offset - reach.x) / (reach.y - reach.x), 0.0, 1.0) * sliderSteps)));
    }
}

} // namespace oriel
