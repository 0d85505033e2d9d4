#include "tests/support/scan_files.h"

namespace oriel::test {

std::vector<glm::dvec3> ScanFiles::placesOf(const Scene& scene) {
    std::vector<glm::dvec3> places;
    for (const Node& node : scene.nodes)
        for (const uint32_t index : node.meshes)
            for (const Mesh& mesh = *scene.meshes[index]; const glm::vec3 position : mesh.positions)
                places.emplace_back(node.parentFromNode * glm::dvec4(mesh.origin + glm::dvec3(position), 1));
    return places;
}

std::vector<glm::ivec3> ScanFiles::coloursOf(const Scene& scene) {
    std::vector<glm::ivec3> colours;
    for (const auto& mesh : scene.meshes)
        for (const glm::u8vec4 colour : mesh->colours)
            colours.emplace_back(colour);
    return colours;
}

std::vector<float> ScanFiles::valuesOf(const Scene& scene, std::string_view field) {
    std::vector<float> values;
    for (const auto& mesh : scene.meshes)
        for (const ScalarField& scalars : mesh->scalars)
            if (scalars.name == field)
                values.insert(values.end(), scalars.values.begin(), scalars.values.end());
    return values;
}

Texts ScanFiles::fieldsOf(const Scene& scene) {
    Texts names;
    for (const ScalarField& field : scene.meshes.at(0)->scalars)
        names.push_back(field.name);
    return names;
}

void ScanFiles::expectPlaces(const Scene& scene, const std::vector<glm::dvec3>& expected, double tolerance) {
    const std::vector<glm::dvec3> places = placesOf(scene);
    ASSERT_EQ(places.size(), expected.size());
    for (size_t point = 0; point < places.size(); ++point)
        for (int axis = 0; axis < 3; ++axis)
            ASSERT_NEAR(places[point][axis], expected[point][axis], tolerance) << "point " << point;
}

} // namespace oriel::test
