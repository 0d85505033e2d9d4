// A window is a pane, or a hole in a flat wall, with much sky on one side of it and little on the other. So triangles
// are sorted into planes, each plane is cut into cells at its vertices, the cells that nothing solid covers are joined
// into rectangles, and rays from each rectangle tell whether it is one.
#include "core/trace/light/windows.h"

#include "core/trace/sampling.h"

#include <tbb/parallel_for.h>

#include <unordered_map>
#include <utility>

namespace oriel::trace {
namespace {

constexpr size_t mostPlanes = 1500;
constexpr size_t mostWindows = 512;
constexpr size_t mostGridLines = 160;
/// Denser meshes are scans or ornament.
constexpr size_t mostWallTriangles = 300'000;

struct WallPlane {
    glm::vec3 normal{0};
    float offset = 0;
    float area = 0;
    float largest = 0; ///< The area of the triangle that gave the normal.
    bool isSheer = false;
    std::vector<Triangle> triangles;
};

std::vector<WallPlane> largestPlanesOf(const Geometry& geometry) {
    std::vector<WallPlane> planes;
    std::unordered_map<uint64_t, size_t> planeOf;
    size_t budget = 10 * mostWallTriangles;
    for (const Part& part : geometry.parts()) {
        const size_t count = part.mesh->primitiveCount();
        if (count > std::min(mostWallTriangles, budget))
            continue;
        budget -= count;
        const bool isPane = part.isSheer && part.instance->material().alphaMode != AlphaMode::Mask;
        for (uint32_t index = 0; index < count; ++index) {
            const Triangle corners = part.cornersOf(index);
            const glm::vec3 twice = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            const float area = glm::length(twice) / 2;
            if (!(area > 1e-9F))
                continue;
            // Either side gives the same plane; no wall is square to this direction.
            const glm::vec3 normal =
                twice / (glm::dot(twice, glm::vec3(0.83F, 0.47F, 0.29F)) > 0 ? 2 * area : -2 * area);
            const float offset = glm::dot(normal, corners[0]);
            const glm::u64vec4 steps(glm::vec4(normal * 300.0F, offset * 4000) + 16384.5F);
            const auto [found, isNew] = planeOf.try_emplace(
                steps.x << 48 | steps.y << 32 | steps.z << 16 | steps.w << 1 | (isPane ? 1 : 0), planes.size());
            WallPlane& plane = isNew ? planes.emplace_back() : planes[found->second];
            if (area > plane.largest)
                plane = {normal, offset, plane.area, area, isPane, std::move(plane.triangles)};
            plane.area += area;
            plane.triangles.push_back(corners);
        }
    }
    std::ranges::stable_sort(planes, std::greater(), &WallPlane::area);
    planes.resize(std::min(planes.size(), mostPlanes));
    return planes;
}

/// Rising, and not too many.
std::vector<float> gridLinesAt(std::vector<float> places) {
    std::ranges::sort(places);
    const float low = places.front();
    const float high = places.back();
    places.erase(
        std::unique(places.begin(), places.end(), [&](float a, float b) { return b - a < 1e-4F * (high - low); }),
        places.end());
    if (places.size() > mostGridLines) {
        places.resize(mostGridLines);
        for (size_t line = 0; line < mostGridLines; ++line)
            places[line] = glm::mix(low, high, float(line) / float(mostGridLines - 1));
    }
    return places;
}

class PlaneGrid {
public:
    PlaneGrid(const WallPlane& plane, glm::vec3 up) {
        glm::vec3 level = glm::cross(up, plane.normal);
        if (glm::length(level) < 0.01F)
            level = shortestSideOf(plane.triangles[0]);
        const glm::vec3 along = unitOr(glm::cross(plane.normal, level), axesAround(plane.normal)[0]);
        m_axes = {glm::cross(along, plane.normal), along, plane.normal};
        m_offset = plane.offset;
        for (int axis = 0; axis < 2; ++axis) {
            std::vector<float> places;
            for (const Triangle& triangle : plane.triangles)
                for (const glm::vec3& corner : triangle)
                    places.push_back(glm::dot(corner, m_axes[axis]));
            m_lines[size_t(axis)] = gridLinesAt(std::move(places));
            m_size[axis] = int(m_lines[size_t(axis)].size()) - 1;
        }
        m_isOpen.assign(size_t(m_size.x) * size_t(m_size.y), !plane.isSheer);
        for (const Triangle& triangle : plane.triangles)
            paint(triangle, plane.isSheer);
    }

