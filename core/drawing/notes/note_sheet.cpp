#include "core/drawing/notes/note_sheet.h"

#include "core/drawing/lines/bounds_tree.h"

namespace oriel {
namespace {

glm::dvec2 directionOfTurn(double degrees) {
    return {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))};
}

} // namespace

FlatPath arcAround(glm::dvec2 centre, double radius, double from, double to) {
    const int steps = 1 + int(std::abs(to - from) / 7.5);
    FlatPath points;
    for (int step = 0; step <= steps; ++step)
        points.push_back(centre + radius * directionOfTurn(glm::mix(from, to, double(step) / steps)));
    return points;
}

double readableTurn(glm::dvec2 direction) {
    const double turn = std::round(glm::degrees(std::atan2(direction.y, direction.x)) * 1e4) / 1e4;
    return turn > 90.5 ? turn - 180 : (turn <= -89.5 ? turn + 180 : turn + 0.0);
}

bool NoteSheet::holds(glm::dvec2 point) const {
    constexpr double slack = 0.1;
    return glm::clamp(point, glm::dvec2(-slack), size() + slack) == point;
}

std::optional<glm::dvec2> NoteSheet::place(glm::dvec3 world) const {
    std::optional<glm::dvec2> position = m_plane.place(world);
    if (!position && m_plane.camera.projection->traits().isParallel)
        position = glm::dvec2(world * m_plane.camera.placement.axes());
    return position ? std::optional((*position - m_plane.min) / m_plane.unitsPerMillimetre) : std::nullopt;
}

void NoteSheet::addLine(FlatPath points, double weight, LinePattern pattern) {
    m_drawing.lines.push_back({DrawingLayer::Dimensions, std::move(points), false, weight, pattern});
}

void NoteSheet::addLoop(FlatPath points, bool isFilled) {
    if (glm::distance(points.front(), points.back()) < 1e-9)
        points.pop_back();
    if (isFilled)
        m_drawing.areas.push_back({DrawingLayer::Dimensions, {points}});
    m_drawing.lines.push_back({DrawingLayer::Dimensions, std::move(points), true, thinWeight});
}

void NoteSheet::addSymbol(FlatPath points) {
    Box& bounds = m_symbols.emplace_back();
    for (const glm::dvec2 point : points)
        bounds.add({point, 0});
    addLine(std::move(points));
}

bool NoteSheet::meetsSymbol(const Box& bounds) const {
    return std::ranges::any_of(m_symbols, [&](const Box& other) { return boxesMeet(bounds, other); });
}

void NoteSheet::addText(DrawnText text) {
    m_written.push_back(boundsOf(text));
    m_drawing.texts.push_back(std::move(text));
}

double NoteSheet::widthOf(const std::string& text, double height) {
    double ems = 0;
    for (const char letter : text) {
        const auto byte = uint8_t(letter);
        if (std::string_view(" .,:;/()-'fijlrtI").find(letter) != std::string_view::npos)
            ems += 0.36;
        else if (byte >= 0xe3 || std::string_view("mwMW@%+").find(letter) != std::string_view::npos)
            ems += 1; // From U+3000 on, letters are square.
        else if (byte < 0x80 || byte >= 0xc0)
            ems += letter >= 'A' && letter <= 'Z' ? 0.72 : 0.64;
    }
    return ems * height;
}

Box NoteSheet::boundsOf(const DrawnText& text) {
    const glm::dvec2 along = directionOfTurn(text.turn);
    const double width = widthOf(text.text, text.height);
    Box bounds;
    for (const double x : {-text.anchor * width - 0.3, (1 - text.anchor) * width + 0.3})
        for (const double y : {-0.22 * text.height, 0.8 * text.height})
            bounds.add({text.position + along * x + turnedLeft(along) * y, 0});
    return bounds;
}

bool NoteSheet::isFree(const Box& bounds) const {
    return std::ranges::none_of(m_written, [&](const Box& other) { return boxesMeet(bounds, other); });
}

