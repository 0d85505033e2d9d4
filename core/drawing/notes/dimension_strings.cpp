#include "core/drawing/notes/building_notes.h"
#include "core/view/building_views.h"

namespace oriel {
namespace {

constexpr double widestOpening = 5; // Metres.
/// A side with more is no row of openings, but a rough or curved wall.
constexpr size_t mostTicksInString = 200;

/// One of the four sides of a building. Its coordinates run along the side, and outwards.
struct BuildingSide {
    glm::dvec2 outwards;

    glm::dvec2 along() const { return -turnedLeft(outwards); }
    glm::dvec2 placeOf(glm::dvec2 point) const { return {glm::dot(point, along()), glm::dot(point, outwards)}; }
    glm::dvec2 pointAt(glm::dvec2 place) const { return along() * place.x + outwards * place.y; }
};

void forEachSideOf(const FlatRegion& region, const BuildingSide& side, auto use) {
    for (const FlatPath& loop : region.loops())
        for (size_t index = 0; index < loop.size(); ++index)
            use(side.placeOf(loop[index]), side.placeOf(loop[(index + 1) % loop.size()]));
}

/// The ends of the wall faces that make up a front. `shell` is the walls with their openings closed, so a face that is
/// only seen through an opening lies within it.
FlatPath cornersOfFront(const BuildingSight& building, const FlatRegion& shell, const BuildingSide& side) {
    const double slack = 0.04 * building.metre;
    const auto reachAt = [&](double along) {
        double reach = -infinity;
        forEachSideOf(shell, side, [&](glm::dvec2 from, glm::dvec2 to) {
            if ((from.x > along) != (to.x > along))
                reach = std::max(reach, glm::mix(from.y, to.y, (along - from.x) / (to.x - from.x)));
        });
        return reach;
    };
    std::vector<std::array<glm::dvec2, 2>> faces;
    forEachSideOf(building.walls, side, [&](glm::dvec2 from, glm::dvec2 to) {
        if (from.x - to.x > 100 * std::abs(from.y - to.y))
            faces.push_back({to, from});
    });
    std::ranges::sort(faces, {}, [](const auto& face) { return face[0].x; });
    FlatPath corners;
    for (const auto& [from, to] : faces) {
        const double inset = std::min(slack, (to.x - from.x) / 2);
        const bool showsStart = from.y > reachAt(from.x + inset) - slack;
        const bool showsEnd = to.y > reachAt(to.x - inset) - slack;
        if (showsStart && !corners.empty() && glm::distance(corners.back(), from) < slack / 20)
            corners.pop_back();
        else if (showsStart)
            corners.push_back(from);
        if (showsEnd)
            corners.push_back(to);
    }
    return corners;
}

class StringWriter {
public:
    StringWriter(const BuildingSight& building, const MarkStyle& style, NoteSheet& sheet)
        : m_building(building), m_format(style, *building.frame.stage), m_sheet(sheet) {}

    /// `stops` are places along the side between its ends. With none, there is only the overall size.
    void addSide(const BuildingSide& side, std::vector<double> stops, bool showsOverall) {
        Box span;
        for (int corner = 0; corner < 4; ++corner)
            span.add({side.placeOf(m_building.turnedOut(m_building.extent.corner(corner))), 0});
        double eaves = 0;
        for (int corner = 0; corner < 4; ++corner)
            eaves =
                std::max(eaves, side.placeOf(m_building.turnedOut(m_building.outline.corner(corner))).y - span.max.y);
        const double close = 1e-3 * m_building.metre;
        std::erase_if(stops, [&](double stop) { return stop < span.min.x + close || stop > span.max.x - close; });
        std::ranges::sort(stops);
        stops.erase(
            std::unique(stops.begin(), stops.end(), [&](double one, double next) { return next - one < close; }),
            stops.end());
        const bool hasInner = !stops.empty() && stops.size() < mostTicksInString;
        stops.insert(stops.begin(), span.min.x);
        stops.push_back(span.max.x);
        if (hasInner)
            addString(side, stops, span.max.y, eaves + innerStringGap, false);
        if (showsOverall)
            addString(side, {span.min.x, span.max.x}, span.max.y, eaves + (hasInner ? outerStringGap : innerStringGap),
                      true);
    }

private:
    /// Of a cropped view, only what is in the picture is measured.
    void addString(const BuildingSide& side, const std::vector<double>& stops, double face, double gap,
                   bool isOverall) {
        Box picture;
        for (int corner = 0; corner < 4; ++corner)
            picture.add({side.placeOf(flatBounds({0, 0}, m_sheet.size()).corner(corner)), 0});
        FlatPath feet;
        for (const double stop : stops)
            if (stop > picture.min.x - 0.1 && stop < picture.max.x + 0.1 && face > picture.min.y &&
                face < picture.max.y + 0.1)
                feet.push_back(side.pointAt({stop, face}));
        if (feet.size() < 2 || glm::distance(feet.front(), feet.back()) < 1)
            return;
        Texts figures;
        for (size_t index = 1; index < feet.size(); ++index) {
            std::string figure =
                m_format.length(glm::distance(feet[index - 1], feet[index]) * m_sheet.unitsPerMillimetre());
            // The overall size names the unit for all.
            if (!isOverall && figure.back() >= 'a' && figure.back() <= 'z')
                figure.erase(figure.rfind(' '));
            figures.push_back(std::move(figure));
        }
        m_sheet.addDimensions({feet.front() + side.outwards * gap, feet.back() + side.outwards * gap}, feet, figures,
                              isOverall ? gap - 2 : 4);
    }

    const BuildingSight& m_building;
    MeasureFormat m_format;
    NoteSheet& m_sheet;
};

} // namespace

void addDimensionStrings(const BuildingSight& building, const MarkStyle& style, NoteSheet& sheet) {
    if (building.extent.empty())
        return;
    StringWriter writer(building, style, sheet);
    const Stage& stage = *building.frame.stage;
    if (building.isUpright) {
        std::vector<double> floors;
        for (const auto& [level, name] : storeysByHeight(stage))
            floors.push_back(sheet.place(upVector(stage.upAxis()) * level).value().y);
        writer.addSide({{0, -1}}, {}, true);
        writer.addSide({{-1, 0}}, floors, true);
        return;
    }
    // A find has no openings, and nor has a scanned wall of thousands of faces.
    size_t corners = 0;
    for (const FlatPath& loop : building.walls.loops())
        corners += loop.size();
    const bool hasFronts = building.extent.diagonal() > 2 * building.metre && corners < 20'000;
    const FlatRegion shell = hasFronts ? building.walls.fused(widestOpening * building.metre) : FlatRegion();
    glm::dvec2 outwards = -building.along;
    for (int number = 0; number < 4; ++number, outwards = turnedLeft(outwards)) {
        const BuildingSide side{outwards};
        std::vector<double> stops;
        if (hasFronts)
            for (const glm::dvec2& corner : cornersOfFront(building, shell, side))
                stops.push_back(corner.x);
        writer.addSide(side, stops, number < 2);
    }
}

} // namespace oriel
