#include "core/drawing/maps/map_lines.h"
#include "core/drawing/maps/map_parts.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr Colour contourInk{{140, 70, 20}};

/// Every fifth contour is an index contour; but every fourth where that gives round heights, as at 0.25 and 2.5.
int64_t contoursPerIndex(double interval, const SurveyFigures& figures) {
    const auto isRound = [&](double step) { return figures.roundStepUpTo(step * (1 + 1e-6)) > step * (1 - 1e-6); };
    return !isRound(interval) && isRound(4 * interval) ? 4 : 5;
}

/// A line, by the distance along it.
class MeasuredLine {
public:
    explicit MeasuredLine(const DrawnLine& line) : m_points(line.points), m_distances(1, 0) {
        if (line.isClosed)
            m_points.push_back(m_points.front());
        for (size_t index = 1; index < m_points.size(); ++index)
            m_distances.push_back(m_distances.back() + glm::distance(m_points[index - 1], m_points[index]));
    }

    double length() const { return m_distances.back(); }
    glm::dvec2 at(double distance) const {
        const auto next =
            size_t(std::upper_bound(m_distances.begin() + 1, m_distances.end() - 1, distance) - m_distances.begin());
        const double span = m_distances[next] - m_distances[next - 1];
        return glm::mix(m_points[next - 1], m_points[next], span > 0 ? (distance - m_distances[next - 1]) / span : 0);
    }

private:
    std::vector<glm::dvec2> m_points;
    std::vector<double> m_distances;
};

/// Where the line runs fairly straight, and no other lettering is near.
void labelContour(MapPage& page, const DrawnLine& line, const std::string& height) {
    DrawnText text{DrawingLayer::Text, height, {}, MapPage::letterHeight, 0.5, 0, contourInk};
    const MeasuredLine course(line);
    const double width = page.widthOf(text) + page.millimetres(1);
    double start = std::min(page.millimetres(20), (course.length() - width) / 3);
    while (course.length() > 3 * width && start + width < course.length()) {
        const glm::dvec2 chord = course.at(start + width) - course.at(start);
        const glm::dvec2 along = chord.x < 0 ? -chord : chord;
        text.turn = glm::degrees(std::atan2(along.y, along.x));
        text.position =
            course.at(start + width / 2) - glm::dvec2(-along.y, along.x) / width * page.millimetres(0.36 * text.height);
        const bool isWritten = glm::length(chord) > 0.93 * width && page.tryToWrite(text, 5);
        start += page.millimetres(isWritten ? 120 : 2);
    }
}

} // namespace

void drawContours(MapPage& page, const MapRelief& relief) {
    if (relief.contours.empty())
        return;
    const int64_t perIndex = contoursPerIndex(relief.interval, page.heights);
    std::vector<std::pair<int64_t, DrawnLine>> lines;
    for (const Contour& contour : relief.contours) {
        DrawnLine whole{DrawingLayer::Contours,
                        contour.points,
                        contour.isClosed,
                        contour.level % perIndex == 0 ? 0.35 : 0.13,
                        LinePattern::Solid,
                        contourInk,
                        double(contour.level) * relief.interval};
        for (glm::dvec2& point : whole.points)
            point = page.placeOfMap(point);
        for (DrawnLine& line : piecesWithin(whole, page.plane.min, page.plane.max))
            lines.emplace_back(contour.level, std::move(line));
    }
    // With fewer than two index contours, nobody could tell which way the ground falls.
    const bool labelsAll = !lines.empty() && lines.back().first - lines.front().first < 2 * perIndex - 1;
    for (const bool isIndex : {true, false})
        for (const auto& [level, line] : lines)
            if ((level % perIndex == 0) == isIndex && (isIndex || labelsAll))
                labelContour(page, line, page.heights.ofMultiple(*line.elevation, relief.interval));
    for (auto& [level, line] : lines)
        page.drawing.lines.push_back(std::move(line));
}

} // namespace oriel
