#include "core/import/import.h"
#include "core/scene/stage/stage.h"
#include "tests/support/sandbox.h"

#include <cstring>

namespace oriel::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

class GltfScenes : public Sandbox {
protected:
    static Json square(const std::string& patch = "{}") { return parseJson(squareGltf(parseJson(patch))); }

    static std::shared_ptr<const Scene> sceneOf(const Json& document) {
        write("a.gltf", jsonText(document));
        return importModel("a.gltf");
    }

    static std::string refusalOf(const Json& document) {
        write("a.gltf", jsonText(document));
        return shell("oriel info a.gltf").error;
    }

    /// Gives all four vertices of the square the same joints and weights.
    static void addJoints(Json& document, int set, const std::vector<uint8_t>& joints,
                          const std::vector<float>& weights) {
        float packed = 0;
        std::memcpy(&packed, joints.data(), sizeof packed);
        const size_t accessor = addFloats(document, std::vector(4, packed), "SCALAR");
        document["accessors"][accessor].update({{"componentType", 5121}, {"type", "VEC4"}});
        std::vector<float> all;
        for (int vertex = 0; vertex < 4; ++vertex)
            all.insert(all.end(), weights.begin(), weights.end());
        const size_t weighted = addFloats(document, all, "VEC4");
        Json& attributes = document["meshes"][0]["primitives"][0]["attributes"];
        attributes["JOINTS_" + std::to_string(set)] = accessor;
        attributes["WEIGHTS_" + std::to_string(set)] = weighted;
    }

    /// With keys at 0 and 1 s.
    static void addPointer(Json& document, const std::string& pointer, const std::vector<float>& values,
                           const std::string& type, const std::string& interpolation = "LINEAR") {
        const size_t input = addFloats(document, {0, 1}, "SCALAR");
        const size_t output = addFloats(document, values, type);
        Json& animation = document["animations"][0];
        Json target = {{"path", "pointer"}};
        target["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
        const size_t sampler = animation["samplers"].size();
        animation["channels"].push_back({{"sampler", sampler}, {"target", target}});
        animation["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
    }

    static Stage at(double time, const std::shared_ptr<const Scene>& scene) {
        Staging staging;
        staging.time = time;
        return Stage({scene}, staging);
    }
};

TEST_F(GltfScenes, AHiddenNodeHidesAllBelowIt) {
    const auto scene = sceneOf(square(R"({"scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0},
        {"mesh": 0, "children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}},
        {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}}],
        "extensionsRequired": ["KHR_node_visibility"]})"));
    EXPECT_EQ(Stage({scene}).instances().size(), 1);
    EXPECT_THAT(scene->warnings, IsEmpty());
}

TEST_F(GltfScenes, VariantsKeepTheOwnMaterialWhereTheyNameNone) {
    Json document = square(R"({"materials": [{}, {}, {}], "extensions": {"KHR_materials_variants":
        {"variants": [{"name": "Moss"}, {"name": "Brick"}, {"name": "Moss"}, {}]}}})");
    Json& mappings = document["meshes"][0]["primitives"][0]["extensions"]["KHR_materials_variants"]["mappings"];
    mappings = parseJson(R"([{"material": 2, "variants": [1, 3]}, {"material": 1, "variants": [2]}])");
    const auto scene = sceneOf(document);
    EXPECT_THAT(scene->variants, ElementsAre("Moss", "Brick", "Moss 2", "Variant 3"));
    EXPECT_THAT(scene->meshes.at(0)->variantMaterials, ElementsAre(0, 2, 1, 2));
    mappings[1]["material"] = 3;
    EXPECT_THAT(refusalOf(document), HasSubstr("material 3, which is not there"));
    mappings[0]["variants"][0] = 4;
    EXPECT_THAT(refusalOf(document), HasSubstr("variant 4, which is not there"));
}

TEST_F(GltfScenes, PointersMoveNodesAndOthersAreNamed) {
    Json document = square();
    addPointer(document, "/nodes/0/translation", {0, 0, 0, 8, 0, 0}, "VEC3");
    addPointer(document, "/nodes/0/scale", {1, 1, 1, 1, 5, 1}, "VEC3");
    const auto scene = sceneOf(document);
    EXPECT_THAT(scene->warnings, IsEmpty());
    EXPECT_EQ(at(0.25, scene).exactBounds().max, glm::dvec3(3, 2, 0));

    addPointer(document, "/materials/0/pbrMetallicRoughness/roughnessFactor", {0, 1}, "SCALAR");
    addPointer(document, "/materials/0/pbrMetallicRoughness/metallicFactor", {0, 1}, "SCALAR");
    EXPECT_THAT(sceneOf(document)->warnings, ElementsAre(HasSubstr("KHR_animation_pointer")));
}

