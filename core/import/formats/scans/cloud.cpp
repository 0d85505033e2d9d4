#include "core/import/formats/scans/cloud.h"

#include "core/base/text.h"
#include "core/import/limits.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

namespace oriel::scans {
namespace {

constexpr size_t mostTiles = 64;
constexpr double leastReach = 4096;      // Within it, floats err by 0.000 12 at most.
constexpr double stepsInReach = 1 << 22; // Within it, they err by a quarter of a step at most.

double largestOf(glm::dvec3 offset) {
    return std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)});
}

template <class T>
void appendRun(std::vector<T>& list, const std::vector<T>& source, size_t first, size_t end, size_t expected) {
    if (source.empty())
        return;
    list.reserve(expected);
    list.insert(list.end(), source.data() + first, source.data() + end);
}

} // namespace

Cloud::Cloud(Texts fields, size_t expected, double step)
    : m_fields(std::move(fields)), m_expected(expected),
      m_reach(std::max(leastReach, std::round(step * stepsInReach))) {}

void Cloud::read(size_t batches, const std::function<Batch(size_t)>& make, const std::function<void(double)>& done) {
    size_t started = 0;
    size_t kept = 0;
    const auto next = [&](tbb::flow_control& control) {
        if (started == batches)
            control.stop();
        return started++;
    };
    const auto keep = [&](const Batch& batch) {
        add(batch);
        done(double(++kept) / double(batches));
    };
    tbb::parallel_pipeline(2 * size_t(tbb::this_task_arena::max_concurrency()),
                           tbb::make_filter<void, size_t>(tbb::filter_mode::serial_in_order, next) &
                               tbb::make_filter<size_t, Batch>(tbb::filter_mode::parallel, make) &
                               tbb::make_filter<Batch, void>(tbb::filter_mode::serial_in_order, keep));
}

void Cloud::offerGlimpse(SceneBuilder& builder) const {
    if (!m_tiles.empty())
        builder.offerGlimpse(m_tiles[0].mesh, UpAxis::Z);
}

bool Cloud::reaches(const Tile& tile, glm::dvec3 position) const {
    return largestOf(position - tile.mesh.origin) <= m_reach;
}

Cloud::Tile& Cloud::tileFor(glm::dvec3 position) {
    const auto nearest =
        std::ranges::min_element(m_tiles, {}, [&](const Tile& tile) { return largestOf(position - tile.mesh.origin); });
    const bool isPlace = glm::length(position) < 1e15;
    if (!m_tiles.empty() && (reaches(*nearest, position) || m_tiles.size() == mostTiles || !isPlace))
        return *nearest;
    glm::dvec3 origin = originNear(position);
    if (!m_tiles.empty()) {
        const glm::dvec3 first = m_tiles[0].mesh.origin;
        origin = first + 2 * m_reach * glm::round((position - first) / (2 * m_reach));
    }
    m_tiles.push_back({{.primitive = Primitive::Points, .origin = origin}, {}});
    for (const std::string& field : m_fields)
        m_tiles.back().mesh.scalars.push_back({field, {}});
    return m_tiles.back();
}

void Cloud::add(const Batch& batch) {
    const size_t count = batch.positions.size();
    limits::check(m_size += count, limits::primitives, "or more points");
    for (size_t first = 0, end = 0; first < count; first = end) {
        Tile& tile = tileFor(batch.positions[first]);
        MeshData& mesh = tile.mesh;
        const size_t expected = m_tiles.size() == 1 ? m_expected : 0;
        mesh.positions.reserve(expected);
        do
            mesh.positions.emplace_back(batch.positions[end++] - mesh.origin);
        while (end < count && reaches(tile, batch.positions[end]));
        appendRun(mesh.normals, batch.normals, first, end, expected);
        appendRun(tile.colours, batch.colours, first, end, expected);
        for (size_t field = 0; field < m_fields.size(); ++field)
            appendRun(mesh.scalars[field].values, batch.scalars[field], first, end, expected);
    }
}

void Cloud::settleColours() {
    uint16_t least = 65535;
    uint16_t most = 0;
    for (const Tile& tile : m_tiles)
        for (const glm::u16vec3 colour : tile.colours) {
            least = std::min({least, colour.r, colour.g, colour.b});
            most = std::max({most, colour.r, colour.g, colour.b});
        }
    // The high byte is right both for writers that widen a byte by 256 and for those that do so by 257.
    const int shift = most > 255 ? 8 : 0;
    const bool isBlank = most == 0 || least >> shift == 255;
    for (Tile& tile : m_tiles) {
        const std::vector<glm::u16vec3> colours = std::move(tile.colours);
        if (isBlank)
            continue;
        tile.mesh.colours.reserve(colours.size());
        for (const glm::u16vec3 colour : colours)
            tile.mesh.colours.emplace_back(colour.r >> shift, colour.g >> shift, colour.b >> shift, 255);
    }
}

void Cloud::dropBlankFields() {
    for (size_t field = 0; field < m_fields.size() && !m_tiles.empty(); ++field) {
        // Where nothing was measured, PTS and PTX files still give some one intensity throughout.
        const bool isIntensity = m_fields[field] == ScalarField::intensity && m_size > 1;
        const float blank = isIntensity ? m_tiles[0].mesh.scalars[field].values[0] : 0;
        const auto isBlank = [&](const Tile& tile) {
            return std::ranges::all_of(tile.mesh.scalars[field].values,
                                       [&](float value) { return value == blank || std::isnan(value); });
        };
        if (std::ranges::all_of(m_tiles, isBlank))
            for (Tile& tile : m_tiles)
                tile.mesh.scalars[field].values = std::vector<float>();
    }
}

void Cloud::addTo(SceneBuilder& builder, uint32_t node) {
    settleColours();
    dropBlankFields();
    builder.scene.upAxis = UpAxis::Z;
    for (Tile& tile : m_tiles)
        builder.addPlainMesh(node, std::move(tile.mesh));
    m_tiles.clear();
}

std::string fieldName(std::string_view name) {
    if (lowerCase(name).starts_with("scalar_") && name.size() > 7) // As CloudCompare writes them.
        name.remove_prefix(7);
    const std::string lower = lowerCase(name);
    if (lower == "intensity")
        return std::string(ScalarField::intensity);
    if (lower == "class" || lower == "classification")
        return std::string(ScalarField::classification);
    return withoutControls(name);
}

} // namespace oriel::scans
