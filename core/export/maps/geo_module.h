#pragma once

#include <array>
#include <optional>
#include <string>

struct tiff;

/// What Oriel asks of oriel-geotiff.so, the module that alone links libgeotiff and PROJ. Their libraries take 12 ms to
/// load, which only a map should pay.
namespace oriel {

/// An entry of the EPSG register.
struct GridSystem {
    /// Only a grid of eastings and northings counts as projected.
    enum class Kind { Unknown, Projected, Geographic, Other };

    Kind kind = Kind::Unknown;
    int code = 0;         ///< Of its horizontal part.
    int verticalCode = 0; ///< 0 unless it has heights too.
    std::string name = {};
    double metresPerUnit = 1;
    double metresPerHeightUnit = 0;
    std::string wkt = {};
};

/// Where a north-up picture lies, in the units of its system.
struct GeoTags {
    double west = 0; ///< Of the picture's outer edge, as is `north`.
    double north = 0;
    double pixelSize = 1;
    GridSystem system = {}; ///< Unknown for a site's own grid; its unit counts all the same.
    std::optional<double> noData = {}; ///< For heights: the value of cells that have none.
};

struct GeoModule {
    /// For `EPSG:27700`, or for well-known text that is equivalent to an entry.
    GridSystem (*findSystem)(const std::string& definition);
    /// Whether an easting and northing lie in or near the region that a projected system is meant for.
    bool (*isWithinRegion)(int code, std::array<double, 2> place);
    /// Call before a file is opened, so that libtiff knows the tags.
    void (*registerTags)();
    bool (*writeTags)(tiff* file, const GeoTags& tags);
};

/// Loads it at the first call. Throws Error.
const GeoModule& geoModule();

} // namespace oriel

extern "C" [[gnu::visibility("default")]] const oriel::GeoModule* orielGeoModule();