TEST_F(GltfScenes, APointerShowsAndHidesNodes) {
    Json document = square(R"({"scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}]})");
    addPointer(document, "/nodes/0/extensions/KHR_node_visibility/visible", {1, 0}, "SCALAR", "STEP");
    addPointer(document, "/nodes/1/extensions/KHR_node_visibility/visible", {0, 1}, "SCALAR", "STEP");
    const auto scene = sceneOf(document);
    for (const double time : {0.9, 1.0}) {
        EXPECT_EQ(at(time, scene).isVisible({0, 1}), time < 1);
        EXPECT_EQ(at(time, scene).isVisible({0, 2}), time >= 1);
    }
}

TEST_F(GltfScenes, EverySetOfJointsCountsAndBindMatricesAreOptional) {
    Json document = square(R"({"scenes": [{"nodes": [0, 1, 2, 3]}], "skins": [{"joints": [1, 2, 3]}],
        "nodes": [{"mesh": 0, "skin": 0}, {}, {"translation": [8, 0, 0]}, {"translation": [0, 8, 0]}]})");
    addJoints(document, 0, {0, 0, 0, 0}, {0.625F, 0, 0, 0});
    addJoints(document, 1, {0, 1, 0, 0}, {0, 0.25F, 0, 0});
    addJoints(document, 2, {2, 0, 0, 0}, {0.125F, 0, 0, 0});
    const auto scene = sceneOf(document);
    EXPECT_THAT(scene->warnings, IsEmpty());
    EXPECT_EQ(Stage({scene}).exactBounds().min, glm::dvec3(2, 1, 0));
}

TEST_F(GltfScenes, NormalsStaySquareToASkinThatIsStretched) {
    Json document =
        square(R"({"scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [2]}], "nodes": [{"mesh": 0, "skin": 0},
        {"scale": [4, 1, 0.5], "children": [2]}, {"rotation": [0, 0.3826834, 0, 0.9238795]}]})");
    addJoints(document, 0, {0, 0, 0, 0}, {1, 0, 0, 0});
    const Stage stage({sceneOf(document)});
    const Mesh& mesh = *stage.instances().at(0).mesh;
    const auto corner = [&](size_t index) { return mesh.positions[mesh.vertex(0, index)]; };
    const glm::vec3 face = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
    EXPECT_LT(glm::distance(mesh.normals[0], face), 1e-5);
}

TEST_F(GltfScenes, ExtensionsThatChangeThePictureAreNamedOnce) {
    const auto scene = sceneOf(square(R"({"extensionsRequired": ["KHR_materials_iridescence"],
        "extensionsUsed": ["KHR_materials_iridescence", "KHR_xmp_json_ld", "KHR_materials_ior", "ACME_fog"],
        "materials": [{"extensions": {"KHR_materials_iridescence": {"iridescenceFactor": 1}}},
            {"extensions": {"KHR_materials_iridescence": {}, "KHR_materials_anisotropy": {"anisotropyStrength": 1}},
             "extras": {"extensions": {"ACME_note": {}}}}]})"));
    EXPECT_THAT(scene->warnings,
                ElementsAre("the picture leaves out ACME_fog; KHR_materials_anisotropy; KHR_materials_iridescence"));
    EXPECT_THAT(refusalOf(square(R"({"extensionsRequired": ["ACME_packing"]})")),
                AllOf(HasSubstr("ACME_packing"), Not(HasSubstr("valid"))));
}

