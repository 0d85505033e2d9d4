#include "tests/support/fbx_text.h"

#include <QByteArray>

#include <cmath>

namespace oriel::test {

class FbxMaterials : public FbxSandbox {
protected:
    static constexpr auto property = FbxText::property;
    static constexpr auto array = FbxText::array;

    static glm::u8vec4 texel(const Scene& scene, TextureSlot slot, size_t x = 0) {
        return scene.images.at(size_t(materialOf(scene).texture(slot).image))->pixels[x];
    }
};

TEST_F(FbxMaterials, ClassicColoursAreAsOnAScreenButBlendersAreLinear) {
    fbx.addPaintedSquare(property("DiffuseColor", "1,1,1") + property("DiffuseFactor", "0.5") +
                         property("TransparentColor", "1,1,1") + property("TransparencyFactor", "0.25") +
                         property("Shininess", "49") + property("ReflectionFactor", "1"));
    const Material classic = materialOf(*imported(fbx.text()));
    EXPECT_EQ(classic.name, "Paint");
    EXPECT_NEAR(classic.baseColour.g, std::pow(0.555 / 1.055, 2.4), 1e-5);
    EXPECT_EQ(classic.baseColour.a, 0.75);
    EXPECT_EQ(classic.metalness, 0);

    fbx.creator = "Blender (stable FBX IO) - 3.4.1 - 4.37.1";
    const Material principled = materialOf(*imported(fbx.text()));
    EXPECT_EQ(principled.baseColour.g, 0.5);
    EXPECT_EQ(principled.metalness, 1);
    EXPECT_NEAR(principled.roughness, 0.3, 1e-6);
}

TEST_F(FbxMaterials, ATransparencyFactorWithNoColour) {
    for (const auto& [factor, opacity] : {std::pair("1", 1.0F), {"0.25", 0.75F}}) {
        fbx = {};
        fbx.addPaintedSquare(property("TransparencyFactor", factor));
        EXPECT_EQ(materialOf(*imported(fbx.text())).baseColour.a, opacity);
    }
}

TEST_F(FbxMaterials, PhysicalShadersOfMayaAndMax) {
    struct Names {
        std::string prefix, colour, metalness, roughness, colourMap, roughnessMap;
    };
    writePicture("colour.png", {qRgb(10, 200, 30)});
    writePicture("rough.png", {qRgb(77, 77, 77)});
    for (const Names& names : std::vector<Names>{
             {"Maya|", "baseColor", "metalness", "specularRoughness", "baseColor", "specularRoughness"},
             {"Maya|", "baseColor", "baseMetalness", "specularRoughness", "baseColor", "specularRoughness"},
             {"Maya|", "base_color", "metallic", "roughness", "TEX_color_map", "TEX_roughness_map"},
             {"3dsMax|Parameters|", "base_color", "metalness", "roughness", "base_color_map", "roughness_map"},
             {"3dsMax|Parameters|", "base_color", "base_metalness", "specular_roughness", "base_color_map",
              "specular_roughness_map"},
             {"3dsMax|main|", "basecolor", "metalness", "roughness", "base_color_map", "roughness_map"},
             {"3dsMax|main|", "baseColor", "metalness", "roughness", "baseColorMap", "roughnessMap"}}) {
        SCOPED_TRACE(names.prefix + names.roughnessMap);
        fbx = {};
        const int material = fbx.addPaintedSquare(
            property("DiffuseColor", "1,0,0") + property(names.prefix + names.colour, "0,0.5,0") +
            property(names.prefix + names.metalness, "0.75") + property(names.prefix + names.roughness, "0.25"));
        const Material plain = materialOf(*imported(fbx.text()));
        EXPECT_EQ(plain.baseColour, glm::vec4(0, 0.5, 0, 1));
        EXPECT_EQ(plain.metalness, 0.75);
        EXPECT_EQ(plain.roughness, 0.25);

        fbx.addTexture("colour.png", material, names.prefix + names.colourMap);
        fbx.addTexture("rough.png", material, names.prefix + names.roughnessMap);
        const auto mapped = imported(fbx.text());
        EXPECT_EQ(materialOf(*mapped).baseColour, glm::vec4(1));
        EXPECT_EQ(materialOf(*mapped).metalness, 0.75);
        EXPECT_EQ(materialOf(*mapped).roughness, 1);
        EXPECT_EQ(texel(*mapped, TextureSlot::BaseColour), glm::u8vec4(10, 200, 30, 255));
        EXPECT_EQ(texel(*mapped, TextureSlot::MetalRoughness), glm::u8vec4(255, 77, 255, 255));
        EXPECT_THAT(mapped->warnings, testing::IsEmpty());
    }
}

TEST_F(FbxMaterials, WeightsAndSwitchesOfPhysicalShaders) {
    const auto parameter = [](const std::string& name, const std::string& value) {
        return property("3dsMax|Parameters|" + name, value);
    };
    const int source = fbx.addPaintedSquare(
        parameter("base_color", "0,1,0,1") + parameter("base_weight", "0.5") + parameter("base_color_map_on", "0") +
        parameter("roughness", "0.75") + parameter("roughness_inv", "1") + parameter("emission", "0.5") +
        parameter("emit_color", "0,0,1,1") + parameter("coating", "1") + parameter("transparency", "0.25"));
    fbx.addTexture("absent.png", source, "3dsMax|Parameters|base_color_map");
    const auto scene = imported(fbx.text());
    const Material& material = materialOf(*scene);
    EXPECT_EQ(material.baseColour, glm::vec4(0, 0.5, 0, 1));
    EXPECT_EQ(material.roughness, 0.25);
    EXPECT_EQ(material.emission, glm::vec3(0, 0, 0.5));
    EXPECT_EQ(material.clearcoat, 1);
    EXPECT_EQ(material.transmission, 0.25);
    EXPECT_THAT(scene->warnings, testing::IsEmpty());
}

TEST_F(FbxMaterials, AnOpacityMapCutsByItsAlphaOrItsGrey) {
    fbx.addTexture("cut.png", fbx.addPaintedSquare(property("Opacity", "0")), "TransparentColor");
    for (const QRgb hole : {qRgba(255, 255, 255, 0), qRgb(0, 0, 0)}) {
        writePicture("cut.png", {hole, qRgb(255, 255, 255)});
        const auto scene = imported(fbx.text());
        EXPECT_NE(materialOf(*scene).alphaMode, AlphaMode::Opaque);
        EXPECT_EQ(materialOf(*scene).baseColour.a, 1);
        EXPECT_EQ(texel(*scene, TextureSlot::BaseColour, 0).a, 0);
        EXPECT_EQ(texel(*scene, TextureSlot::BaseColour, 1).a, 255);
    }
}

TEST_F(FbxMaterials, TheColourMapAsOpacityMapCountsOnlyByItsAlpha) {
    const int material = fbx.addPaintedSquare("");
    fbx.addTexture("a.png", material, "DiffuseColor");
    fbx.addTexture("a.png", material, "TransparencyFactor");
    for (const auto& [alpha, mode] : {std::pair(255, AlphaMode::Opaque), {200, AlphaMode::Blend}}) {
        writePicture("a.png", {qRgba(0, 0, 0, alpha)});
        EXPECT_EQ(materialOf(*imported(fbx.text())).alphaMode, mode);
    }
}

TEST_F(FbxMaterials, AnEmbeddedPictureInPiecesUnderALayeredTexture) {
    writePicture("a.png", {qRgb(1, 2, 3)});
    const std::string encoded = QByteArray::fromStdString(read("a.png")).toBase64().toStdString();
    fbx.add("Video", "Only", "Clip", "",
            "RelativeFilename: \"gone.png\"\nContent: ,\n\"" + encoded.substr(0, 16) + "\",\n\"" + encoded.substr(16) +
                "\"\n");
    fbx.addTexture("gone.png", fbx.connect(fbx.add("LayeredTexture", "", ""), fbx.addPaintedSquare(""), "DiffuseColor"),
                   "");
    EXPECT_EQ(texel(*imported(fbx.text()), TextureSlot::BaseColour), glm::u8vec4(1, 2, 3, 255));
}

TEST_F(FbxMaterials, ATextureChoosesItsUvSetAndMovesIt) {
    writePicture("a.png", {qRgb(0, 0, 0)});
    const int model = fbx.addModel("Wall");
    fbx.addSquare(model, FbxText::element("UV", "AllSame", "Name: \"decal\"\n" + array("UV", "0.25,0.5")));
    fbx.addTexture("a.png", fbx.connect(fbx.add("Material", "Paint", ""), model), "DiffuseColor",
                   property("UVSet", "\"decal\"") + property("Scaling", "2,3,1") + property("Rotation", "0,0,90") +
                       property("Translation", "0.1,0.2,0") + property("WrapModeU", "1"));
    const auto scene = imported(fbx.text());
    const TextureUse& use = materialOf(*scene).texture(TextureSlot::BaseColour);
    const glm::vec2 at = use.transform * glm::vec3(scene->meshes.at(0)->uvs.at(size_t(use.uvSet))[0], 1);
    EXPECT_TRUE(isNear({at, 0}, {0.1 - 1.5, 1 - (0.2 + 0.5), 0}));
    EXPECT_EQ(use.wrapU, Wrap::Clamp);
    EXPECT_EQ(use.wrapV, Wrap::Repeat);
}

TEST_F(FbxMaterials, PolygonsChooseAmongTheirModelsMaterials) {
    const int model = fbx.addModel("Wall");
    fbx.connect(fbx.add("Geometry", "", "Mesh", "",
                        array("Vertices", "0,0,0,1,0,0,1,1,0,0,1,0") + array("PolygonVertexIndex", "0,1,2,-4,0,1,-3") +
                            FbxText::element("Material", "ByPolygon", array("Materials", "1,0"))),
                model);
    for (const char* name : {"First", "Second"})
        fbx.connect(fbx.add("Material", name, ""), model);
    const auto scene = imported(fbx.text());
    ASSERT_EQ(scene->meshes.size(), 2);
    for (const auto& mesh : scene->meshes)
        EXPECT_EQ(scene->materials[mesh->material].name, mesh->primitiveCount() == 2 ? "Second" : "First");
}

} // namespace oriel::test
