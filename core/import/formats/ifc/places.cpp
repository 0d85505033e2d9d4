#include "core/import/formats/ifc/places.h"

#include "core/base/text.h"
#include "core/base/units.h"

#include <set>

namespace oriel::ifc {
namespace {

using Wall = std::pair<glm::dvec2, glm::dvec2>;

double clearanceAt(glm::dvec2 place, const std::vector<Wall>& walls) {
    double least = HUGE_VAL;
    for (const auto& [from, to] : walls) {
        const double share = std::clamp(glm::dot(place - from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0);
        least = std::min(least, glm::distance(place, glm::mix(from, to, share)));
    }
    return least;
}

/// Degrees, minutes, seconds and millionths of a second. All should have the same sign, but often only one has.
std::optional<double> degreesOf(const Value& angle) {
    constexpr std::array perDegree = {1.0, 60.0, 3600.0, 3600e6};
    double degrees = 0;
    bool isNegative = false;
    for (size_t part = 0; part < perDegree.size() && angle[part].isNumber(); ++part) {
        degrees += std::abs(angle[part].number()) / perDegree[part];
        isNegative = isNegative || angle[part].number() < 0;
    }
    return angle[0].isNumber() ? std::optional(isNegative ? -degrees : degrees) : std::nullopt;
}

double numberOrZero(const Value& value) {
    return value.isNumber() ? value.number() : 0;
}

/// Exporters disagree on whether its scale also converts the model's unit into the map's, and often leave the map's
/// unit unsaid. A real scale factor is close to 1, which tells the cases apart.
MapConversion mapConversionOf(const Value& conversion, const Scene& scene) {
    const auto isNearOne = [](double factor) { return std::abs(factor - 1) < 0.01; };
    const double stated = (numberOrZero(conversion[7]) > 0 ? conversion[7].number() : 1) *
                          (numberOrZero(conversion[8]) > 0 ? conversion[8].number() : 1);
    const bool isInFeet = isNearOne(scene.metresPerUnit / metresPer(Unit::Foot)) && isNearOne(stated);
    const double mapUnit = lengthOfUnit(conversion[1][6]).value_or(isInFeet ? scene.metresPerUnit : 1);
    const double converting = stated * mapUnit / scene.metresPerUnit;
    const double inverse = stated * scene.metresPerUnit / mapUnit;
    const double scale = isNearOne(stated) && !isNearOne(converting)
                             ? stated
                             : (isNearOne(inverse) && !isNearOne(converting) ? inverse : converting);
    return {conversion[1][0].text(),
            {numberOrZero(conversion[2]), numberOrZero(conversion[3]), numberOrZero(conversion[4])},
            mapUnit,
            glm::degrees(std::atan2(numberOrZero(conversion[6]), numberOrZero(conversion[5]))),
            std::clamp(scale, 1e-9, 1e9),
            true};
}

} // namespace

std::optional<Room> roomWithin(const Shell& space) {
    Room room;
    std::vector<Facet> floor;
    std::set<std::pair<uint32_t, uint32_t>> sides;
    glm::dvec3 centre(0);
    for (const Facet& facet : space.facets) {
        const glm::dvec3 area = space.areaVector(facet);
        if (!(-area.z > 0.5 * glm::length(area)))
            continue;
        floor.push_back(facet);
        room.area -= area.z / 2;
        for (size_t side = 0; side < 3; ++side) {
            sides.emplace(facet.corners[side], facet.corners[(side + 1) % 3]);
            centre -= space.points[facet.corners[side]] * area.z / 6.0;
        }
    }
    if (floor.empty())
        return std::nullopt;
    centre /= room.area;
    std::vector<Wall> walls;
    for (const auto& [from, to] : sides)
        if (!sides.contains({to, from}))
            walls.emplace_back(space.points[from], space.points[to]);
    // Of a lattice of points on the largest triangles, the one farthest from the walls; among equals, the most central.
    std::ranges::stable_sort(floor, {}, [&](const Facet& facet) { return space.areaVector(facet).z; });
    floor.resize(std::min<size_t>(floor.size(), 16));
    constexpr int steps = 12;
    double best = -HUGE_VAL;
    for (const Facet& facet : floor) {
        const auto [a, b, c] = space.cornersOf(facet);
        for (int u = 0; u <= steps; ++u)
            for (int v = 0; u + v <= steps; ++v) {
                const glm::dvec3 place = a + ((b - a) * double(u) + (c - a) * double(v)) / double(steps);
                const double merit = clearanceAt(place, walls) - 0.05 * glm::distance(place, centre);
                if (merit > best) {
                    best = merit;
                    room.standpoint = place;
                }
            }
    }
    return room;
}

void readGeoreference(const StepFile& file, const Value& project, Scene& scene) {
    Georeference& place = scene.georeference;
    for (const Value& site : file.all("IFCSITE")) {
        const auto latitude = degreesOf(site[9]);
        const auto longitude = degreesOf(site[10]);
        // Exporters write zeros for a place that is not known.
        if (!place.hasPlace && latitude && longitude && std::abs(*latitude) <= 90 && std::abs(*longitude) <= 360 &&
            (*latitude != 0 || *longitude != 0))
            place = {"", true, *latitude, std::remainder(*longitude, 360)};
    }
    glm::dvec2 north(0, 1);
    for (const Value& context : project[7].items())
        if (const Value way = context[5][0]; way && lowerCase(context[1].text()) != "plan")
            north = {numberOrZero(way[0]), numberOrZero(way[1])};
    std::vector<Property>& properties = scene.nodes[0].properties;
    for (const char* type : {"IFCMAPCONVERSION", "IFCMAPCONVERSIONSCALED"})
        for (const Value& conversion : file.all(type)) {
            if (!place.coordinateSystem.empty())
                break;
            place.coordinateSystem = conversion[1][0].text();
            place.map = mapConversionOf(conversion, scene);
            size_t attribute = 2;
            for (const char* name : {"Eastings", "Northings", "OrthogonalHeight"}) {
                const std::string number = formatNumber(numberOrZero(conversion[attribute++]), 12);
                properties.push_back({std::string("MapConversion.") + name,
                                      std::string(trimmed(number + " " + symbolOfUnit(conversion[1][6])))});
            }
            // The model's x axis on the map; so the map's y axis in the model has the same two numbers, exchanged.
            const glm::dvec2 turned(numberOrZero(conversion[6]), numberOrZero(conversion[5]));
            if (turned.x != 0 || turned.y < 0)
                north = turned;
        }
    for (const char* type : {"IFCPROJECTEDCRS", "IFCGEOGRAPHICCRS"})
        if (const std::vector<Value> systems = file.all(type); place.coordinateSystem.empty() && !systems.empty())
            place.coordinateSystem = systems[0][0].text();
    // IFC 2x3 has no entity for it, and uses an agreed set of properties.
    for (const Node& node : scene.nodes)
        if (node.parent <= 0 && place.coordinateSystem.empty())
            for (const Property& property : node.properties)
                if (lowerCase(property.name) == "epset_projectedcrs.name")
                    place.coordinateSystem = property.value;
    place.coordinateSystem = withoutControls(place.coordinateSystem);
    place.north = glm::mod(std::round(glm::degrees(std::atan2(north.x, north.y)) * 1e9) / 1e9, 360.0);
}

} // namespace oriel::ifc