TEST_F(GltfScenes, WhatTheSpecificationAllowsIsReadWithNoWarning) {
    // Whole numbers with a fraction, a channel with no node, a spot with no angles, and a mesh with no positions.
    Json document = square(R"({"scene": 0.0, "scenes": [{"nodes": [0.0, 1e0]}, {}],
        "nodes": [{"mesh": 0.0}, {"mesh": 1, "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]}},
        "animations": [{"samplers": [{"input": 2, "output": 0}], "channels": [{"sampler": 0, "target": {"path": "scale"}}]}]})");
    addFloats(document, {0, 1, 2, 3}, "SCALAR");
    document["accessors"][0]["count"] = 4.0;
    document["meshes"].push_back(parseJson(R"({"primitives": [{"attributes": {"TEXCOORD_0": 1}}]})"));
    std::string text = jsonText(document);
    text.append(-text.size() % 4, ' ');
    const auto length = uint32_t(text.size());
    write("a.glb",
          "glTF" + bytesOf<uint32_t>({2, length + 32, length}) + "JSON" + text + bytesOf<uint32_t>({4}) + "ACMEdata");
    const auto scene = importModel("a.glb");
    EXPECT_THAT(scene->warnings, IsEmpty());
    EXPECT_EQ(scene->count(Primitive::Triangles), 2);
    EXPECT_FLOAT_EQ(scene->lights.at(0).outerAngle, glm::radians(45.0F));
}

TEST_F(GltfScenes, ASparseAccessorWithNoViewStartsFromZeros) {
    Json document = square();
    const size_t place = addFloats(document, {0}, "SCALAR");
    const size_t value = addFloats(document, {0, 1, 0}, "VEC3");
    document["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = document["accessors"].size();
    document["accessors"].push_back({{"componentType", 5126}, {"count", 4}, {"type", "VEC3"}});
    document["accessors"].back()["sparse"] = {{"count", 1},
                                              {"indices", {{"bufferView", place}, {"componentType", 5125}}},
                                              {"values", {{"bufferView", value}}}};
    const glm::u8vec4 black(0, 0, 0, 255);
    EXPECT_THAT(sceneOf(document)->meshes.at(0)->colours.toVector(),
                ElementsAre(glm::u8vec4(0, 255, 0, 255), black, black, black));
}

TEST_F(GltfScenes, BadNumbersAreRefusedByName) {
    const std::initializer_list<std::tuple<const char*, Json, const char*>> faults = {
        {"/accessors/0/count", 5, "past the end"},    {"/accessors/0/count", -1, "-1 as a length"},
        {"/accessors/0/count", 1e12, "the limit is"}, {"/accessors/0/type", "VEC9", "VEC9"},
        {"/accessors/0/componentType", 5130, "5130"}, {"/bufferViews/0/byteStride", 1e14, "the limit is"},
        {"/meshes/0/primitives/0/mode", 7, "mode 7"}, {"/nodes/0/mesh", 1e30, "not there"},
        {"/nodes", {{"a", 1}}, "not valid glTF"}};
    for (const auto& [pointer, value, cause] : faults) {
        Json document = square();
        document[Json::json_pointer(pointer)] = value;
        EXPECT_THAT(refusalOf(document), HasSubstr(cause)) << pointer;
    }
}

TEST_F(GltfScenes, AnUndecodableKtxTextureLeavesTheModelDrawn) {
    Json document = square(R"({"extensionsRequired": ["KHR_texture_basisu"],
        "images": [{"uri": "data:image/ktx2;base64,q0tUWCAyMLsNChoKAAAAAA=="}, {"uri": "plain.png"}],
        "textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})");
    const auto scene = sceneOf(document);
    EXPECT_EQ(scene->count(Primitive::Triangles), 2);
    EXPECT_THAT(scene->warnings, ElementsAre(HasSubstr("KTX2")));

    QImage plain(1, 1, QImage::Format_RGB32);
    plain.fill(Qt::green);
    plain.save("plain.png");
    document["textures"][0]["source"] = 1;
    EXPECT_THAT(sceneOf(document)->warnings, IsEmpty());
    EXPECT_EQ(sceneOf(document)->images.size(), 1);
}

TEST_F(GltfScenes, FiltersAndExtrasAreReadAndWrittenBack) {
    QImage plain(1, 1, QImage::Format_RGB32);
    plain.fill(Qt::green);
    plain.save("a.png");
    const auto read = sceneOf(square(R"({"images": [{"uri": "a.png"}],
        "samplers": [{"minFilter": 9728}, {"minFilter": 9729}, {"minFilter": 9985}],
        "textures": [{"source": 0, "sampler": 0}, {"source": 0, "sampler": 1}, {"source": 0, "sampler": 2}],
        "materials": [{"normalTexture": {"index": 0}, "occlusionTexture": {"index": 1}, "emissiveTexture": {"index": 2}}],
        "nodes": [{"mesh": 0, "extras": {"maker": "Åsa", "fire": {"minutes": 30, "tested": true}, "size": [1, 2.5]}}]})"));
    succeed("oriel save a.gltf -o b.glb");
    for (const auto& scene : {read, importModel("b.glb")}) {
        const Material& material = scene->materials.at(0);
        EXPECT_EQ(material.texture(TextureSlot::Normal).minification, Minification::Nearest);
        EXPECT_EQ(material.texture(TextureSlot::Occlusion).minification, Minification::Linear);
        EXPECT_EQ(material.texture(TextureSlot::Emission).minification, Minification::Mipmaps);
        Texts lines;
        for (const Property& property : scene->nodes.at(1).properties)
            lines.push_back(property.name + "=" + property.value);
        EXPECT_THAT(lines, ElementsAre("maker=Åsa", "fire.minutes=30", "fire.tested=true", "size=[1,2.5]"));
    }
}

TEST_F(GltfScenes, ACamerasAngleIsVerticalInAnyPicture) {
    // Both lenses span 4 in height where the unit square is.
    for (const std::string lens : {R"("type": "perspective", "perspective": {"yfov": 0.927295, "znear": 0.1})",
                                   R"("type": "perspective", "perspective": {"yfov": 0.927295, "aspectRatio": 0.75})",
                                   R"("type": "orthographic", "orthographic": {"xmag": 3, "ymag": 2})"}) {
        write("a.gltf", jsonText(square(R"({"scenes": [{"nodes": [0, 1]}], "cameras": [{)" + lens + R"(}],
            "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0.5, 0.5, 4]}]})")));
        for (const std::string size : {"40x80", "120x80"})
            EXPECT_EQ(boundsOf(render("a.gltf --camera 0 --shading unlit --size " + size), qRgb(255, 0, 0)).size(),
                      QSize(20, 20))
                << lens << size;
    }
    EXPECT_EQ(boundsOf(render("a.gltf --camera 0 --extent 10 --shading unlit --size 40x80"), qRgb(255, 0, 0)).size(),
              QSize(4, 4));
}

} // namespace oriel::test