    /// Around each patch of open cells that fills half of it.
    std::vector<Window> takeOpenings() {
        std::vector<Window> openings;
        for (int y = 0; y < m_size.y; ++y)
            for (int x = 0; x < m_size.x; ++x) {
                glm::vec2 low(endless);
                glm::vec2 high(-endless);
                float area = 0;
                for (std::vector<glm::ivec2> waiting = {{x, y}}; !waiting.empty();) {
                    const glm::ivec2 cell = waiting.back();
                    waiting.pop_back();
                    if (glm::clamp(cell, glm::ivec2(0), m_size - 1) != cell || !m_isOpen[indexOf(cell)])
                        continue;
                    m_isOpen[indexOf(cell)] = false;
                    low = glm::min(low, cornerOf(cell));
                    high = glm::max(high, cornerOf(cell + 1));
                    const glm::vec2 sides = cornerOf(cell + 1) - cornerOf(cell);
                    area += sides.x * sides.y;
                    waiting.insert(waiting.end(), {cell + glm::ivec2(1, 0), cell - glm::ivec2(1, 0),
                                                   cell + glm::ivec2(0, 1), cell - glm::ivec2(0, 1)});
                }
                const glm::vec2 sides = high - low;
                if (area > 0 && area > 0.45F * sides.x * sides.y &&
                    std::min(sides.x, sides.y) > std::max(sides.x, sides.y) / 60)
                    openings.push_back({m_axes * glm::vec3(low, m_offset), m_axes[0] * sides.x, m_axes[1] * sides.y,
                                        m_axes[2], sides.x * sides.y});
            }
        return openings;
    }

private:
    static glm::vec3 shortestSideOf(const Triangle& triangle) {
        const Triangle sides = {triangle[1] - triangle[0], triangle[2] - triangle[1], triangle[0] - triangle[2]};
        return *std::ranges::min_element(sides, {}, [](glm::vec3 side) { return glm::length(side); });
    }
    size_t indexOf(glm::ivec2 cell) const { return size_t(cell.y) * size_t(m_size.x) + size_t(cell.x); }
    glm::vec2 cornerOf(glm::ivec2 cell) const { return {m_lines[0][size_t(cell.x)], m_lines[1][size_t(cell.y)]}; }
    glm::ivec2 cellAt(glm::vec2 place) const {
        const auto before = [&](int axis) {
            return std::ranges::upper_bound(m_lines[size_t(axis)], place[axis]) - m_lines[size_t(axis)].begin() - 1;
        };
        return glm::min(glm::max(glm::ivec2(before(0), before(1)), 0), m_size - 1);
    }

    void paint(const Triangle& triangle, bool isOpen) {
        if (m_isOpen.empty())
            return;
        const std::array<glm::vec2, 3> flat = {triangle[0] * m_axes, triangle[1] * m_axes, triangle[2] * m_axes};
        const glm::ivec2 first = cellAt(glm::min(flat[0], glm::min(flat[1], flat[2])));
        const glm::ivec2 last = cellAt(glm::max(flat[0], glm::max(flat[1], flat[2])));
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x) {
                // Off the middle, through which diagonals run.
                const glm::vec2 place = glm::mix(cornerOf({x, y}), cornerOf({x + 1, y + 1}), glm::vec2(0.47F, 0.56F));
                const auto isLeftOf = [&](size_t side) {
                    return glm::determinant(glm::mat2(flat[(side + 1) % 3] - flat[side], place - flat[side])) > 0;
                };
                if (isLeftOf(0) == isLeftOf(1) && isLeftOf(1) == isLeftOf(2))
                    m_isOpen[indexOf({x, y})] = isOpen;
            }
    }

