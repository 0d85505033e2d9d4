#include "core/import/viewing/glimpse.h"

#include "core/scene/stage/posed_scene.h"

#include <random>

namespace oriel {
namespace {

constexpr size_t pointsOfGlimpse = 150'000;

class GlimpseMaker {
public:
    explicit GlimpseMaker(size_t vertices) : m_run(vertices / pointsOfGlimpse + 1) {}

    void add(std::span<const glm::vec3> positions, std::span<const glm::u8vec4> colours, const glm::dmat4& place) {
        const bool hasColours = colours.size() == positions.size();
        m_hasColours = m_hasColours || hasColours;
        // One at random from each run, as a regular stride would draw stripes.
        for (size_t first = 0; first + m_run <= positions.size(); first += m_run) {
            const size_t vertex = first + m_random() % m_run;
            const glm::dvec3 position = transformed(place, glm::dvec3(positions[vertex]));
            if (!(glm::length(position) < 1e15))
                continue;
            if (m_positions.empty())
                m_origin = position;
            m_positions.emplace_back(position - m_origin);
            m_colours.push_back(hasColours ? colours[vertex] : glm::u8vec4(200, 200, 200, 255));
        }
    }

    Scene take(UpAxis upAxis) {
        Scene scene{.nodes = {{}}, .materials = {{}}, .upAxis = upAxis};
        if (m_positions.empty())
            return scene;
        Mesh mesh{.primitive = Primitive::Points, .origin = m_origin, .positions = std::move(m_positions)};
        if (m_hasColours) {
            mesh.colours = std::move(m_colours);
            scene.materials[0].baseColour = glm::vec4(1);
        }
        mesh.buildRuns();
        scene.meshes = {std::make_shared<const Mesh>(std::move(mesh))};
        scene.nodes[0].meshes = {0};
        return scene;
    }

private:
    size_t m_run;
    std::minstd_rand m_random{1};
    glm::dvec3 m_origin{0};
    std::vector<glm::vec3> m_positions;
    std::vector<glm::u8vec4> m_colours;
    bool m_hasColours = false;
};

} // namespace

Scene glimpseOf(const Scene& scene) {
    size_t vertices = 0;
    for (const Node& node : scene.nodes)
        for (const uint32_t mesh : node.meshes)
            vertices += scene.meshes[mesh]->positions.size();
    GlimpseMaker maker(vertices);
    const PosedScene posed(scene, nullptr, 0);
    for (size_t node = 0; node < scene.nodes.size(); ++node)
        for (const uint32_t index : scene.nodes[node].meshes) {
            const Mesh& mesh = *scene.meshes[index];
            maker.add(mesh.positions, mesh.colours, glm::translate(posed.worldFromNode()[node], mesh.origin));
        }
    return maker.take(scene.upAxis);
}

Scene glimpseOf(std::span<const glm::vec3> positions, std::span<const glm::u8vec4> colours, UpAxis upAxis) {
    GlimpseMaker maker(positions.size());
    maker.add(positions, colours, glm::dmat4(1));
    return maker.take(upAxis);
}

} // namespace oriel
