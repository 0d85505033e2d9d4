#include "core/import/import.h"
#include "core/raster/detail/triangle_culler.h"
#include "tests/support/sandbox.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include <random>
#include <set>

namespace oriel::test {

class TriangleCulling : public Sandbox {};

TEST_F(TriangleCulling, KeepsWhatRaysHitAndLittleElse) {
    write("ball.obj", sphereObj(1, 40));
    const auto scene = importModel("ball.obj");
    const Mesh& mesh = *scene->meshes.at(0);
    const auto cornersOf = [&](size_t index) {
        return std::array{mesh.vertex(index, 0), mesh.vertex(index, 1), mesh.vertex(index, 2)};
    };
    std::mt19937 random(5);
    std::uniform_real_distribution<double> spread(-1, 1);
    for (int round = 0; round < 3; ++round) {
        const glm::dvec3 axis(spread(random), spread(random), spread(random));
        const glm::dmat4 placed = glm::rotate(glm::translate(glm::dmat4(1), {0.1, 0.2, -1.6}), 2.0, axis);
        const CullingView view{
            glm::frustum(-.1, .1, -.1, .1, .1, 9.), placed, {12, 10}, {{.3, .1}, {.7, .8}}, {true, true}};
        const std::vector<uint32_t> indices =
            cullTriangles(mesh, std::array{PrimitiveRange{0, mesh.primitiveCount()}}, view);
        std::set<std::array<uint32_t, 3>> kept;
        for (size_t first = 0; first < indices.size(); first += 3)
            kept.insert({indices[first], indices[first + 1], indices[first + 2]});

        const glm::dmat4 meshFromEye = glm::inverse(placed);
        size_t hits = 0;
        for (int sample = 0; sample < 240; ++sample) {
            const glm::dvec2 at = glm::vec2(sample / 2 % 12, sample / 24) + view.samples[size_t(sample % 2)];
            const glm::dvec3 ray = meshFromEye * glm::dvec4(at / glm::dvec2(6, 5) - 1.0, -1, 0);
            std::map<double, size_t> met;
            for (size_t index = 0; index < mesh.primitiveCount(); ++index) {
                const auto corner = [&](size_t which) { return glm::dvec3(mesh.positions[mesh.vertex(index, which)]); };
                glm::dvec2 weights;
                double distance = 0;
                if (glm::intersectRayTriangle(glm::dvec3(meshFromEye[3]), ray, corner(0), corner(1), corner(2), weights,
                                              distance))
                    met[distance] = index;
            }
            hits += met.empty() ? 0 : 1;
            ASSERT_TRUE(met.empty() || kept.contains(cornersOf(met.begin()->second))) << round << ' ' << sample;
        }
        EXPECT_GT(hits, 80);
        EXPECT_LT(kept.size(), 2 * hits);
    }
}

} // namespace oriel::test
