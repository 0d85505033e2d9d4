#include "tests/support/terrains.h"

#include "core/base/text.h"

#include <random>

namespace oriel::test {
namespace {

glm::ivec2 vertexCountsOf(const Terrain& terrain) {
    return glm::ivec2(glm::round(terrain.size / terrain.spacing)) + 1;
}

void addTerrainPoint(const Terrain& terrain, glm::dvec2 place, std::vector<glm::dvec3>& points) {
    const glm::dvec3 point(terrain.corner + place, terrain.shape(place.x, place.y));
    if (!std::isnan(point.z))
        points.push_back(terrain.upAxis == UpAxis::Z ? point : glm::dvec3(point.x, point.z, -point.y));
}

std::vector<uint32_t> terrainIndices(const Terrain& terrain) {
    const glm::uvec2 counts = vertexCountsOf(terrain);
    std::vector<uint32_t> indices;
    for (uint32_t y = 0; y + 1 < counts.y; ++y)
        for (uint32_t at = y * counts.x; at + 1 < (y + 1) * counts.x; ++at)
            indices.insert(indices.end(), {at, at + 1, at + counts.x + 1, at, at + counts.x + 1, at + counts.x});
    return indices;
}

std::shared_ptr<const Scene> terrainScene(Mesh mesh, const std::vector<glm::dvec3>& points, UpAxis axis) {
    mesh.origin = points.front();
    std::vector<glm::vec3> positions(points.size());
    std::ranges::transform(points, positions.begin(), [&](glm::dvec3 point) { return point - mesh.origin; });
    mesh.positions = std::move(positions);
    mesh.buildRuns();
    Scene scene;
    scene.name = "terrain";
    scene.nodes = {{.name = "terrain", .meshes = {0}}};
    scene.meshes = {std::make_shared<const Mesh>(std::move(mesh))};
    scene.materials.resize(1);
    scene.upAxis = axis;
    return std::make_shared<const Scene>(std::move(scene));
}

std::string pointLine(glm::dvec3 point) {
    return formatNumber(point.x, 13) + " " + formatNumber(point.y, 13) + " " + formatNumber(point.z, 13) + "\n";
}

} // namespace

std::vector<glm::dvec3> Terrain::gridPoints() const {
    const glm::ivec2 counts = vertexCountsOf(*this);
    std::vector<glm::dvec3> points;
    for (int index = 0; index < counts.x * counts.y; ++index)
        addTerrainPoint(*this, glm::dvec2(glm::ivec2(index % counts.x, index / counts.x)) * spacing, points);
    return points;
}

std::vector<glm::dvec3> Terrain::randomPoints() const {
    std::mt19937 random(7);
    const glm::ivec2 counts = vertexCountsOf(*this);
    std::vector<glm::dvec3> points;
    for (int index = 0; index < counts.x * counts.y; ++index)
        addTerrainPoint(*this, glm::dvec2{double(random()), double(random())} / double(UINT32_MAX) * size, points);
    return points;
}

std::string Terrain::obj() const {
    std::string text;
    for (const glm::dvec3& point : gridPoints())
        text += "v " + pointLine(point);
    const std::vector<uint32_t> indices = terrainIndices(*this);
    for (size_t index = 0; index < indices.size(); ++index)
        text += (index % 3 == 0 ? "\nf " : " ") + std::to_string(indices[index] + 1);
    return text + "\n";
}

std::shared_ptr<const Scene> Terrain::meshScene() const {
    Mesh mesh;
    mesh.indices = terrainIndices(*this);
    return terrainScene(std::move(mesh), gridPoints(), upAxis);
}

std::string xyzOf(const std::vector<glm::dvec3>& points) {
    std::string text;
    for (const glm::dvec3& point : points)
        text += pointLine(point);
    return text;
}

std::shared_ptr<const Scene> cloudSceneOf(const std::vector<glm::dvec3>& points, std::vector<float> classes) {
    Mesh mesh;
    mesh.primitive = Primitive::Points;
    if (!classes.empty())
        mesh.scalars = {{std::string(ScalarField::classification), std::move(classes)}};
    return terrainScene(std::move(mesh), points, UpAxis::Z);
}

} // namespace oriel::test
