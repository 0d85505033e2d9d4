#include "core/export/job/map_options.h"

#include "core/base/units.h"
#include "core/params/bind.h"

#include <cmath>

namespace oriel {

std::optional<GroundLength> GroundLength::parse(std::string_view text) {
    const GroundLength length{std::string(trimmed(text))};
    return Limits{1e-12}.allows(length.inUnitsOf(1)) ? std::optional(length) : std::nullopt;
}

double GroundLength::inUnitsOf(double metresPerUnit) const {
    if (const auto plain = parseNumber(typed))
        return *plain;
    return parseLength(typed).value_or(0) / metresPerUnit;
}

std::optional<EpsgCode> EpsgCode::parse(std::string_view text) {
    constexpr std::string_view authority = "epsg:";
    text = trimmed(text);
    if (lowerCase(text).starts_with(authority))
        text.remove_prefix(authority.size());
    const double number = parseNumber(text).value_or(0);
    if (!(number >= 1 && number < 1e9 && number == std::floor(number)))
        return std::nullopt;
    return EpsgCode{int(number)};
}

Fields MapOptions::fields() {
    return {suggesting(field(pixelSize, {"pixel-size", "Ground pixel", "LENGTH",
                                         "The size of a pixel on the ground. A top view is then a map: a GeoTIFF, or "
                                         "another picture with a world file."}),
                       {"1mm", "2mm", "5mm", "1cm", "2cm", "5cm", "10cm", "25cm", "50cm", "1m"}),
            field(crs, {"crs", "Coordinate system", "EPSG:CODE",
                        "Says which system a map's coordinates are in, and converts nothing. Automatic is the one that "
                        "the model's file names."}),
            field(heightsFile, {"heights", "Heights file", "FILE",
                                "Also writes the surface's heights on a map's grid, as a float GeoTIFF."})
                .ofOutputFile({".tif"})};
}

} // namespace oriel
