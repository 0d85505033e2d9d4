#include "core/raster/detail/parts/part_tree.h"

#include "core/raster/detail/draw_list.h"

#include <algorithm>
#include <map>

namespace oriel {
namespace {

/// Larger meshes have coarser levels of their own.
constexpr size_t mostTrianglesOfSmallPart = 8192;

/// At the median along the longest side.
std::array<std::span<SketchedPart>, 2> halvesOf(std::span<SketchedPart> parts) {
    Box centres;
    for (const SketchedPart& part : parts)
        centres.add(part.bounds.centre());
    const glm::dvec3 size = centres.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    const size_t half = parts.size() / 2;
    std::ranges::nth_element(parts, parts.begin() + ptrdiff_t(half), {}, [axis](const SketchedPart& part) {
        return part.bounds.min[axis] + part.bounds.max[axis];
    });
    return {parts.first(half), parts.subspan(half)};
}

} // namespace

PartTree::Branch PartTree::Branch::of(std::span<SketchedPart> parts) {
    Branch branch{parts};
    for (const SketchedPart& part : parts) {
        branch.bounds.add(part.bounds);
        branch.fullCost += part.triangles + trianglesPerCall;
    }
    return branch;
}

size_t PartTree::Branch::sketchCost() {
    if (!sketch.group)
        sketch = sketchOf(parts, bounds);
    return 2 * sketch.group->triangleCount() + trianglesPerCall; // Facets share no vertices.
}

std::span<PartTree::Branch> PartTree::Branch::split() {
    if (children.empty())
        for (const std::span<SketchedPart> half : halvesOf(parts))
            for (const std::span<SketchedPart> quarter : halvesOf(half))
                children.push_back(of(quarter));
    return children;
}

PartTree::PartTree(const Stage& stage) {
    std::vector<SketchedPart> seeThrough;
    for (const Instance& instance : stage.instances()) {
        const Mesh& mesh = *instance.mesh;
        if (mesh.primitive == Primitive::Triangles && mesh.primitiveCount() <= mostTrianglesOfSmallPart &&
            mesh.scalars.empty() && instance.reflector < 0) {
            (instance.material().isSeeThrough() ? seeThrough : m_parts).push_back(SketchedPart::of(instance));
        } else {
            m_others.push_back(&instance);
            m_otherPrimitives += mesh.primitiveCount();
        }
    }
    const size_t solids = m_parts.size();
    m_parts.insert(m_parts.end(), seeThrough.begin(), seeThrough.end());
    m_solids = Branch::of(std::span(m_parts).first(solids));
    m_seeThrough = Branch::of(std::span(m_parts).subspan(solids));
}

DrawnParts PartTree::within(size_t budget, const Camera& camera, std::span<const glm::dvec4> planes) {
    DrawnParts drawn{m_others, {}};
    std::multimap<double, Branch*, std::greater<>> byErrorSeen;
    const auto costOf = [&](Branch& branch) { return isOutside(branch.bounds, planes) ? 0 : branch.sketchCost(); };
    const auto add = [&](Branch& branch) {
        branch.sketchCost();
        const double error = branch.sketch.error;
        const double distance =
            camera.projection->traits().isParallel ? 1 : branch.bounds.distanceTo(camera.placement.location) + error;
        if (isOutside(branch.bounds, planes))
            drawn.groups.push_back(branch.sketch.group.get()); // It may cast a shadow, or show in a mirror.
        else
            byErrorSeen.emplace(error / distance, &branch);
    };
    size_t total = 0;
    for (Branch* root : {&m_solids, &m_seeThrough})
        if (!root->parts.empty()) {
            add(*root);
            total += costOf(*root);
        }
    while (!byErrorSeen.empty()) {
        Branch& worst = *byErrorSeen.begin()->second;
        const std::span<Branch> children = worst.isLast() ? std::span<Branch>() : worst.split();
        size_t refined = total - worst.sketchCost() + (children.empty() ? worst.fullCost : 0);
        for (Branch& child : children)
            refined += costOf(child);
        if (refined > std::max(budget, total))
            break;
        total = refined;
        byErrorSeen.erase(byErrorSeen.begin());
        std::ranges::for_each(children, add);
        if (children.empty())
            std::ranges::transform(worst.parts, std::back_inserter(drawn.singles), &SketchedPart::instance);
    }
    for (const auto& [error, branch] : byErrorSeen)
        drawn.groups.push_back(branch->sketch.group.get());
    std::ranges::sort(drawn.singles);
    return drawn;
}

} // namespace oriel
