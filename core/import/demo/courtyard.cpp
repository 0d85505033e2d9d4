#include "core/base/colour.h"
#include "core/import/demo/shapes.h"
#include "core/import/scene_builder.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

using namespace demo;

// Metres. The arcade is a square of five bays a side, with a roofed walk behind it.
constexpr float bay = 2.8F;
constexpr float arcade = 2.5F * bay;
constexpr float wall = arcade + 2.8F;
constexpr float springLine = 2.9F;
constexpr float eaves = 5.2F;

MeshData column() {
    MeshData mesh = block({-.34, 0, -.34}, {.34, .16, .34});
    add(mesh,
        turned(
            {{.26, .16}, {.31, .19}, {.32, .23}, {.3, .27}, {.25, .29}, {.25, .32}, {.275, .35}, {.25, .39}, {0, .39}},
            24));
    add(mesh, turned({{.225, .39}, {.22, 1.1}, {.18, 2.5}}, 48, 16));
    add(mesh, turned({{0, 2.5}, {.21, 2.5}, {.21, 2.55}, {.185, 2.56}, {.2, 2.63}, {.26, 2.71}, {.31, 2.75}}, 24));
    add(mesh, block({-.33, 2.75, -.33}, {.33, springLine, .33}));
    return mesh;
}

MeshData archWall() {
    constexpr float radius = bay / 2 - 0.25F;
    std::vector<glm::vec2> lower = arc({0, springLine}, glm::vec2(radius), 180, 0, 20);
    lower.insert(lower.begin(), {-bay / 2, springLine});
    lower.emplace_back(bay / 2, springLine);
    std::vector<glm::vec2> upper = lower;
    for (glm::vec2& point : upper)
        point.y = eaves;
    return band(lower, upper, 0.5F);
}

MeshData archRing(float radius, float height, float depth) {
    return band(arc({0, height}, glm::vec2(radius), 180, 0, 20),
                arc({0, height}, glm::vec2(radius + 0.17F), 180, 0, 20), depth);
}

MeshData door() {
    std::vector<glm::vec2> top = arc({0, 2.1}, glm::vec2(0.75F), 180, 0, 16);
    std::vector<glm::vec2> bottom = top;
    for (glm::vec2& point : bottom)
        point.y = 0;
    return band(bottom, top, 0.08F);
}

/// Octagonal tiles with small dark squares between them, each tile a little different.
Image paving() {
    constexpr int side = 512;
    constexpr int tiles = 4;
    std::vector<glm::u8vec4> pixels;
    for (int index = 0; index < side * side; ++index) {
        const glm::vec2 place = (glm::vec2(index % side, index / side) + 0.5F) * float(tiles) / float(side);
        const glm::vec2 within = glm::abs(glm::fract(place) - 0.5F);
        const float corner = within.x + within.y - 0.8F;
        const float joint =
            std::min(0.5F - std::max(within.x, within.y) + std::max(corner, 0.0F) * 9, std::abs(corner) * 0.7F);
        const float shade = 0.93F + 0.07F * std::sin(glm::dot(glm::floor(place), glm::vec2(12.9F, 78.2F)));
        const glm::vec3 tile =
            glm::mix(glm::vec3(216, 203, 182) * shade, glm::vec3(84, 98, 112), glm::smoothstep(-0.01F, 0.01F, corner));
        pixels.emplace_back(glm::mix(glm::vec3(150, 140, 126), tile, glm::smoothstep(0.004F, 0.016F, joint)), 255);
    }
    return {glm::ivec2(side), std::move(pixels)};
}

class Courtyard {
public:
    Scene build() {
        addFloor();
        const std::array<std::pair<const char*, const char*>, 4> sides = {
            {{"North", "#b4533c"}, {"West", "#2f7f86"}, {"South", "#d39a35"}, {"East", "#50609f"}}};
        for (size_t side = 0; side < sides.size(); ++side)
            addSide(sides[side].first, paint(std::string(sides[side].first) + " paint", sides[side].second),
                    90 * float(side));
        addFountain();
        addOrnaments();
        const glm::dmat4 worldFromCamera =
            glm::inverse(glm::lookAt(glm::dvec3(1.7, 1.6, 3.9), {-0.7, 1.95, -2}, {0, 1, 0}));
        m_builder.scene.cameras.push_back(
            {"Entrance", m_builder.addNode("Entrance", 0, worldFromCamera), glm::dmat4(1), 58});
        m_builder.scene.isOpenAir = true;
        m_builder.scene.statesUnits = true;
        return m_builder.finish();
    }

private:
    uint32_t paint(const std::string& name, std::string_view colour, float roughness = 0.85F, float metalness = 0) {
        return m_builder.addMaterial({.baseColour = {Colour::parse(colour).value_or(Colour()).linear(), 1},
                                      .metalness = metalness,
                                      .roughness = roughness,
                                      .doubleSided = false,
                                      .name = name});
    }

