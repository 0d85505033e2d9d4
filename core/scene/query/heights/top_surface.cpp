#include "core/scene/query/heights/top_surface.h"

#include "core/scene/query/clouds.h"
#include "core/scene/query/heights/point_lattice.h"
#include "core/scene/query/mesh_facts.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace oriel {
namespace {

constexpr int surfaceTileSide = 256;
// Of ASPRS.
constexpr float groundClass = 2;
constexpr float lowNoiseClass = 7;
constexpr float highNoiseClass = 18;

// In the widths of points, as PointWidths has them: 1.6 spacings on a grid, and 2.6 at random.
constexpr double latticeStep = 1.0 / 3;
constexpr double bridgedRadius = 1.5;
constexpr double bridgedUnderCover = 5; ///< Between ground points, as under a tree.
constexpr double rimWidth = 0.35;

std::span<const float> pointClassesOf(const Mesh& mesh) {
    const auto field = std::ranges::find(mesh.scalars, ScalarField::classification, &ScalarField::name);
    return field == mesh.scalars.end() ? std::span<const float>() : std::span(field->values.data(), field->values.size());
}

/// Of each model's points, judged from a sample; 0 where it is too small to make a surface.
std::vector<double> groundSharesOf(const Stage& stage) {
    constexpr size_t samples = 2000;
    constexpr double leastShare = 0.005;
    std::vector<double> ground(stage.scenes().size());
    std::vector<double> all(ground.size());
    for (const Instance& instance : stage.instances()) {
        if (!isCloud(*instance.mesh))
            continue;
        const std::span<const float> classes = pointClassesOf(*instance.mesh);
        const size_t stride = (classes.size() / samples) | 1;
        for (size_t point = 0; point < classes.size(); point += stride)
            ground[instance.node.model] += classes[point] == groundClass ? double(stride) : 0;
        all[instance.node.model] += double(instance.mesh->positions.size());
    }
    for (size_t model = 0; model < ground.size(); ++model)
        ground[model] = ground[model] > leastShare * all[model] ? std::min(ground[model] / all[model], 1.0) : 0;
    return ground;
}

/// Calls `visit` with each primitive that may lie over a rectangle of the plan.
template <class Visit>
void forEachOver(const Mesh& mesh, const glm::dmat4& planFromMesh, glm::dvec2 low, glm::dvec2 high, size_t level,
                 size_t run, const Visit& visit) {
    const Box box = transformed(planFromMesh, mesh.runs[level][run]);
    if (box.max.x < low.x || box.max.y < low.y || box.min.x > high.x || box.min.y > high.y)
        return;
    const size_t fanOut = level == 0 ? Mesh::runLength : Mesh::runFanOut;
    const size_t end = std::min((run + 1) * fanOut, level == 0 ? mesh.primitiveCount() : mesh.runs[level - 1].size());
    for (size_t index = run * fanOut; index < end; ++index)
        level == 0 ? visit(index) : forEachOver(mesh, planFromMesh, low, high, level - 1, index, visit);
}

/// Calls `visit` with the column, row and height of each cell whose centre lies in a triangle or on its edge. The
/// corners are in cells.
void scanTriangle(std::array<glm::dvec3, 3> corners, glm::ivec2 size, const auto& visit) {
    constexpr double slack = 1e-7;
    const auto cellsWithin = [](double from, double to, int count) {
        return std::pair(int(std::clamp<double>(std::ceil(from - slack), 0, count)),
                         int(std::clamp<double>(std::floor(to + slack) + 1, 0, count)));
    };
    std::ranges::sort(corners, [](const glm::dvec3& one, const glm::dvec3& other) { return one.y < other.y; });
    const auto& [top, middle, bottom] = corners;
    const auto [firstRow, endRow] = cellsWithin(top.y, bottom.y, size.y);
    for (int row = firstRow; row < endRow && top.y < bottom.y; ++row) {
        const auto crossing = [y = double(row)](const glm::dvec3& from, const glm::dvec3& to) {
            return glm::mix(from, to, std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0));
        };
        const bool isAboveMiddle = top.y < middle.y && (row < middle.y || middle.y == bottom.y);
        glm::dvec3 left = crossing(top, bottom);
        glm::dvec3 right = isAboveMiddle ? crossing(top, middle) : crossing(middle, bottom);
        if (left.x > right.x)
            std::swap(left, right);
        const auto [first, end] = cellsWithin(left.x, right.x, size.x);
        const double width = right.x - left.x;
        for (int column = first; column < end; ++column)
            visit(column, row,
                  width > slack ? left.z + (right.z - left.z) * std::clamp((column - left.x) / width, 0.0, 1.0)
                                : std::max(left.z, right.z));
    }
}

} // namespace

glm::dmat4 planFromWorld(UpAxis axis) {
    return {worldFromLevel(UpAxis::Z) * glm::transpose(worldFromLevel(axis))};
}

bool hasGroundPoints(const Stage& stage) {
    return std::ranges::any_of(groundSharesOf(stage), [](double share) { return share > 0; });
}

