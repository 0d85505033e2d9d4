#include "core/export/maps/map_system.h"

#include "core/base/error.h"
#include "core/base/recent_cache.h"
#include "core/view/maps/survey_grid.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <mutex>
#include <set>

namespace oriel {
namespace {

/// The export dialog plans at every change, and a search of the register takes a while.
GridSystem rememberedSystem(const std::string& definition) {
    static std::mutex mutex;
    static RecentCache<std::string, GridSystem> known(16);
    const std::scoped_lock lock(mutex);
    return definition.empty() ? GridSystem() : known.get(definition, [&] { return geoModule().findSystem(definition); });
}

std::string titleOf(const GridSystem& system) {
    return EpsgCode{system.code}.text() + " (" + system.name + ")";
}

/// The two kinds of foot are alike by this measure.
bool areLikeUnits(double one, double other) {
    return std::abs(one / other - 1) < 1e-5;
}

std::string unitInWords(double metres) {
    if (areLikeUnits(metres, metresPer(Unit::Foot)))
        return std::abs(metres - metresPer(Unit::Foot)) < 1e-9 ? "feet" : "US survey feet";
    return metres == 1 ? "metres" : "units of " + formatLength(metres, 1);
}

GridSystem askedSystem(EpsgCode code) {
    constexpr int largestKey = 32766;
    GridSystem system = rememberedSystem(code.text());
    const auto refuse = [&](const std::string& cause) { throw FieldError(keyOf(&MapOptions::crs), code.text() + " " + cause); };
    if (system.kind == GridSystem::Kind::Unknown || system.code > largestKey)
        refuse("is no coordinate system that this computer's EPSG register has");
    if (system.kind == GridSystem::Kind::Geographic)
        refuse("(" + system.name + ") is in degrees, and Oriel does not reproject; give the projected system that the "
               "model's coordinates are in");
    if (system.kind != GridSystem::Kind::Projected)
        refuse("(" + system.name + ") is no grid of eastings and northings");
    if (system.verticalCode != 0 && !areLikeUnits(system.metresPerHeightUnit, system.metresPerUnit))
        refuse("has its heights in another unit than its eastings; give " + EpsgCode{system.code}.text());
    return system;
}

class SystemChooser {
public:
    SystemChooser(const Stage& stage, std::optional<EpsgCode> asked) : m_stage(stage), m_isAsked(asked) {
        m_result.metresPerModelUnit = stage.metresPerUnit();
        if (asked)
            m_result.system = askedSystem(*asked);
        for (const Instance& instance : stage.instances()) {
            m_shown.insert(instance.node.model);
            m_hasMovedParts = m_hasMovedParts || stage.movedFromPosed(instance.node) != stage.worldFromModel(instance.node.model);
        }
    }

    MapSystem choose() && {
        for (const uint32_t model : m_shown)
            consult(model);
        if (m_hasMovedParts)
            warn("parts of the model have been moved, and the map shows them where they now are");
        if (!m_isAsked && m_isOwnCodeVoid)
            m_result.system = {};
        const MapConversion* conversion = conversionInForce(m_stage);
        conversion ? convertUnits(*conversion) : checkUnits();
        if (m_result.system.code != 0)
            checkRegion();
        return std::move(m_result);
    }

private:
    void warn(const std::string& warning) { m_result.warnings.push_back(warning); }

    void consult(uint32_t model) {
        const Scene& scene = *m_stage.scenes()[model];
        const Georeference& place = scene.georeference;
        const GridSystem own = rememberedSystem(place.map.definition);
        const bool hasCode = own.kind == GridSystem::Kind::Projected;
        if (!liesAsInFile(m_stage, model)) {
            m_isOwnCodeVoid = m_isOwnCodeVoid || hasCode;
            warn(scene.name + " has been moved, turned or scaled, and the map has the coordinates that it now lies at" +
                 (hasCode && !m_isAsked ? "; so " + titleOf(own) + " is left out, unless --crs gives it" : ""));
        } else if (!isPlacedLikeFirst(place.map)) {
            warn(scene.name + " has another map conversion than the first model, whose own the map follows");
        } else if (hasCode) {
            takeOwn(own, scene.name);
        } else if (place.hasPlace && !place.map.isStated && (m_isAsked || place.coordinateSystem.empty())) {
            warn(scene.name + " is placed by longitude and latitude, and the map has only the model's own coordinates");
        } else if (!place.coordinateSystem.empty() && !m_isAsked) {
            warn(scene.name + " names the system " + inQuotes(place.coordinateSystem) +
                 ", but its coordinates are in no grid with a known EPSG code; the map has none, unless --crs gives one");
        }
    }

