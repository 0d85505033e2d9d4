#include "core/export/maps/planned_map.h"

#include "core/export/writers/row_writer.h"
#include "core/view/maps/survey_grid.h"

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace oriel {
namespace {

/// The two steps to the next column and to the next row, and then the centre of the first pixel.
std::string worldFileText(const GeoTags& tags) {
    std::string text;
    for (const double number :
         {tags.pixelSize, 0.0, 0.0, -tags.pixelSize, tags.west + tags.pixelSize / 2, tags.north - tags.pixelSize / 2})
        text += formatNumber(number) + "\n";
    return text;
}

std::string systemFileText(const GridSystem& system) {
    pugi::xml_document xml;
    pugi::xml_node root = xml.append_child("PAMDataset");
    if (system.code != 0)
        root.append_child("SRS").text() = system.wkt.c_str();
    std::ostringstream text;
    xml.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
    return text.str();
}

/// A band of rows at a time. Returns whether any cell has a height.
bool writeHeights(const PlannedMap& map, const Frame& frame, const Progress& progress) {
    constexpr int mostCellsInBand = 8 << 20;
    const TopSurface surface = map.surfaceIn(frame, frame.map.surface == MapSurface::Ground);
    GeoTags tags = map.tags.value();
    // The customary value, unless a height could be mistaken for it.
    const float noData = surface.bounds().min.z > -9998 ? -9999 : std::numeric_limits<float>::lowest();
    tags.noData = noData;
    const CellGrid cells = map.cellsOf(frame);

    OutputFile file(map.heightsFile);
    PictureSpec spec{cells.size, Output::Depth};
    spec.geoTags = std::make_shared<const GeoTags>(tags);
    const auto writer = tiffWriter(file, spec);
    const int bandHeight = std::clamp(mostCellsInBand / cells.size.x, 1, 512);
    bool hasAny = false;
    std::vector<float> rows;
    for (int top = 0; top < cells.size.y; top += bandHeight) {
        report(progress, double(top) / cells.size.y);
        const HeightGrid band = surface.heightsOn(cells.part({0, top}, {cells.size.x, bandHeight}));
        rows.resize(band.heights.size());
        std::ranges::transform(band.heights, rows.begin(),
                               [&](double height) { return std::isnan(height) ? noData : float(height); });
        hasAny = hasAny || std::ranges::any_of(rows, [&](float height) { return height != noData; });
        writer->write({reinterpret_cast<uint8_t*>(rows.data()), rows.size() * sizeof(float)});
    }
    writer->finish();
    file.commit();
    return hasAny;
}

} // namespace

TopSurface PlannedMap::surfaceIn(const Frame& frame, bool prefersGround) const {
    const double perModelUnit = glm::length(glm::dvec3(glm::transpose(gridFromWorld)[2]));
    return {*frame.stage, {gridFromWorld, prefersGround, {}, heightsInRange(frame) * perModelUnit}};
}

std::optional<std::string> PlannedMap::writeSideFiles(const Frame& frame, const Progress& progress) const {
    // The longest work goes first, so that an export that is stopped leaves no new world file beside an old picture.
    const bool lacksHeights = !heightsFile.empty() && !writeHeights(*this, frame, progress);
    if (!worldFile.empty())
        writeFile(worldFile, worldFileText(tags.value()));
    if (!systemFile.empty())
        writeFile(systemFile, systemFileText(tags.value().system));
    if (!lacksHeights)
        return std::nullopt;
    return heightsFile.string() + " holds no heights, as the map shows no triangles and no point cloud";
}

} // namespace oriel