    uint32_t shape(MeshData mesh, uint32_t material) {
        mesh.material = material;
        return m_builder.addMesh(std::move(mesh));
    }

    uint32_t place(const std::string& name, uint32_t parent, const glm::mat4& where, std::vector<uint32_t> meshes) {
        const uint32_t node = m_builder.addNode(name, parent, where);
        m_builder.scene.nodes[node].meshes = std::move(meshes);
        return node;
    }

    void addFloor() {
        MeshData floor = block({-wall - .3, -.3, -wall - .3}, {wall + .3, 0, wall + .3});
        for (const glm::vec3 position : floor.positions)
            floor.uvs[0].push_back(glm::vec2(position.x, position.z) / bay);
        const uint32_t tiles = paint("Paving", "#ffffff", 0.6F);
        m_builder.scene.materials[tiles].texture(TextureSlot::BaseColour).image = m_builder.addImage(paving());
        place("Floor", 0, at({}), {shape(floor, tiles)});
    }

    void addSide(const std::string& name, uint32_t wallPaint, float yaw) {
        const uint32_t side = place(name, 0, at({}, yaw), {});
        for (int index = -2; index <= 2; ++index) {
            const float x = bay * float(index);
            place("Column", side, at({x - bay / 2, 0, -arcade}), {m_column});
            place("Arch", side, at({x, 0, -arcade}), m_arch);
            if (index % 2 == 0)
                place("Door", side, at({x, 0, -wall}), m_door);
            else
                place("Lantern", side, at({x, 2.6, -arcade}), m_lantern);
        }
        place("Wall", side, at({}), {shape(block({-wall - .3, 0, -wall - .3}, {wall, eaves, -wall}), wallPaint)});
        MeshData trim = block({-wall, 4.5, -wall}, {arcade + .25, 4.6, -arcade - .25});
        add(trim, block({-arcade - .42, eaves, -arcade - .42}, {arcade - .42, eaves + .16, -arcade + .42}));
        add(trim, block({-wall, 0, -wall}, {wall - .03, .35, -wall + .03}));
        place("Ceiling", side, at({}), {shape(trim, m_stone)});
        // The roof's ends are mitred to meet its neighbours.
        MeshData roof = block({-1, eaves + .16, -wall - .5}, {1, eaves + .26, -arcade + .6});
        for (glm::vec3& corner : roof.positions)
            corner = {-corner.x * corner.z, corner.y - 0.3F * (corner.z + arcade - 0.6F), corner.z};
        add(roof, block({-wall - .3, eaves, -wall - .3}, {wall, eaves + 1.25, -wall}));
        place("Roof", side, at({}), {shape(roof, m_terracotta)});

        std::string capitals = name;
        std::ranges::transform(capitals, capitals.begin(), [](char letter) { return char(letter & ~0x20); });
        place("Lettering", side, glm::scale(at({0, 4.48, -arcade + .27}), glm::vec3(0.48F)),
              {shape(lettering(capitals, 0.12F), m_iron)});
        place("Cypress", side, at({-arcade + 1.5, 0, -arcade + 1.5}), m_cypress);
    }

    void addFountain() {
        const uint32_t fountain =
            place("Fountain", 0, at({0, 0, -1.2}),
                  {shape(turned({{1.75, 0},
                                 {1.75, .1},
                                 {1.6, .1},
                                 {1.6, .38},
                                 {1.68, .42},
                                 {1.68, .5},
                                 {1.4, .5},
                                 {1.4, .1},
                                 {.42, .1},
                                 {.42, .45},
                                 {.26, .55},
                                 {.17, .8},
                                 {.2, 1},
                                 {.36, 1.12},
                                 {.36, 1.17},
                                 {0, 1.17}},
                                64),
                         m_stone),
                   shape(turned({{1.4, .36}, {.42, .36}}, 64), paint("Water", "#1c7f93", 0.08F))});
        m_builder.scene
            .nodes[place("Chrome ball", fountain, at({0, 1.76, 0}),
                         {shape(ball(0.6F, 64), paint("Chrome", "#f4f4f4", 0.05F, 1))})]
            .finish = Finish::Mirror;
    }

