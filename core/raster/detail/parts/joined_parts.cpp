#include "core/raster/detail/parts/joined_parts.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <deque>
#include <tuple>

namespace oriel {
namespace {

constexpr size_t mostTrianglesOfPart = 512;
constexpr size_t mostTrianglesOfGroup = 64'000;
/// Joining copies them, at about 30 bytes each.
constexpr size_t mostJoinedTriangles = 12'000'000;
/// In diagonals of a group's smallest part, whose corners then move by under 2e-5 of its size as floats.
constexpr double mostGroupDiagonal = 500;

bool canBeJoined(const Instance& part) {
    const Mesh& mesh = *part.mesh;
    const Material& material = part.material();
    const auto isUsed = [](const TextureUse& use) { return use.image >= 0; };
    return mesh.primitive == Primitive::Triangles && mesh.primitiveCount() <= mostTrianglesOfPart &&
           mesh.positions.size() <= mesh.indices.size() && !mesh.normals.empty() && mesh.colours.empty() &&
           mesh.scalars.empty() && part.reflector < 0 && material.alphaMode == AlphaMode::Opaque &&
           !material.isSeeThrough() && glm::all(glm::lessThanEqual(material.baseColour, glm::vec4(1))) &&
           std::ranges::none_of(material.textures, isUsed);
}

/// All that an opaque material without textures shows, but for its colour.
auto finishOf(const Material& each) {
    return std::tie(each.emission, each.metalness, each.roughness, each.clearcoat, each.clearcoatRoughness,
                    each.doubleSided, each.unlit, each.ior, each.specular, each.specularColour, each.sheenColour,
                    each.sheenRoughness);
}

bool boxesTouch(const Box& one, const Box& other) {
    const double hair = 1e-3 * std::min(one.diagonal(), other.diagonal());
    return glm::all(glm::lessThanEqual(glm::max(one.min, other.min), glm::min(one.max, other.max) + hair));
}

/// A group is drawn in the turn of its first part. Of coincident faces the last drawn shows, so a part may join only
/// if it touches none of those that it would overtake.
struct OpenGroup {
    std::vector<const Instance*> parts;
    std::vector<const Instance*> overtaken;
    Box bounds;
    double smallestDiagonal = std::numeric_limits<double>::max();
    size_t triangles = 0;

    bool hasFinishOf(const Instance& part) const { return finishOf(parts[0]->material()) == finishOf(part.material()); }

    bool hasRoomFor(const Instance& part) const {
        Box grown = bounds;
        grown.add(part.bounds);
        return triangles + part.mesh->primitiveCount() <= mostTrianglesOfGroup &&
               grown.diagonal() <= mostGroupDiagonal * std::min(smallestDiagonal, part.bounds.diagonal()) &&
               std::ranges::none_of(overtaken,
                                    [&](const Instance* other) { return boxesTouch(other->bounds, part.bounds); });
    }

    void add(const Instance& part) {
        parts.push_back(&part);
        bounds.add(part.bounds);
        smallestDiagonal = std::min(smallestDiagonal, part.bounds.diagonal());
        triangles += part.mesh->primitiveCount();
    }
};

/// Those that cannot be joined go to `singles`.
std::deque<OpenGroup> gathered(const Stage& stage, std::vector<const Instance*>& singles) {
    constexpr size_t mostOpen = 8;
    constexpr size_t mostOvertaken = 256;
    std::deque<OpenGroup> all;
    std::vector<OpenGroup*> open; // At most one of each finish.
    size_t triangles = 0;
    for (const Instance& part : stage.instances()) {
        OpenGroup* own = nullptr;
        if (triangles < mostJoinedTriangles && canBeJoined(part)) {
            std::erase_if(open,
                          [&](const OpenGroup* each) { return each->hasFinishOf(part) && !each->hasRoomFor(part); });
            const auto found =
                std::ranges::find_if(open, [&](const OpenGroup* each) { return each->hasFinishOf(part); });
            own = found != open.end() ? *found : open.emplace_back(&all.emplace_back());
            own->add(part);
            triangles += part.mesh->primitiveCount();
        } else {
            singles.push_back(&part);
        }
        if (part.mesh->primitive != Primitive::Triangles || part.material().isSeeThrough())
            continue; // These are drawn after all solids.
        for (OpenGroup* each : open) {
            if (each == own)
                break; // Those that were opened later are drawn after it anyway.
            each->overtaken.push_back(&part);
        }
        if (open.size() > mostOpen)
            open.erase(open.begin());
        std::erase_if(open, [](const OpenGroup* each) { return each->overtaken.size() > mostOvertaken; });
    }
    return all;
}

std::unique_ptr<const PartGroup> joinedGroup(const OpenGroup& gathering) {
    const Instance& first = *gathering.parts[0];
    Material material = first.material();
    const bool hasColours = std::ranges::any_of(
        gathering.parts, [&](const Instance* part) { return part->material().baseColour != material.baseColour; });
    if (hasColours)
        material.baseColour = glm::vec4(1);

    size_t vertexCount = 0;
    for (const Instance* part : gathering.parts)
        vertexCount += part->mesh->positions.size();
    const glm::dvec3 origin = gathering.bounds.centre();
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::u8vec4> colours;
    std::vector<uint32_t> indices;
    positions.reserve(vertexCount);
    normals.reserve(vertexCount);
    indices.reserve(3 * gathering.triangles);
    for (const Instance* part : gathering.parts) {
        const Mesh& mesh = *part->mesh;
        const std::array<size_t, 3> corners =
            part->isMirrored() ? std::array<size_t, 3>{0, 2, 1} : std::array<size_t, 3>{0, 1, 2};
        for (size_t triangle = 0; triangle < mesh.indices.size(); triangle += 3)
            for (const size_t corner : corners)
                indices.push_back(uint32_t(positions.size()) + mesh.indices[triangle + corner]);
        for (const glm::vec3& position : mesh.positions)
            positions.emplace_back(transformed(part->worldFromMesh, glm::dvec3(position)) - origin);
        const glm::mat3 turn = part->normalFromMesh();
        for (const glm::vec3& normal : mesh.normals)
            normals.push_back(turn * normal);
        if (hasColours)
            colours.resize(positions.size(), packedColour(part->material().baseColour));
    }
    return std::make_unique<const PartGroup>(first,
                                             Mesh{.origin = origin,
                                                  .positions = std::move(positions),
                                                  .normals = std::move(normals),
                                                  .colours = std::move(colours),
                                                  .indices = std::move(indices)},
                                             material);
}

} // namespace

JoinedParts::JoinedParts(const Stage& stage) {
    const std::deque<OpenGroup> all = gathered(stage, m_parts.singles);
    m_groups.resize(all.size());
    tbb::parallel_for(size_t(0), all.size(), [&](size_t index) {
        if (all[index].parts.size() > 1)
            m_groups[index] = joinedGroup(all[index]);
    });
    for (size_t index = 0; index < all.size(); ++index)
        if (m_groups[index])
            m_parts.groups.push_back(m_groups[index].get());
        else
            m_parts.singles.push_back(all[index].parts[0]);
    std::ranges::sort(m_parts.singles);
}

} // namespace oriel
