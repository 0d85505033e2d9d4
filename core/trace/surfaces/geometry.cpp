#include "core/trace/surfaces/geometry.h"

#include "core/trace/sampling.h"

namespace oriel::trace {
namespace {

bool isFlat(const Mesh& mesh) {
    glm::vec3 normal(0);
    for (size_t triangle = 0; triangle < mesh.primitiveCount(); ++triangle) {
        const auto corner = [&](size_t index) { return mesh.positions[mesh.vertex(triangle, index)]; };
        const glm::vec3 own = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        normal = glm::dot(own, own) > glm::dot(normal, normal) ? own : normal;
    }
    normal = unitOr(normal, {0, 0, 1});
    const float thickest = 1e-5F * mesh.bounds().diagonal();
    return std::ranges::all_of(mesh.positions, [&](glm::vec3 position) {
        return std::abs(glm::dot(position - mesh.positions[0], normal)) <= thickest;
    });
}

std::vector<Part> partsOf(const Stage& stage, glm::dvec3 origin, double unit) {
    std::vector<Part> parts;
    for (const Instance& instance : stage.instances()) {
        if (instance.mesh->primitive != Primitive::Triangles)
            continue;
        glm::dmat4x3 placed(instance.worldFromMesh);
        placed[3] -= origin;
        const glm::dmat3 turn = glm::dmat3(placed) / std::max({glm::length(placed[0]), glm::length(placed[1]),
                                                               glm::length(placed[2]), 1e-300});
        const glm::dmat3 cofactors(glm::cross(turn[1], turn[2]), glm::cross(turn[2], turn[0]),
                                   glm::cross(turn[0], turn[1]));
        const bool isMirrored = instance.isMirrored();
        Part part{&instance,
                  instance.mesh.get(),
                  glm::mat4x3(placed / unit),
                  glm::mat3(isMirrored ? -cofactors : cofactors),
                  instance.reflector < 0 ? Finish::Own : stage.reflectors()[size_t(instance.reflector)].finish,
                  isMirrored};
        const Material& material = instance.material();
        const bool isOwn = part.finish == Finish::Own;
        part.isSheer = part.finish == Finish::Glass ||
                       (isOwn && (material.isSeeThrough() || material.alphaMode == AlphaMode::Mask));
        part.refracts =
            (part.finish == Finish::Glass || (isOwn && material.transmission > 0 && material.thickness > 0)) &&
            !isFlat(*part.mesh);
        parts.push_back(part);
    }
    return parts;
}

std::vector<RayScene::Member> membersAmong(const std::vector<Part>& parts, bool areSheer) {
    std::vector<RayScene::Member> members;
    for (uint32_t index = 0; index < parts.size(); ++index)
        if (parts[index].isSheer == areSheer)
            members.push_back({index, parts[index].mesh, parts[index].fromMesh});
    return members;
}

} // namespace

Triangle Part::cornersOf(uint32_t triangle) const {
    const uint32_t* corners = &mesh->indices[3 * size_t(triangle)];
    const auto placed = [this](uint32_t vertex) { return fromMesh * glm::vec4(mesh->positions[vertex], 1); };
    return {placed(corners[0]), placed(corners[1]), placed(corners[2])};
}

// Unit and origin are round, so that the lattice of the light cache stays put while a model moves a little.
Geometry::Geometry(const Stage& stage) : m_stage(&stage), m_unit(std::exp2(std::ceil(std::log2(m_stage->size())))),
      m_origin(m_stage->bounds().empty() ? glm::dvec3(0)
                                         : glm::round(m_stage->bounds().centre() / m_unit * 4.0) * m_unit / 4.0),
      m_parts(partsOf(*m_stage, m_origin, m_unit)), m_solid(membersAmong(m_parts, false)),
      m_sheer(membersAmong(m_parts, true)) {}

Spot Geometry::spotOf(const Crossing& crossing, glm::vec3 direction) const {
    constexpr float slack = 2e-6F; // Some thirty times the spacing of floats at the stage's edge.
    const Part& part = m_parts[crossing.part];
    const auto [first, second, third] = part.cornersOf(crossing.triangle);
    const glm::vec3 across = second - first;
    const glm::vec3 along = third - first;
    const glm::vec3 normal = unitOr(glm::cross(across, along), -direction);
    const bool meetsNormal = glm::dot(normal, direction) < 0;
    return {crossing, first + across * crossing.weights.x + along * crossing.weights.y, meetsNormal ? normal : -normal,
            meetsNormal != part.isMirrored, slack};
}

std::pair<Spot, bool> Geometry::foremostAt(const Spot& spot, glm::vec3 direction) const {
    struct Search {
        const Geometry& geometry;
        const Spot& spot;
        glm::vec3 direction;
        Spot best;
        bool hasRival = false;
    } search{*this, spot, direction, spot};
    const RayScene& scene = m_parts[spot.part].isSheer ? m_sheer : m_solid;
    scene.forEachCrossing({spot.position + spot.facing * spot.slack, -spot.facing, 0, 2 * spot.slack},
                          [&search](const Crossing& crossing) {
                              if (crossing.part == search.spot.part && crossing.triangle == search.spot.triangle)
                                  return;
                              const Spot rival = search.geometry.spotOf(crossing, search.direction);
                              const auto rank = [](const Spot& each) {
                                  return std::tuple(each.isFront, each.part, each.triangle);
                              };
                              if (glm::dot(rival.facing, search.spot.facing) < 0.999F)
                                  return;
                              search.hasRival = true;
                              if (rank(rival) > rank(search.best))
                                  search.best = rival;
                          });
    search.best.distance = spot.distance;
    return {search.best, search.hasRival};
}

glm::vec3 Geometry::smoothNormalAt(const Spot& spot) const {
    if (spot.isGround() || m_parts[spot.part].mesh->normals.empty())
        return spot.facing;
    const Part& part = m_parts[spot.part];
    const glm::vec3 normal =
        unitOr(part.normalFromMesh *
                   interpolated(*part.mesh, spot, [&](uint32_t vertex) { return part.mesh->normals[vertex]; }),
               spot.facing);
    return glm::dot(normal, spot.facing) < 0 ? -normal : normal;
}

} // namespace oriel::trace