TopSurface::TopSurface(const Stage& stage, const Choice& choice)
    : m_stage(stage), m_worldFromPlan(glm::inverse(choice.planFromWorld)), m_heightRange(choice.heightRange) {
    const std::vector<double> groundShares = groundSharesOf(stage);
    std::vector<Piece> clouds;
    for (const Instance& instance : stage.instances()) {
        const Mesh& mesh = *instance.mesh;
        if ((mesh.primitive != Primitive::Triangles && !isCloud(mesh)) ||
            (choice.takesModel && !choice.takesModel(instance.node.model)))
            continue;
        Piece piece{&instance, choice.planFromWorld * instance.worldFromMesh};
        m_bounds.add(transformed(piece.planFromMesh, mesh.bounds()));
        if (isCloud(mesh)) {
            const double share = groundShares[instance.node.model];
            piece.isGroundOnly = choice.prefersGround && share > 0;
            piece.widthScale = glm::length(piece.planFromMesh[0]) / (piece.isGroundOnly ? std::sqrt(share) : 1);
            piece.width = pointWidthsOf(instance.mesh).typical * piece.widthScale;
        }
        (isCloud(mesh) ? clouds : m_meshes).push_back(piece);
    }
    constexpr double likeWidths = 4;
    std::ranges::stable_sort(clouds, {}, &Piece::width);
    for (const Piece& cloud : clouds) {
        if (m_layers.empty() || cloud.width > likeWidths * m_layers.back().pieces.front().width)
            m_layers.emplace_back();
        CloudLayer& layer = m_layers.back();
        layer.pieces.push_back(cloud);
        layer.width = layer.pieces[layer.pieces.size() / 2].width;
        layer.hasGroundOnly = layer.hasGroundOnly || cloud.isGroundOnly;
    }
}

double TopSurface::grain() const {
    return m_meshes.empty() && !m_layers.empty() ? latticeStep * m_layers.front().width : 0;
}

bool TopSurface::keeps(glm::dvec3 plan, bool isPoint) const {
    return plan.z >= m_heightRange.x && plan.z <= m_heightRange.y &&
           (m_stage.sections().empty() || !isCutFromCloud(m_stage, transformed(m_worldFromPlan, plan),
                                                          isPoint ? m_stage.staging().slice : std::nullopt));
}

void TopSurface::addTriangles(const Piece& piece, HeightGrid& tile) const {
    const Mesh& mesh = *piece.instance->mesh;
    const CellGrid& cells = tile.cells;
    const auto add = [&](size_t triangle) {
        std::array<glm::dvec3, 3> corners;
        for (size_t corner = 0; corner < 3; ++corner) {
            const glm::dvec3 plan = transformed(piece.planFromMesh, glm::dvec3(mesh.positions[mesh.vertex(triangle, corner)]));
            corners[corner] = {cells.cellAt(plan), plan.z};
        }
        scanTriangle(corners, cells.size, [&](int column, int row, double height) {
            if (!(height <= tile.at(column, row)) && keeps({cells.placeOf({column, row}), height}, false))
                tile.at(column, row) = height;
        });
    };
    forEachOver(mesh, piece.planFromMesh, cells.placeOf({-1, cells.size.y}), cells.placeOf({cells.size.x, -1}),
                mesh.runs.size() - 1, 0, add);
}

void TopSurface::addPoints(const CloudLayer& layer, HeightGrid& tile) const {
    const CellGrid& cells = tile.cells;
    const double step = std::max(latticeStep * layer.width, cells.step / 2);
    // In steps of the lattice. A cloud may thin out, as a scan does with distance, but only so far.
    constexpr double leastReach = 2;
    const double mostReach = layer.hasGroundOnly ? 36 : 24;
    const double rim = std::max(rimWidth * layer.width, 0.71 * cells.step) / step;
    const double margin = 2 * mostReach + 8;
    const glm::dvec2 first = glm::floor(cells.placeOf({0, cells.size.y - 1}) / step - margin);
    const glm::dvec2 end = glm::ceil(cells.placeOf({cells.size.x - 1, 0}) / step + margin);

    std::optional<PointLattice> lattice;
    for (const Piece& piece : layer.pieces) {
        const Mesh& mesh = *piece.instance->mesh;
        const std::span<const float> classes = pointClassesOf(mesh);
        const PointWidths widths = pointWidthsOf(piece.instance->mesh);
        const double reachPerWidth = (piece.isGroundOnly ? bridgedUnderCover : bridgedRadius) * piece.widthScale / step;
        const auto add = [&](size_t point) {
            const float code = classes.empty() ? 0 : classes[point];
            const glm::dvec3 plan = transformed(piece.planFromMesh, glm::dvec3(mesh.positions[point]));
            if ((piece.isGroundOnly ? code != groundClass : code == lowNoiseClass || code == highNoiseClass) ||
                !keeps(plan, true))
                return;
            if (!lattice)
                lattice.emplace(first, end - first);
            const double reach = reachPerWidth * std::max(widths.of(point), widths.typical);
            lattice->add(glm::dvec2(plan) / step - first, plan.z, std::clamp(reach, leastReach, mostReach));
        };
        forEachOver(mesh, piece.planFromMesh, first * step, end * step, mesh.runs.size() - 1, 0, add);
    }
    if (!lattice)
        return;
    lattice->close(int(std::lround(layer.width / step)), 2 * layer.width);
    for (int row = 0; row < cells.size.y; ++row)
        for (int column = 0; column < cells.size.x; ++column)
            tile.raise(column, row, lattice->heightAt(cells.placeOf({column, row}) / step - first, rim));
}

HeightGrid TopSurface::heightsOn(const CellGrid& cells) const {
    HeightGrid grid(cells);
    const glm::ivec2 tiles = (cells.size + surfaceTileSide - 1) / surfaceTileSide;
    tbb::parallel_for(0, tiles.x * tiles.y, [&](int index) {
        const glm::ivec2 first = glm::ivec2(index % tiles.x, index / tiles.x) * surfaceTileSide;
        HeightGrid tile(cells.part(first, glm::ivec2(surfaceTileSide)));
        for (const Piece& piece : m_meshes)
            addTriangles(piece, tile);
        for (const CloudLayer& layer : m_layers)
            addPoints(layer, tile);
        for (int row = 0; row < tile.cells.size.y; ++row)
            std::copy_n(&tile.at(0, row), tile.cells.size.x, &grid.at(first.x, first.y + row));
    });
    return grid;
}

} // namespace oriel