    bool isPlacedLikeFirst(const MapConversion& own) const {
        const MapConversion* inForce = conversionInForce(m_stage);
        if (!inForce)
            return !own.isStated;
        return own.isStated ? own.origin == inForce->origin && own.turn == inForce->turn : own.definition.empty();
    }

    void takeOwn(const GridSystem& own, const std::string& modelName) {
        GridSystem& chosen = m_result.system;
        if (chosen.code == 0) {
            chosen = own;
            chosen.verticalCode = 0; // The reader may have changed the unit of the heights.
        } else if (chosen.code != own.code) {
            warn(modelName + " says that it is in " + titleOf(own) + ", and is not reprojected to " + titleOf(chosen));
        }
    }

    void convertUnits(const MapConversion& conversion) {
        GridSystem& system = m_result.system;
        const double metresPerUnit = m_stage.scenes()[0]->metresPerUnit;
        if (!areLikeUnits(metresPerUnit, m_stage.metresPerUnit()))
            throw ModelMismatch(keyOf(&Staging::unit), "cannot change the unit of a model that states its place on a map");
        if (system.code == 0)
            system.metresPerUnit = conversion.metresPerMapUnit;
        // A file's "foot" means whichever foot its system has.
        const bool isSameUnit = areLikeUnits(conversion.metresPerMapUnit, system.metresPerUnit);
        m_result.perModelUnit = metresPerUnit / (isSameUnit ? conversion.metresPerMapUnit : system.metresPerUnit);
        if (std::abs(conversion.scale - 1) > 0.01)
            warn("the map conversion of " + m_stage.scenes()[0]->name + " scales it by " + formatNumber(conversion.scale, 4) +
                 ", which is unlikely to be right");
    }

    void checkUnits() {
        const GridSystem& system = m_result.system;
        if (system.code == 0 || m_shown.empty())
            return;
        const bool isOverruled = m_stage.staging().unit.has_value();
        const auto unit = unitOfSize(system.metresPerUnit);
        const std::string advice = unit ? "--units " + nameOf(*unit) : "another --crs";
        for (const uint32_t model : m_shown) {
            const Scene& scene = *m_stage.scenes()[model];
            const double own = isOverruled ? m_stage.metresPerUnit() : scene.metresPerUnit;
            const std::string conflict = titleOf(system) + " is in " + unitInWords(system.metresPerUnit) + ", but " + scene.name;
            if (!isOverruled && !scene.statesUnits) {
                if (!areLikeUnits(own, system.metresPerUnit))
                    warn(conflict + " states no units; its coordinates are taken to be in those, and " + advice + " makes scales agree");
            } else if (!areLikeUnits(own, system.metresPerUnit)) {
                throw ModelMismatch(keyOf(&MapOptions::crs), conflict + " is in " + unitInWords(own) +
                                    ", and Oriel converts no coordinates; if they are right as they are, give " + advice);
            } else if (!isOverruled && std::abs(own / system.metresPerUnit - 1) > 1e-7) {
                warn(conflict + " is in " + unitInWords(own) + ", which may put the map a few feet out");
            }
        }
        m_result.metresPerModelUnit = system.metresPerUnit;
    }

    void checkRegion() {
        // A grid's false origin may lie within its region, but no survey does; a model there has its own coordinates.
        constexpr double leastOffset = 2000;
        const GridSystem& system = m_result.system;
        const glm::dvec2 centre = transformed(m_result.gridFromWorld(m_stage), m_stage.bounds().centre());
        if (!m_shown.empty() && (glm::length(centre) < leastOffset || !geoModule().isWithinRegion(system.code, {centre.x, centre.y})))
            warn("at " + formatNumber(std::round(centre.x), 12) + ", " + formatNumber(std::round(centre.y), 12) +
                 " the model does not seem to lie where " + titleOf(system) + " is used; check its coordinates and --up-axis");
    }

    const Stage& m_stage;
    const bool m_isAsked;
    std::set<uint32_t> m_shown;
    bool m_hasMovedParts = false;
    bool m_isOwnCodeVoid = false;
    MapSystem m_result;
};

} // namespace

MapSystem MapSystem::of(const Stage& stage, std::optional<EpsgCode> asked) {
    return SystemChooser(stage, asked).choose();
}

glm::dmat4 MapSystem::gridFromWorld(const Stage& stage) const {
    return glm::scale(glm::dmat4(1), glm::dvec3(perModelUnit)) * mapFromWorld(stage);
}

} // namespace oriel
