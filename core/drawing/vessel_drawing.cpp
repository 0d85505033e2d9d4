#include "core/drawing/vessel_drawing.h"

#include "core/scene/finds/vessel_report.h"
#include "core/view/finds/opened_vessel.h"

#include <algorithm>

namespace oriel {
namespace {

// Millimetres of paper.
constexpr double profileWeight = 0.35;
constexpr double constructionWeight = 0.25;
constexpr double figureHeight = 2.5;

/// The outer face of the section, from its highest point down. A line that is open has only that one face.
ProfileLine outerFaceOf(const Meridian& section) {
    const auto heightOf = [](glm::dvec2 point) { return point.y; };
    ProfileLine outermost;
    double mostArea = 0;
    for (const ProfileLine& line : section.lines) {
        const auto count = std::ptrdiff_t(line.size());
        const std::ptrdiff_t top = std::ranges::max_element(line, {}, heightOf) - line.begin();
        const double bottom = std::ranges::min(line, {}, heightOf).y;
        for (const std::ptrdiff_t step : {std::ptrdiff_t(1), std::ptrdiff_t(-1)}) {
            const bool isClosed = line.front() == line.back();
            ProfileLine face;
            double area = 0; // Between the face and the axis.
            for (std::ptrdiff_t index = top; isClosed || (index >= 0 && index < count); index += step) {
                const glm::dvec2 point = line[size_t((index + count) % count)];
                area += face.empty() ? 0 : point.x * (face.back().y - point.y);
                face.push_back(point);
                if (point.y == bottom)
                    break;
            }
            if (area > mostArea) {
                mostArea = area;
                outermost = std::move(face);
            }
        }
    }
    return outermost;
}

class VesselDrafter {
public:
    VesselDrafter(const Frame& frame, const DrawingPlane& plane)
        : m_frame(frame), m_plane(plane), m_opened(*frame.vessel), m_vessel(*m_opened.layout.vessel),
          m_origin(plane.place(m_opened.layout.worldFromDrawing[3]).value_or(glm::dvec2(0))) {}

    Drawing draft() {
        addSection();
        if (m_vessel.isSherd())
            addLine(DrawingLayer::Visible, outerFaceOf(m_opened.section), 1, profileWeight);
        addRimAndCentreLines();
        if (m_frame.showsVesselFigures)
            addFigures();
        return std::move(m_drawing);
    }

private:
    /// `side` is −1 for the left.
    std::vector<glm::dvec2> placed(const ProfileLine& line, double side) const {
        std::vector<glm::dvec2> points;
        for (const glm::dvec2& point : line)
            points.push_back(m_origin + glm::dvec2(side * point.x, point.y));
        return points;
    }

    void addLine(DrawingLayer layer, const ProfileLine& line, double side, double weight) {
        if (line.size() > 1)
            m_drawing.lines.push_back({.layer = layer, .points = placed(line, side), .weight = weight});
    }

    void addSection() {
        DrawnArea wall;
        for (const ProfileLine& loop : m_opened.sectionLoops)
            wall.loops.push_back(placed(loop, -1));
        if (!wall.loops.empty())
            m_drawing.areas.push_back(wall);
        // Where there is a fill, a heavy line around it would only thicken the wall.
        for (const ProfileLine& line : m_opened.section.lines)
            addLine(DrawingLayer::Cut, line, -1, wall.loops.empty() ? 2 * profileWeight : 0.1);
    }

    void addRimAndCentreLines() {
        const double top = m_vessel.rim ? m_vessel.rim->height : m_vessel.height;
        addLine(DrawingLayer::Visible, {{0, m_vessel.isSherd() ? m_opened.section.bounds.min.y : 0}, {0, top}}, 1,
                constructionWeight);
        if (!m_vessel.rim)
            return;
        // It ends where the lip is highest, or at the outer edge of a flat one.
        const double flatness = 1e-3 * m_vessel.rim->diameter;
        const double highest = m_opened.section.bounds.max.y;
        glm::dvec2 crest(m_vessel.rim->diameter / 2, -infinity);
        for (const ProfileLine& line : m_opened.section.lines)
            for (const glm::dvec2& point : line) {
                const glm::dvec2 levelled(point.x, std::min(point.y, std::min(highest, top) - flatness));
                if (point.x <= m_vessel.rim->diameter / 2 + flatness &&
                    std::pair(levelled.y, levelled.x) > std::pair(crest.y, crest.x))
                    crest = levelled;
            }
        addLine(DrawingLayer::Visible, {{-crest.x, top}, {crest.x, top}}, 1, constructionWeight);
    }

    /// Under the drawing, and as small as it takes to fit there.
    void addFigures() {
        constexpr double largestVessel = 5;      // Metres.
        constexpr double leastNotedError = 5e-5; // Metres; no line is that thin.
        const VesselReport report(m_vessel, m_frame.stage->metresPerUnit());
        const Stage& stage = *m_frame.stage;
        const bool assumesUnit = stage.assumesUnit() && stage.size() * stage.metresPerUnit() > largestVessel;
        Texts remarks;
        if (!report.capacity.empty())
            remarks.push_back("capacity " + report.capacity);
        if (m_vessel.error * stage.metresPerUnit() >= leastNotedError)
            remarks.push_back("fit ± " + report.error);
        if (!m_vessel.doubts.empty())
            remarks.emplace_back("uncertain");
        if (assumesUnit)
            remarks.push_back("if the unit is " + formatLength(1, stage.metresPerUnit()));
        Texts lines = {m_vessel.rim ? "Rim Ø " + report.rimDiameter + " (" + report.rimShare + ")" : "No rim"};
        if (!remarks.empty()) {
            std::string& line = lines.emplace_back(joined(remarks, "; "));
            line[0] = char(std::toupper(line[0]));
        }
        const Box& extent = m_opened.layout.extent;
        const double height =
            std::min({figureHeight * m_plane.unitsPerMillimetre, -extent.min.y / 3.3,
                      extent.size().x / (0.55 * double(std::max(lines.front().size(), lines.back().size())))});
        for (size_t line = 0; line < lines.size(); ++line)
            m_drawing.texts.push_back({.text = lines[line],
                                       .position = m_origin - glm::dvec2(0, (1.9 + 1.3 * double(line)) * height),
                                       .height = height / m_plane.unitsPerMillimetre});
    }

    const Frame& m_frame;
    const DrawingPlane& m_plane;
    const OpenedVessel& m_opened;
    const Vessel& m_vessel;
    glm::dvec2 m_origin; ///< The foot of the centre line.
    Drawing m_drawing;
};

} // namespace

Drawing vesselDrawingOf(const Frame& frame, const DrawingPlane& plane) {
    return frame.vessel ? VesselDrafter(frame, plane).draft() : Drawing();
}

} // namespace oriel
