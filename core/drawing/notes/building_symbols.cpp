// Levels, section marks and the north arrow.
#include "core/drawing/notes/building_notes.h"
#include "core/view/building_views.h"
#include "core/view/daylight/daylight_look.h"

namespace oriel {
namespace {

/// Millimetres from the walls to where symbols start.
double symbolGapFor(const BuildingSight& building) {
    return building.frame.annotations.contains(Annotation::Dimensions) ? outerStringGap + 4 : 4;
}

/// "Section A" and "Section A-A" are marked A; other names stay whole.
std::string sectionLetterOf(const std::string& name) {
    const std::string last = name.substr(name.rfind(' ') + 1);
    const std::vector<std::string_view> halves = split(last, '-');
    if (halves.size() == 2 && halves[0] == halves[1] && !halves[0].empty())
        return std::string(halves[0]);
    return last.size() <= 2 && !last.empty() ? last : name;
}

} // namespace

void addLevels(const BuildingSight& building, const MarkStyle& style, NoteSheet& sheet) {
    if (!building.isUpright)
        return;
    const Stage& stage = *building.frame.stage;
    const MeasureFormat format(style, stage);
    for (const auto& [level, name] : storeysByHeight(stage)) {
        const double y = sheet.place(upVector(stage.upAxis()) * level).value().y;
        if (y < -1 || y > sheet.size().y + 1)
            continue;
        const std::string figure = format.length(level);
        const std::string sign = figure == format.length(0) ? "±" : (level > 0 ? "+" : "");
        glm::dvec2 tip(building.surround.max.x + 12, y);
        // Both stand over the line, as the ground that a section cuts is black.
        DrawnText height{DrawingLayer::Dimensions, sign + figure, {}, NoteSheet::textHeight, 0};
        DrawnText storey{DrawingLayer::Text, name, {}, 0.8 * NoteSheet::textHeight, 0};
        // One that is too close to the last moves out beyond it.
        for (;; tip.x += 2) {
            height.position = tip + glm::dvec2(2.2, 0.8);
            storey.position = tip + glm::dvec2(2.2, 3.9);
            Box bounds = NoteSheet::boundsOf(height);
            bounds.add(NoteSheet::boundsOf(storey));
            bounds.min.x -= 4;
            if (sheet.isFree(bounds))
                break;
        }
        sheet.addLine({{building.surround.max.x + 2, y}, {NoteSheet::boundsOf(height).max.x, y}});
        sheet.addLoop({tip, tip + glm::dvec2(1.4, 2.2), tip + glm::dvec2(-1.4, 2.2)}, true);
        sheet.addText(std::move(height));
        sheet.addText(std::move(storey));
    }
}

void addSectionMarks(const BuildingSight& building, std::span<const NamedSection> cuts, NoteSheet& sheet) {
    if (!building.isPlan)
        return;
    constexpr double strokeLength = 6;
    const double gap = symbolGapFor(building);
    const glm::dmat3 axes = building.frame.camera.placement.axes();
    for (const auto& [name, section] : cuts) {
        if (std::abs(glm::dot(section.normal, axes[2])) > 1e-3)
            continue;
        const glm::dvec2 looking = -glm::normalize(glm::dvec2(section.normal * axes));
        const glm::dvec2 onLine = sheet.place(section.normal * section.offset).value();
        const glm::dvec2 centre(building.surround.centre());
        const glm::dvec2 middle = centre + looking * glm::dot(onLine - centre, looking);
        const glm::dvec2 far = turnedLeft(looking) * (building.surround.diagonal() + 2 * gap);
        const FlatLine line(middle - far, middle + far);
        if (!(line.within(building.surround.min, building.surround.max).length() > 0))
            continue;
        const LineStretch span =
            line.within(glm::dvec2(building.surround.min) - gap, glm::dvec2(building.surround.max) + gap);
        for (const auto& [start, outwards] :
             {std::pair(line.at(span.from), -line.direction), std::pair(line.at(span.to), line.direction)}) {
            const glm::dvec2 foot = start + outwards * (strokeLength - 1.5);
            sheet.addLine({start, start + outwards * strokeLength}, 0.5);
            sheet.addLoop({foot - outwards * 1.5, foot + outwards * 1.5, foot + looking * 2.6}, true);
            DrawnText text{DrawingLayer::Text, sectionLetterOf(name), {}, 3.5};
            if (text.text.size() > 2) {
                text.height = NoteSheet::textHeight;
                text.turn = readableTurn(looking);
            }
            const Box around = NoteSheet::boundsOf(text);
            text.position = foot - glm::dvec2(around.centre()) +
                            looking * (3.2 + glm::dot(glm::abs(looking), glm::dvec2(around.size())) / 2);
            while (!sheet.isFree(NoteSheet::boundsOf(text)))
                text.position += outwards;
            sheet.addText(std::move(text));
        }
    }
}

void addNorthArrow(const BuildingSight& building, NoteSheet& sheet) {
    if (!building.isPlan)
        return;
    constexpr double radius = 4.5;
    const Stage& stage = *building.frame.stage;
    const double bearing = glm::radians(decidedNorth(building.frame.look, stage));
    const glm::dvec3 world = worldFromLevel(stage.upAxis()) * glm::dvec3(std::sin(bearing), 0, -std::cos(bearing));
    const glm::dvec2 north = glm::normalize(glm::dvec2(world * building.frame.camera.placement.axes()));
    const glm::dvec2 centre = glm::dvec2(building.surround.max) + std::max(symbolGapFor(building) - 4, 9.0);
    const glm::dvec2 tip = centre + north * radius;
    const glm::dvec2 notch = centre - north * 0.4 * radius;
    const glm::dvec2 wing = turnedLeft(north) * 0.5 * radius;
    sheet.addLoop(arcAround(centre, radius, 0, 360), false);
    sheet.addLoop({tip, centre - north * 0.866 * radius + wing, notch}, true);
    sheet.addLoop({tip, centre - north * 0.866 * radius - wing, notch}, false);
    sheet.addText({DrawingLayer::Text, "N", tip + north * 2.2 - glm::dvec2(0, 1.1), 3});
}

} // namespace oriel