    void addOrnaments() {
        MeshData plinth = block({-.3, 0, -.3}, {.3, .12, .3});
        add(plinth, block({-.22, .12, -.22}, {.22, .92, .22}));
        add(plinth, block({-.28, .92, -.28}, {.28, 1, .28}));
        const uint32_t stand = shape(plinth, m_stone);
        const uint32_t glass = place("Glass ball", place("Plinth", 0, at({2.3, 0, -0.4}), {stand}), at({0, 1.3, 0}),
                                     {shape(ball(0.3F, 48), paint("Crystal", "#f2fbff", 0.05F))});
        m_builder.scene.nodes[glass].finish = Finish::Glass;

        MeshData rings = turned({{.14, -.42}, {.03, -.38}, {.02, -.33}}, 16);
        add(rings, ball(0.07F, 16));
        for (int ring = 0; ring < 3; ++ring) {
            const glm::vec2 radius(0.32F - 0.035F * float(ring));
            add(rings, band(arc({0, 0}, radius, 360, 0, 40), arc({0, 0}, radius + 0.025F, 360, 0, 40), 0.04F),
                glm::rotate(at({}, 60 * float(ring)), 0.55F * float(ring), {1, 0, 0}));
        }
        place("Armillary", place("Plinth", 0, at({-3.1, 0, 2.7}), {stand}), at({0, 1.42, 0}), {shape(rings, m_gold)});

        const uint32_t sign =
            place("Sign", 0, at({-4.6, 0, -1.6}, 62), {shape(block({-1.5, 0, -.25}, {1.5, .42, .25}), m_stone)});
        place("Name", sign, glm::scale(at({0, .45, 0}), glm::vec3(0.52F)), {shape(lettering("ORIEL", 0.25F), m_gold)});
    }

    std::vector<uint32_t> lantern() {
        MeshData frame = turned({{.008, .2}, {.008, 1.46}}, 6);
        add(frame, turned({{0, .12}, {.17, .12}, {.03, .26}, {0, .26}}, 6));
        add(frame, turned({{0, -.26}, {.1, -.2}, {0, -.2}}, 6));
        const uint32_t glow = paint("Lamp", "#ffd9a0");
        m_builder.scene.materials[glow].emission = {1, 0.62F, 0.25F};
        return {shape(frame, m_iron), shape(turned({{.09, -.2}, {.14, .12}}, 6), glow)};
    }

    std::vector<uint32_t> cypress() {
        std::vector<glm::vec2> crown;
        for (int step = 0; step <= 24; ++step) {
            const float share = float(step) / 24;
            crown.emplace_back(1.15F * std::sqrt(share) * (1 - share), 0.62F + 2.9F * share);
        }
        return {shape(turned({{.27, 0}, {.4, .55}, {.45, .56}, {.45, .66}, {.37, .66}, {.37, .6}, {0, .6}}, 24),
                      m_terracotta),
                shape(turned(crown, 28, 7), paint("Leaves", "#3f6b3a"))};
    }

    SceneBuilder m_builder{"Courtyard", {}};
    uint32_t m_stone = paint("Stone", "#e8e0d0", 0.7F);
    uint32_t m_terracotta = paint("Terracotta", "#b5623f");
    uint32_t m_iron = paint("Iron", "#33363d", 0.5F);
    uint32_t m_gold = paint("Gold", "#f0c060", 0.3F, 1);
    uint32_t m_column = shape(column(), m_stone);
    std::vector<uint32_t> m_arch = {shape(archWall(), paint("Plaster", "#e6cfa8")),
                                    shape(archRing(bay / 2 - 0.27F, springLine, 0.56F), m_stone)};
    std::vector<uint32_t> m_door = {shape(door(), paint("Wood", "#4a3226", 0.55F)),
                                    shape(archRing(0.75F, 2.1F, 0.16F), m_stone)};
    std::vector<uint32_t> m_lantern = lantern();
    std::vector<uint32_t> m_cypress = cypress();
};

} // namespace

std::shared_ptr<const Scene> demoScene() {
    return std::make_shared<const Scene>(Courtyard().build());
}

} // namespace oriel
