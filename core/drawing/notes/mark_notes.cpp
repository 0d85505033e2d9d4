#include "core/drawing/notes/mark_notes.h"

#include "core/view/mark_label.h"

#include <numbers>

namespace oriel {
namespace {

class MarkWriter {
public:
    MarkWriter(const Frame& frame, NoteSheet& sheet) : m_frame(frame), m_sheet(sheet) {}

    void add(const Mark& mark, const std::string& label) {
        const std::vector<glm::dvec3> world = mark.worldPoints(*m_frame.stage);
        const FlatPath points = placed(world);
        if (points.empty() || std::ranges::none_of(points, [&](glm::dvec2 point) { return m_sheet.holds(point); }))
            return;
        const glm::dvec3 up = upVector(m_frame.stage->upAxis());
        switch (mark.kind) {
        case MarkKind::Distance:
            return addDimension(points, points[1], label);
        case MarkKind::Height:
            return addDimension(
                points, m_sheet.place(world[0] + up * glm::dot(up, world[1] - world[0])).value_or(points[0]), label);
        case MarkKind::Pin:
            return addPin(points[0], label);
        case MarkKind::Path:
            m_sheet.addLine(points, 0.25, LinePattern::Chain);
            return addPin(points.back(), label);
        case MarkKind::Angle:
            return addAngle(points, label);
        case MarkKind::Radius:
            return addRadius(world, points[0], label);
        default:
            return addOutline(points, label);
        }
    }

private:
    /// Empty if any is behind the eye.
    FlatPath placed(std::span<const glm::dvec3> world) const {
        FlatPath points;
        for (const glm::dvec3& point : world)
            if (const auto position = m_sheet.place(point))
                points.push_back(*position);
        return points.size() == world.size() ? points : FlatPath();
    }

    /// Along the line from the first point to `end`, on the side away from the picture's middle. One that would cover
    /// another moves further out.
    void addDimension(const FlatPath& feet, glm::dvec2 end, const std::string& label) {
        const FlatLine measured(feet[0], end);
        if (measured.length < 0.5)
            return addPin(feet[0], label);
        const double side = measured.placeOf(m_sheet.size() / 2.0).y > 0 ? -1 : 1;
        const auto lineAt = [&](double gap) {
            const glm::dvec2 offset = turnedLeft(measured.direction) * side * gap;
            return FlatLine(feet[0] + offset, end + offset);
        };
        const auto covers = [&](const FlatLine& line) {
            return std::ranges::any_of(m_dimensions, [&](const FlatLine& other) {
                const glm::dvec2 one = line.placeOf(other.start);
                const glm::dvec2 two = line.placeOf(other.at(other.length));
                return std::max(std::abs(one.y), std::abs(two.y)) < 4.5 && std::max(one.x, two.x) > 1 &&
                       std::min(one.x, two.x) < line.length - 1;
            });
        };
        double gap = 5 + std::max(side * measured.placeOf(feet[1]).y, 0.0);
        while (covers(lineAt(gap)))
            gap += 2.5;
        m_sheet.addDimensions(m_dimensions.emplace_back(lineAt(gap)), feet, {label});
    }

    void addPin(glm::dvec2 point, const std::string& label) {
        m_sheet.addLoop(arcAround(point, 0.5, 0, 360), true);
        const bool hasRoom = point.x + 5 + NoteSheet::widthOf(label, NoteSheet::textHeight) < m_sheet.size().x ||
                             point.x < m_sheet.size().x / 2;
        m_sheet.addNote(label, point, point + glm::dvec2(hasRoom ? 5 : -5, 4));
    }

    void addAngle(const FlatPath& points, const std::string& label) {
        const FlatLine first(points[1], points[0]);
        const FlatLine second(points[1], points[2]);
        const double start = glm::degrees(std::atan2(first.direction.y, first.direction.x));
        const glm::dvec2 other = first.placeOf(points[2]);
        const FlatPath arc = arcAround(points[1], std::min({10.0, 0.7 * first.length, 0.7 * second.length}), start,
                                       start + glm::degrees(std::atan2(other.y, other.x)));
        m_sheet.addLine(points);
        m_sheet.addLine(arc);
        const glm::dvec2 middle = (arc[arc.size() / 2] + arc[(arc.size() - 1) / 2]) / 2.0;
        m_sheet.addNote(label, middle, middle + FlatLine(points[1], middle).direction * 3.0);
    }

    void addRadius(std::span<const glm::dvec3> world, glm::dvec2 first, const std::string& label) {
        constexpr int steps = 96;
        if (const Circle circle = circleThrough(world); circle.radius < 1e3 * m_frame.stage->size()) {
            const glm::dvec3 arm = world[0] - circle.centre;
            const glm::dvec3 across =
                glm::cross(glm::normalize(glm::cross(world[1] - world[0], world[2] - world[0])), arm);
            std::vector<glm::dvec3> path = {circle.centre};
            for (int step = 0; step <= steps; ++step) {
                const double angle = 2 * std::numbers::pi * step / steps;
                path.push_back(circle.centre + arm * std::cos(angle) + across * std::sin(angle));
            }
            if (FlatPath points = placed(path); !points.empty())
                m_sheet.addLine(std::move(points), NoteSheet::thinWeight, LinePattern::Chain);
        }
        addPin(first, label);
    }

    void addOutline(FlatPath points, const std::string& label) {
        glm::dvec2 middle(0);
        for (const glm::dvec2& point : points)
            middle += point / double(points.size());
        points.push_back(points.front());
        m_sheet.addLine(std::move(points), 0.25, LinePattern::Chain);
        m_sheet.addNote(label, middle, middle);
    }

    const Frame& m_frame;
    NoteSheet& m_sheet;
    std::vector<FlatLine> m_dimensions;
};

} // namespace

void addMarkNotes(const Frame& frame, const Marks& marks, const MarkStyle& style, NoteSheet& sheet) {
    MarkWriter writer(frame, sheet);
    for (const Mark& mark : marks)
        if (mark.isShown && mark.points.size() >= pointCountOf(mark.kind).least)
            writer.add(mark, labelOf(mark, style, frame));
}

} // namespace oriel