    glm::mat3 m_axes{1};
    float m_offset = 0;
    std::array<std::vector<float>, 2> m_lines;
    glm::ivec2 m_size{0};
    std::vector<bool> m_isOpen;
};

/// The share of rays from an opening that get out, towards one side.
float skyShareOf(const World& world, const Window& opening, glm::vec3 side) {
    constexpr int count = 64;
    const glm::mat3 axes = axesAround(side);
    int free = 0;
    for (int index = 0; index < count; ++index) {
        // From just behind it, so that what fills the opening is in the way of both sides.
        const RaySpan ray{opening.at(sequencePoint(uint32_t(index))) - side * 1e-5F,
                          axes * onHemisphere(latticePoint(index, count, glm::vec2(0.5F)))};
        free += peakOf(world.transmittance(ray)) > 0 ? 1 : 0;
    }
    return float(free) / count;
}

/// Whether a room lies behind it, and not just a wall under its eaves or behind a frame.
bool leadsIntoRoom(const World& world, const Window& opening) {
constexpr int count = 16;
const float depth = 0.45F * std::min(glm::length(opening.across), glm::length(opening.along)) + 0.1F * std::sqrt(opening.area);
int free = 0;
for (int index = 0; index < count; ++index) {
const glm::vec3 point = opening.at(sequencePoint(uint32_t(index)));
free += world.isOpenBetween(point, point - opening.outward * depth) ? 1 : 0;
}
return 2 * free > count;
}

/// A window's corners in the lengths of another's sides and normal, from that one's corner.
LocalBox boundsIn(const Window& frame, const Window& window) {
    const glm::mat3 axes(glm::normalize(frame.across), glm::normalize(frame.along), frame.outward);
    LocalBox bounds;
    for (int corner = 0; corner < 8; ++corner)
        bounds.add((window.at({corner & 1, corner >> 1 & 1}) + window.outward * (corner & 4 ? window.depth : 0) -
                    frame.corner) *
                   axes);
    return bounds;
}

/// Takes in a smaller one if that lies in the same hole, as a pane does, or right beside it, as the next pane does.
bool absorb(Window& window, const Window& other) {
    const LocalBox own = boundsIn(window, window);
    const LocalBox theirs = boundsIn(window, other);
    const glm::vec3 gap = glm::max(theirs.min - own.max, own.min - theirs.max);
    const float size = std::sqrt(other.area);
if (gap.z > 0.55F * size || std::max(gap.x, gap.y) > 0.25F * size)
        return false;
    LocalBox both = own;
    both.add(theirs);
    const float area = both.size().x * both.size().y;
    const bool isWithin = area < 1.15F * window.area;
    if (glm::dot(window.outward, other.outward) < 0.98F || (!isWithin && area > 1.35F * (window.area + other.area)))
        return isWithin;
    const glm::mat3 axes(glm::normalize(window.across), glm::normalize(window.along), window.outward);
    window = {window.corner + axes * both.min,
              axes[0] * both.size().x,
              axes[1] * both.size().y,
              axes[2],
              area,
              both.size().z};
    return true;
}

} // namespace

std::vector<Window> findWindows(const World& world) {
    const std::vector<WallPlane> planes = largestPlanesOf(world.geometry());
    std::vector<std::vector<Window>> byPlane(planes.size());
    tbb::parallel_for(size_t(0), planes.size(), [&](size_t index) {
        for (Window opening : PlaneGrid(planes[index], world.up()).takeOpenings()) {
            const float ahead = skyShareOf(world, opening, opening.outward);
            const float behind = skyShareOf(world, opening, -opening.outward);
            opening.outward *= ahead > behind ? 1 : -1;
            if (std::max(ahead, behind) > 0.1F + 2.5F * std::min(ahead, behind) && leadsIntoRoom(world, opening))
                byPlane[index].push_back(opening);
        }
    });

    std::vector<Window> found;
    for (const std::vector<Window>& some : byPlane)
        found.insert(found.end(), some.begin(), some.end());
    // What has grown may take in more, so it goes on until nothing changes.
    for (size_t before = 0; std::exchange(before, found.size()) != found.size();) {
        std::ranges::stable_sort(found, std::greater(), &Window::area);
        std::vector<Window> kept;
        for (const Window& window : found)
            if (std::ranges::none_of(kept, [&](Window& known) { return absorb(known, window); }) &&
                kept.size() < mostWindows)
                kept.push_back(window);
        found = std::move(kept);
    }
    return found;
}

} // namespace oriel::trace
