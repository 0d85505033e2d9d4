#include "core/export/maps/geo_module.h"

#include <geotiffio.h>
#include <proj.h>
#include <proj_experimental.h>
#include <xtiffio.h>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

namespace oriel {
namespace {

struct ProjDeleter {
    void operator()(PJ* object) const { proj_destroy(object); }
};
using ProjObject = std::unique_ptr<PJ, ProjDeleter>;

/// PROJ's copy of the EPSG register, on this computer's disk. Each call opens its own, as threads cannot share one.
class EpsgRegister {
public:
    EpsgRegister() : m_context(proj_context_create()) {
        proj_log_level(m_context, PJ_LOG_NONE);
        proj_context_set_enable_network(m_context, 0);
    }
    EpsgRegister(const EpsgRegister&) = delete;
    EpsgRegister& operator=(const EpsgRegister&) = delete;
    ~EpsgRegister() { proj_context_destroy(m_context); }

    GridSystem find(const std::string& definition) const {
        const bool isCode = strncasecmp(definition.c_str(), "EPSG:", 5) == 0;
        const ProjObject whole =
            isCode ? entry(int(std::strtol(definition.c_str() + 5, nullptr, 10))) : parsed(definition);
        if (!whole)
            return {};
        const ProjObject across = partOf(whole.get(), 0);
        const PJ_TYPE type = proj_get_type(across.get());
        GridSystem system{GridSystem::Kind::Other};
        system.name = proj_get_name(whole.get()) ? proj_get_name(whole.get()) : "";
        if (type == PJ_TYPE_GEOGRAPHIC_2D_CRS || type == PJ_TYPE_GEOGRAPHIC_3D_CRS)
            system.kind = GridSystem::Kind::Geographic;
        if (type != PJ_TYPE_PROJECTED_CRS)
            return system;

        system.code = codeOf(across.get());
        const ProjObject known = entry(system.code);
        if (!known || proj_get_type(known.get()) != PJ_TYPE_PROJECTED_CRS)
            return {};
        if (hasReversedAxis(known.get()))
            return system;
        system.kind = GridSystem::Kind::Projected;
        system.name = proj_get_name(known.get());
        system.metresPerUnit = unitOf(known.get());
        const char* wkt = proj_as_wkt(m_context, known.get(), PJ_WKT1_GDAL, nullptr);
        system.wkt = wkt ? wkt : "EPSG:" + std::to_string(system.code);
        if (const ProjObject up = partOf(whole.get(), 1); up && isCode) {
            system.verticalCode = codeOf(up.get());
            system.metresPerHeightUnit = unitOf(up.get());
        }
        return system;
    }

    bool isWithinRegion(int code, std::array<double, 2> place) const {
        constexpr double slack = 1; // Degrees. Surveys often stay in their zone's grid beyond its edge.
        const ProjObject system = entry(code);
        double west = 0;
        double south = 0;
        double east = 0;
        double north = 0;
        if (!system || !proj_get_area_of_use(m_context, system.get(), &west, &south, &east, &north, nullptr))
            return true;
        const ProjObject globe(proj_crs_get_geodetic_crs(m_context, system.get()));
        const ProjObject degrees(
            proj_crs_alter_cs_angular_unit(m_context, globe.get(), "degree", M_PI / 180, nullptr, nullptr));
        const ProjObject inverse(
            proj_create_crs_to_crs_from_pj(m_context, system.get(), degrees.get(), nullptr, nullptr));
        const ProjObject eastFirst(inverse ? proj_normalize_for_visualization(m_context, inverse.get()) : nullptr);
        if (!eastFirst)
            return true;
        const PJ_XY found = proj_trans(eastFirst.get(), PJ_FWD, proj_coord(place[0], place[1], 0, 0)).xy;
        double meridian = 0;
        double radiansPerUnit = 0;
        const ProjObject prime(proj_get_prime_meridian(m_context, globe.get()));
        proj_prime_meridian_get_parameters(m_context, prime.get(), &meridian, &radiansPerUnit, nullptr);
        const double width = east - west + (east < west ? 360 : 0);
        const double offCentre =
            std::remainder(found.x + meridian * radiansPerUnit * 180 / M_PI - west - width / 2, 360);
        return std::abs(offCentre) <= width / 2 + slack && found.y >= south - slack && found.y <= north + slack;
    }

private:
    ProjObject entry(int code) const {
        return ProjObject(
            proj_create_from_database(m_context, "EPSG", std::to_string(code).c_str(), PJ_CATEGORY_CRS, 0, nullptr));
    }