void NoteSheet::addNote(const std::string& text, glm::dvec2 anchor, glm::dvec2 wanted) {
    const double side = wanted.x == anchor.x ? 0 : (wanted.x > anchor.x ? 1 : -1);
    DrawnText note{DrawingLayer::Text, text, wanted, textHeight, 0.5 - side / 2};
    for (int step = 1; !isFree(boundsOf(note)); ++step)
        note.position.y = wanted.y + (step % 2 == 0 ? -step : step + 1) * textHeight / 4;
    if (const glm::dvec2 end = note.position + glm::dvec2(-0.6 * side, 0.3 * textHeight); note.position != anchor)
        addLine({anchor, end});
    addText(std::move(note));
}

void NoteSheet::addFigure(const std::string& figure, glm::dvec2 from, glm::dvec2 to, glm::dvec2 witnessReach) {
    constexpr double lift = 0.9;
    const double turn = readableTurn(to - from);
    const glm::dvec2 along = directionOfTurn(turn);
    const glm::dvec2 middle = (from + to) / 2.0;
    DrawnText text{DrawingLayer::Dimensions, figure, middle + turnedLeft(along) * lift, textHeight, 0.5, turn};
    if (widthOf(figure, textHeight) + 1 >= glm::distance(from, to))
        text.height = 0.72 * textHeight;
    // One that is wider than its span goes past the ends of the witness lines, in the nearest free row on either side.
    const bool fits = widthOf(figure, text.height) + 0.6 < glm::distance(from, to);
    const glm::dvec2 aboveAndBelow =
        glm::dot(along, to - from) > 0 ? witnessReach : glm::dvec2(witnessReach.y, witnessReach.x);
    for (glm::dvec2 rows = fits ? glm::dvec2(lift) : aboveAndBelow + 0.4;;) {
        const int side = rows.x <= rows.y ? 0 : 1;
        text.position = middle + turnedLeft(along) * (side == 0 ? rows.x : -rows.y - 0.75 * text.height);
        if (isFree(boundsOf(text)))
            return addText(std::move(text));
        rows[side] += 0.52 * text.height;
    }
}

void NoteSheet::addDimensions(const FlatLine& line, std::span<const glm::dvec2> feet, const Texts& figures,
                              double longestWitness) {
    constexpr double overshoot = 1.2;
    constexpr double clearance = 1; // Between a witness line and what it points at.
    const glm::dvec2 left = turnedLeft(line.direction);
    const glm::dvec2 stroke = (line.direction + left) * 0.7;
    FlatPath ticks;
    glm::dvec2 witnessReach(overshoot);
    for (const glm::dvec2& foot : feet) {
        const glm::dvec2 place = line.placeOf(foot);
        const glm::dvec2 tick = ticks.emplace_back(line.at(place.x));
        const glm::dvec2 back = place.y < 0 ? -left : left;
        const double witness = std::clamp(std::abs(place.y) - clearance, overshoot, longestWitness);
        addLine({tick - back * overshoot, tick + back * witness});
        double& reach = witnessReach[place.y < 0 ? 1 : 0];
        reach = std::max(reach, witness);
        addLine({tick - stroke, tick + stroke}, 0.35);
    }
    addLine({ticks.front() - line.direction * overshoot, ticks.back() + line.direction * overshoot});
    for (size_t index = 0; index < figures.size(); ++index)
        addFigure(figures[index], ticks[index], ticks[index + 1], witnessReach);
}

Drawing NoteSheet::drawing() const {
    Drawing result = m_drawing;
    const auto toPlane = [&](glm::dvec2& point) { point = m_plane.min + point * m_plane.unitsPerMillimetre; };
    for (DrawnLine& line : result.lines)
        std::ranges::for_each(line.points, toPlane);
    for (DrawnArea& area : result.areas)
        for (FlatPath& loop : area.loops)
            std::ranges::for_each(loop, toPlane);
    for (DrawnText& text : result.texts)
        toPlane(text.position);
    return result;
}

} // namespace oriel
