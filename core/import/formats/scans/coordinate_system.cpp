#include "core/import/formats/scans/coordinate_system.h"

#include "core/base/text.h"
#include "core/import/formats/scans/little_endian.h"

#include <algorithm>
#include <cmath>

namespace oriel::scans {
namespace {

constexpr double metresPerFoot = 0.3048;
constexpr double metresPerSurveyFoot = 1200.0 / 3937;

double usableUnit(double metres) {
    return metres > 1e-7 && metres < 1e5 ? metres : 0;
}

/// KEYWORD["text", 1, CHILD[…]]
struct WktNode {
    using Keywords = std::initializer_list<std::string_view>;

    std::string keyword; ///< In lower case.
    Texts values;
    std::vector<WktNode> children;

    bool is(Keywords keywords) const { return std::ranges::count(keywords, keyword) > 0; }
    std::string name() const { return values.empty() ? "" : values[0]; }

    /// The first in the text, at any depth.
    const WktNode* find(Keywords keywords) const {
        if (is(keywords))
            return this;
        for (const WktNode& child : children)
            if (const WktNode* found = child.find(keywords))
                return found;
        return nullptr;
    }
};

/// Takes what lies between a node's brackets from the start of `text`.
void readWktContents(std::string_view& text, WktNode& node, int depth) {
    constexpr int deepest = 32;
    while (!(text = trimmed(text)).empty() && depth < deepest) {
        const bool isQuoted = text[0] == '"';
        const size_t end = std::min(text.size(), isQuoted ? text.find('"', 1) : text.find_first_of("[](),"));
        const std::string_view word = trimmed(isQuoted ? text.substr(1, end - 1) : text.substr(0, end));
        const char mark = end < text.size() ? text[end] : ']';
        text.remove_prefix(std::min(text.size(), end + 1));
        if (mark == '[' || mark == '(')
            readWktContents(text, node.children.emplace_back(WktNode{lowerCase(word), {}, {}}), depth + 1);
        else if (isQuoted || !word.empty())
            node.values.emplace_back(word);
        if (mark == ']' || mark == ')')
            return;
    }
}

/// Of the system's own axes, and not of its ellipsoid or parameters.
double lengthUnitOf(const WktNode& system) {
    for (const WktNode& child : system.children) {
        const WktNode* unit = child.is({"axis", "unit", "lengthunit"}) ? child.find({"unit", "lengthunit"}) : nullptr;
        if (!unit || unit->values.size() < 2)
            continue;
        const std::string name = lowerCase(unit->name());
        const auto says = [&](const char* word) { return name.find(word) != std::string::npos; };
        const double metres = parseNumber(unit->values[1]).value_or(0);
        if (metres == 1 && (says("foot") || says("feet"))) // Some writers give every vertical unit the size 1.
            return says("us") ? metresPerSurveyFoot : metresPerFoot;
        return says("unknown") || says("degree") ? 0 : usableUnit(metres);
    }
    return 0;
}

double unitOfCode(int code) {
    constexpr int metre = 9001;
    constexpr int foot = 9002;
    constexpr int surveyFoot = 9003;
    return code == metre ? 1 : (code == foot ? metresPerFoot : (code == surveyFoot ? metresPerSurveyFoot : 0));
}

/// The zones of UTM on WGS 84, NAD83 and ETRS89, whose files often leave the metre unsaid.
bool isUtmCode(int code) {
    return (code > 32600 && code <= 32660) || (code > 32700 && code <= 32760) || (code > 26900 && code <= 26923) ||
           (code >= 25828 && code <= 25838);
}

} // namespace

void CoordinateSystem::completeFrom(const CoordinateSystem& other) {
    if (name.empty())
        name = other.name;
    if (metresAcross == 0 && !isGeographic) {
        metresAcross = other.metresAcross;
        isGeographic = other.isGeographic;
    }
    if (definition.empty())
        definition = other.definition;
    if (metresUp == 0)
        metresUp = other.metresUp;
}

CoordinateSystem systemOfWkt(std::string_view text) {
    WktNode root;
    text = paddedText(text.substr(0, 1 << 16));
    const std::string whole(text);
    readWktContents(text, root, 0);
    const WktNode* across = root.find({"projcs", "projcrs", "projectedcrs", "local_cs", "engcrs", "geoccs", "geogcs",
                                       "geogcrs", "geographiccrs", "geodcrs"});
    const WktNode* up = root.find({"vert_cs", "vertcs", "vertcrs", "verticalcrs"});
    const WktNode* compound = root.find({"compd_cs", "compoundcrs"});
    CoordinateSystem system;
    if (across) {
        const WktNode* axes = across->find({"cs"});
        system.definition = whole;
        system.name = compound && !compound->name().empty() ? compound->name() : across->name();
        system.isGeographic = across->is({"geogcs", "geogcrs", "geographiccrs"}) ||
                              (across->is({"geodcrs"}) && axes && lowerCase(axes->name()) == "ellipsoidal");
        system.metresAcross = system.isGeographic ? 0 : lengthUnitOf(*across);
    }
    system.metresUp = up ? lengthUnitOf(*up) : 0;
    return system;
}

CoordinateSystem systemOfGeoKeys(std::string_view keys, std::string_view doubles, std::string_view texts) {
    enum Key : uint16_t {
        ModelType = 1024,
        Citation = 1026,
        GeographicCode = 2048,
        GeographicCitation = 2049,
        ProjectedCode = 3072,
        ProjectedCitation = 3073,
        UnitAcross = 3076,
        UnitSize = 3077,
        VerticalCode = 4096,
        UnitUp = 4099
    };
    constexpr int inDoubles = 34736;
    constexpr int inTexts = 34737;
    constexpr int userDefined = 32767;
    constexpr int geographicModel = 2;
    constexpr int navd88InSurveyFeet = 6360;
    std::map<int, int> codes;
    std::map<int, std::string> names;
    double unitSize = 0;
    for (size_t at = 8; at + 8 <= keys.size(); at += 8) {
        const auto [key, place, count, value] = load<std::array<uint16_t, 4>>(&keys[at]);
        if (place == 0 && value != userDefined) {
            codes[key] = value;
        } else if (place == inTexts && value < texts.size()) {
            const std::string_view text = paddedText(texts.substr(value, count));
            names[key] = trimmed(text.substr(0, text.find('|')));
        } else if (place == inDoubles && key == UnitSize && value < doubles.size() / sizeof(double)) {
            unitSize = usableUnit(load<double>(&doubles[value * sizeof(double)]));
        }
    }
    CoordinateSystem system;
    system.isGeographic = codes[ProjectedCode] == 0 && (codes[ModelType] == geographicModel ||
                                                        (codes[ModelType] == 0 && codes[GeographicCode] != 0));
    system.name = names[system.isGeographic ? GeographicCitation : ProjectedCitation];
    if (system.name.empty())
        system.name = names[Citation];
    if (const int code = codes[system.isGeographic ? GeographicCode : ProjectedCode]; code != 0)
        system.name += system.name.empty() ? "EPSG:" + std::to_string(code) : " (EPSG:" + std::to_string(code) + ")";
    if (codes[ProjectedCode] != 0)
        system.definition = "EPSG:" + std::to_string(codes[ProjectedCode]);
    if (!system.isGeographic)
        system.metresAcross = unitOfCode(codes[UnitAcross]) != 0 ? unitOfCode(codes[UnitAcross])
                                                                 : (isUtmCode(codes[ProjectedCode]) ? 1 : unitSize);
    system.metresUp = codes[VerticalCode] == navd88InSurveyFeet ? metresPerSurveyFoot : unitOfCode(codes[UnitUp]);
    return system;
}

EvenUnits::EvenUnits(const CoordinateSystem& system, glm::dvec3 near, SceneBuilder& builder) {
    Scene& scene = builder.scene;
    scene.georeference.coordinateSystem = withoutControls(system.name);
    scene.georeference.map.definition = system.isGeographic ? "" : system.definition;
    if (system.isGeographic && std::abs(near.x) <= 360 && std::abs(near.y) <= 90) {
        m_centre = glm::round(glm::dvec2(near) * 1e5) / 1e5;
        m_heightScale = system.metresUp > 0 ? system.metresUp : 1;
        scene.statesUnits = true;
        scene.georeference.hasPlace = true;
        scene.georeference.longitude = std::remainder(m_centre->x, 360);
        scene.georeference.latitude = m_centre->y;
        builder.warn("its x and y are degrees, and are shown as metres east and north of longitude " +
                     formatNumber(m_centre->x) + ", latitude " + formatNumber(m_centre->y));
    } else if (system.metresAcross > 0 || system.metresUp > 0) {
        scene.statesUnits = system.metresAcross > 0;
        scene.metresPerUnit = scene.statesUnits ? system.metresAcross : system.metresUp;
        // The two kinds of foot differ too little to be worth changing the surveyor's figures.
        if (const double ratio = system.metresUp / scene.metresPerUnit; ratio > 0 && std::abs(ratio - 1) > 1e-5) {
            m_heightScale = ratio;
            builder.warn("its heights are in another unit than its x and y, and were multiplied by " +
                         formatNumber(ratio, 7) + " to match");
        }
    }
}

void EvenUnits::apply(std::vector<glm::dvec3>& positions) const {
    if (m_heightScale != 1)
        for (glm::dvec3& position : positions)
            position.z *= m_heightScale;
    if (!m_centre)
        return;
    // Arcs along the parallel and the meridian, by the radii of curvature of the WGS 84 ellipsoid.
    constexpr double equatorRadius = 6378137;
    constexpr double eccentricitySquared = 6.69437999014e-3;
    const double squeeze = 1 - eccentricitySquared * std::pow(std::sin(glm::radians(m_centre->y)), 2);
    const double eastRadius = equatorRadius / std::sqrt(squeeze);
    const double northRadius = eastRadius * (1 - eccentricitySquared) / squeeze;
    for (glm::dvec3& position : positions) {
        const double east = glm::radians(std::remainder(position.x - m_centre->x, 360));
        position.x = east * eastRadius * std::cos(glm::radians(position.y));
        position.y = glm::radians(position.y - m_centre->y) * northRadius;
    }
}

} // namespace oriel::scans