    ProjObject parsed(const std::string& wkt) const {
        const std::array<const char*, 2> options = {"STRICT=NO", nullptr};
        ProjObject object(proj_create_from_wkt(m_context, wkt.c_str(), options.data(), nullptr, nullptr));
        return object && proj_is_crs(object.get()) ? std::move(object) : nullptr;
    }

    /// 0 is the horizontal part, and 1 the vertical one, if there is any.
    ProjObject partOf(const PJ* system, int index) const {
        ProjObject part(proj_get_type(system) == PJ_TYPE_COMPOUND_CRS
                            ? proj_crs_get_sub_crs(m_context, system, index)
                            : (index == 0 ? proj_clone(m_context, system) : nullptr));
        if (part && proj_get_type(part.get()) == PJ_TYPE_BOUND_CRS)
            part.reset(proj_get_source_crs(m_context, part.get()));
        return part;
    }

    /// Of an equivalent entry; or else the code that the system claims, if their units agree. 0 for none.
    int codeOf(const PJ* system) const {
        constexpr int equivalent = 70;
        int* confidences = nullptr;
        PJ_OBJ_LIST* matches = proj_identify(m_context, system, "EPSG", nullptr, &confidences);
        const bool isFound = matches && proj_list_get_count(matches) > 0 && confidences[0] >= equivalent;
        const ProjObject match(isFound ? proj_list_get(m_context, matches, 0) : nullptr);
        proj_list_destroy(matches);
        proj_int_list_destroy(confidences);
        const PJ* named = match ? match.get() : system;
        const char* authority = proj_get_id_auth_name(named, 0);
        if (!authority || std::strcmp(authority, "EPSG") != 0)
            return codeOnSameDatum(system);
        const int code = int(std::strtol(proj_get_id_code(named, 0), nullptr, 10));
        const ProjObject claimed = entry(code);
        return claimed && std::abs(unitOf(claimed.get()) / unitOf(system) - 1) < 1e-7 ? code : 0;
    }

    /// PROJ's search misses an equivalent entry whose parameters are rounded otherwise. The entries on one datum are
    /// named after it, and are few enough to be compared one by one.
    int codeOnSameDatum(const PJ* system) const {
        const ProjObject globe(proj_crs_get_geodetic_crs(m_context, system));
        if (!globe || !proj_get_name(globe.get()))
            return 0;
        const std::string prefix = proj_get_name(globe.get()) + std::string(" / ");
        int count = 0;
        const std::unique_ptr<PROJ_CRS_INFO*, void (*)(PROJ_CRS_INFO**)> all(
            proj_get_crs_info_list_from_database(m_context, "EPSG", nullptr, &count), proj_crs_info_list_destroy);
        for (const PROJ_CRS_INFO* info : std::span(all.get(), size_t(count))) {
            const int code = int(std::strtol(info->code, nullptr, 10));
            const ProjObject other =
                std::string_view(info->name).starts_with(prefix) && !info->deprecated ? entry(code) : nullptr;
            if (other && proj_is_equivalent_to_with_ctx(m_context, system, other.get(),
                                                        PJ_COMP_EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS))
                return code;
        }
        return 0;
    }

    double unitOf(const PJ* system) const {
        const ProjObject axes(proj_crs_get_coordinate_system(m_context, system));
        double metres = 0;
        if (axes)
            proj_cs_get_axis_info(m_context, axes.get(), 0, nullptr, nullptr, nullptr, &metres, nullptr, nullptr,
                                  nullptr);
        return metres;
    }

    /// Some grids count westwards, and their maps would come out turned or mirrored.
    bool hasReversedAxis(const PJ* system) const {
        const ProjObject axes(proj_crs_get_coordinate_system(m_context, system));
        for (const int axis : {0, 1}) {
            const char* way = "";
            proj_cs_get_axis_info(m_context, axes.get(), axis, nullptr, nullptr, &way, nullptr, nullptr, nullptr,
                                  nullptr);
            if (std::strcmp(way, "west") == 0)
                return true;
        }
        return false;
    }

    PJ_CONTEXT* m_context;
};

/// In GDAL's tag, which all GIS programs read.
bool writeNoData(TIFF* file, double value) {
    static std::string name = "GDALNoDataValue";
    const TIFFFieldInfo tag{TIFFTAG_GDAL_NODATA, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_ASCII, FIELD_CUSTOM, 1, 0,
                            name.data()};
    if (!TIFFFindField(file, tag.field_tag, TIFF_ANY))
        TIFFMergeFieldInfo(file, &tag, 1);
    std::array<char, 32> text{};
    std::to_chars(text.data(), &text.back(), value);
    return TIFFSetField(file, tag.field_tag, text.data()) == 1;
}

bool writeGeoTags(TIFF* file, const GeoTags& tags) {
    const std::array<double, 3> scale = {tags.pixelSize, tags.pixelSize, tags.system.verticalCode != 0 ? 1.0 : 0.0};
    const std::array<double, 6> tie = {0, 0, 0, tags.west, tags.north, 0};
    if (TIFFSetField(file, TIFFTAG_GEOPIXELSCALE, 3, scale.data()) != 1 ||
        TIFFSetField(file, TIFFTAG_GEOTIEPOINTS, 6, tie.data()) != 1)
        return false;
    if (tags.noData && !writeNoData(file, *tags.noData))
        return false;
    if (tags.system.code == 0)
        return true; // With keys but no code, GIS programs make up a system and will not take the project's.
    const std::unique_ptr<GTIF, void (*)(GTIF*)> keys(GTIFNew(file), GTIFFree);
    if (!keys)
        return false;
    GTIFKeySet(keys.get(), GTModelTypeGeoKey, TYPE_SHORT, 1, ModelTypeProjected);
    GTIFKeySet(keys.get(), GTRasterTypeGeoKey, TYPE_SHORT, 1, RasterPixelIsArea);
    GTIFKeySet(keys.get(), GTCitationGeoKey, TYPE_ASCII, 0, tags.system.name.c_str());
    GTIFKeySet(keys.get(), ProjectedCSTypeGeoKey, TYPE_SHORT, 1, tags.system.code);
    if (tags.system.verticalCode != 0) {
        GTIFSetVersionNumbers(keys.get(), GEOTIFF_SPEC_1_1_VERSION, GEOTIFF_SPEC_1_1_KEY_REVISION,
                              GEOTIFF_SPEC_1_1_MINOR_REVISION);
        GTIFKeySet(keys.get(), VerticalCSTypeGeoKey, TYPE_SHORT, 1, tags.system.verticalCode);
    }
    return GTIFWriteKeys(keys.get()) == 1;
}

} // namespace
} // namespace oriel

extern "C" const oriel::GeoModule* orielGeoModule() {
    using oriel::EpsgRegister;
    static const oriel::GeoModule functions{
        [](const std::string& definition) { return EpsgRegister().find(definition); },
        [](int code, std::array<double, 2> place) { return EpsgRegister().isWithinRegion(code, place); },
        XTIFFInitialize, oriel::writeGeoTags};
    return &functions;
}
