#include "core/base/colour.h"
#include "core/base/text.h"
#include "tests/support/sandbox.h"

#include <glm/gtc/constants.hpp>

namespace oriel::test {

/// In even white light, a surface that faces the eye is as bright as the share of light that it gives back.
class GltfMaterials : public Sandbox {
protected:
    /// The unit square in that material, before a wall of the second. Texture 0 has two texels, side by side.
    static void writeModel(const std::string& material, const std::string& wall = "") {
        Json document = parseJson(squareGltf(parseJson(R"({"images": [{"uri": "halves.png"}],
            "samplers": [{"magFilter": 9728}], "textures": [{"source": 0, "sampler": 0}]})")));
        document["materials"][0] = parseJson(material);
        if (!wall.empty()) {
            document["materials"].push_back(parseJson(wall));
            document["meshes"].push_back(Json(document["meshes"][0]));
            document["meshes"][1]["primitives"][0]["material"] = 1;
            document["nodes"].push_back({{"mesh", 1}, {"translation", {0, 0, -1}}});
            document["scenes"][0]["nodes"].push_back(1);
        }
        write("a.gltf", jsonText(document));
    }

    static void writeHalves(QRgb left, QRgb right) {
        QImage halves(2, 1, QImage::Format_ARGB32);
        halves.setPixel(0, 0, left);
        halves.setPixel(1, 0, right);
        halves.save("halves.png");
    }

    /// A non-metal, with extensions named by their endings.
    static std::string plastic(const std::string& colour, const std::string& extensions) {
        Json material =
            parseJson(R"({"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0, "baseColorFactor": [)" +
                      colour + ", 1]}}");
        const Json named = parseJson("{" + extensions + "}");
        for (const auto& extension : named.items())
            material["extensions"]["KHR_materials_" + extension.key()] = extension.value();
        return jsonText(material);
    }

    static QImage drawn(const std::string& flags = "", const std::string& file = "a.gltf") {
        return render(file +
                      " --projection orthographic --view front --extent 1 --size 16x16 --environment white "
                      "--tone-mapping off --occlusion off --samples 1 " +
                      flags);
    }

    static glm::vec3 lightAt(const QImage& picture, int x) {
        const QRgb pixel = picture.pixel(x, 8);
        return linearFromSrgb(glm::vec3(qRed(pixel), qGreen(pixel), qBlue(pixel)) / 255.0F);
    }

    /// Also after the model has been saved as GLB.
    static void expectHalves(glm::vec3 left, glm::vec3 right, const std::string& flags = "") {
        succeed("oriel save a.gltf -o b.glb");
        for (const char* file : {"a.gltf", "b.glb"}) {
            const QImage picture = drawn(flags, file);
            for (int channel = 0; channel < 3; ++channel) {
                EXPECT_NEAR(lightAt(picture, 4)[channel], left[channel], 0.012) << file << " left " << channel;
                EXPECT_NEAR(lightAt(picture, 12)[channel], right[channel], 0.012) << file << " right " << channel;
            }
        }
    }

    static std::string glowing(const std::string& colour) { return plastic(colour, R"("unlit": {})"); }
};

TEST_F(GltfMaterials, SpecularGlossinessReflectsItsColourAndScattersTheRest) {
    const glm::vec3 gold(1, 0.77, 0.2);
    writeModel(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.77, 0.2], "glossinessFactor": 0.6}}})");
    expectHalves(gold, gold);

    writeHalves(qRgb(255, 227, 124), qRgb(188, 0, 0));
    writeModel(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0, 0, 0.8, 1], "specularGlossinessTexture": {"index": 0}}}})");
    expectHalves(gold, {0.5, 0, 0.5 * 0.8});

    writeModel(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0, 0, 0, 1], "specularGlossinessTexture": {"index": 0}}}})");
    expectHalves(gold, {0.5, 0, 0});
}

TEST_F(GltfMaterials, GlossinessIsInAlphaTimesItsFactor) {
    const auto sunlit = [](const char* file) { return drawn("--sun --sun-angles 0,30 --exposure -1", file); };
    writeHalves(qRgba(255, 255, 255, 255), qRgba(255, 255, 255, 102));
    std::vector<glm::vec3> metals;
    for (const std::string roughness : {"0.1", "0.64"}) {
        writeModel(R"({"pbrMetallicRoughness": {"roughnessFactor": )" + roughness + "}}");
        metals.push_back(lightAt(sunlit("a.gltf"), 8));
    }
    EXPECT_GT(glm::distance(metals[0], metals[1]), 0.1);
    writeModel(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"glossinessFactor": 0.9, "specularGlossinessTexture": {"index": 0}}}})");
    succeed("oriel save a.gltf -o b.glb");
    for (const char* file : {"a.gltf", "b.glb"}) {
        const QImage picture = sunlit(file);
        EXPECT_LT(glm::distance(lightAt(picture, 4), metals[0]), 0.02) << file;
        EXPECT_LT(glm::distance(lightAt(picture, 12), metals[1]), 0.02) << file;
    }
}

TEST_F(GltfMaterials, TexturesOfExtensionsTakeTransforms) {
    writeHalves(qRgb(255, 0, 0), qRgb(0, 255, 0));
    writeModel(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture":
        {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}}}}}})");
    expectHalves({0, 1, 0}, {1, 0, 0}, "--shading unlit");
}

TEST_F(GltfMaterials, IndexAndSpecularSetWhatANonMetalReflects) {
    writeHalves(qRgba(255, 255, 0, 255), qRgba(255, 255, 255, 0));
    // Fresnel gives (2 / 4)² at an index of 3.
    writeModel(
        plastic("0, 0, 0", R"("ior": {"ior": 3}, "specular": {"specularFactor": 0.8, "specularTexture": {"index": 0},
        "specularColorFactor": [2, 1, 1], "specularColorTexture": {"index": 0}})"));
    expectHalves({0.4, 0.2, 0}, {0, 0, 0});
}

TEST_F(GltfMaterials, TransmissionFollowsItsTextureLitAndUnlit) {
    writeHalves(qRgb(0, 255, 255), qRgb(255, 0, 0));
    writeModel(
        plastic("1, 0.5, 1", R"("transmission": {"transmissionFactor": 1, "transmissionTexture": {"index": 0}})"),
        glowing("1, 1, 0"));
    expectHalves({1, 0.52, 1}, {1, 0.52, 0.04});
    expectHalves({1, 0.5, 1}, {1, 0.5, 0}, "--shading unlit");
}

TEST_F(GltfMaterials, AVolumeAbsorbsByBeersLawAtItsNodesScale) {
    writeHalves(qRgb(0, 255, 0), qRgb(255, 128, 255));
    writeModel(plastic("1, 1, 1",
                       R"("ior": {"ior": 1}, "transmission": {"transmissionFactor": 1}, "volume": {"thicknessFactor": 3,
        "thicknessTexture": {"index": 0}, "attenuationDistance": 3, "attenuationColor": [0.5, 0.9, 0]})"),
               glowing("1, 1, 1"));
    Json document = parseJson(read("a.gltf"));
    document["nodes"][0].update({{"scale", {2, 2, 2}}, {"translation", {-0.5, -0.5, 0}}});
    write("a.gltf", jsonText(document));
    expectHalves({0.25, 0.81, 0}, {0.5, 0.9, 0});
    expectHalves({0.25, 0.81, 0}, {0.5, 0.9, 0}, "--shading unlit");
}

TEST_F(GltfMaterials, ClearcoatFollowsItsTextures) {
    writeHalves(qRgb(255, 0, 0), qRgb(0, 255, 255));
    const std::string coat = R"("specular": {"specularFactor": 0}, "clearcoat": {"clearcoatFactor": 1, )";
    writeModel(plastic("0, 0, 0", coat + R"("clearcoatTexture": {"index": 0}})"));
    expectHalves(glm::vec3(0.04F), glm::vec3(0));

    // Schlick's reflectance at a cosine of 0.2, which a smooth coat has and a rough one lacks.
    const glm::vec3 slanting(0.04F + 0.96F * std::pow(0.8F, 5.0F));
    writeHalves(qRgb(252, 127, 153), qRgb(128, 128, 255));
    writeModel(plastic("0, 0, 0", coat + R"("clearcoatNormalTexture": {"index": 0}})"));
    expectHalves(slanting, glm::vec3(0.04F));
    writeHalves(qRgb(255, 0, 255), qRgb(0, 255, 0));
    writeModel(
        plastic("0, 0, 0", coat + R"("clearcoatRoughnessFactor": 1, "clearcoatRoughnessTexture": {"index": 0}})"));
    const QImage aslant = render("a.gltf --projection orthographic --angles 0,78.463,0 --extent 0.2 --size 16x16 "
                                 "--environment white --tone-mapping off --occlusion off");
    EXPECT_NEAR(lightAt(aslant, 4).r, slanting.r, 0.012);
    EXPECT_LT(lightAt(aslant, 12).r, 0.1);
}

TEST_F(GltfMaterials, SheenGivesBackTheIntegralOfItsLobe) {
    // Seen head-on, the half-way direction has half the light's angle, and the visibility is 1/4.
    constexpr double sharpness = 1 / (0.9 * 0.9);
    constexpr int steps = 1000;
    const double step = glm::half_pi<double>() / steps;
    double share = 0;
    for (int index = 0; index < steps; ++index) {
        const double angle = (index + 0.5) * step;
        share +=
            (2 + sharpness) * std::pow(std::sin(angle / 2), sharpness) / 4 * std::cos(angle) * std::sin(angle) * step;
    }
    writeHalves(qRgba(255, 255, 255, 255), qRgba(255, 255, 255, 0));
    const std::string sheen = R"("specular": {"specularFactor": 0},
        "sheen": {"sheenColorFactor": [1, 0, 1], "sheenRoughnessFactor": 0.9, )";
    writeModel(plastic("0, 0, 0", sheen + R"("sheenRoughnessTexture": {"index": 0}})"));
    expectHalves({share, 0, share}, {0, 0, 0});
    writeHalves(qRgb(255, 255, 0), qRgb(0, 0, 0));
    writeModel(plastic("0, 0.5, 0", sheen + R"("sheenColorTexture": {"index": 0}})"));
    expectHalves({share, 0.5 * (1 - share), 0}, {0, 0.5, 0});
}

TEST_F(GltfMaterials, EmissiveStrengthGoesPastWhite) {
    Json material = parseJson(
        plastic("0, 0, 0", R"("specular": {"specularFactor": 0}, "emissive_strength": {"emissiveStrength": 6})"));
    material["emissiveFactor"] = {1, 0.5, 0};
    writeModel(jsonText(material));
    expectHalves({0.75, 0.375, 0}, {0.75, 0.375, 0}, "--exposure -3");
}

TEST_F(GltfMaterials, AMaterialWithEveryTextureIsDrawnAndTheOneLeftOutIsNamed) {
    writeHalves(qRgb(128, 128, 255), qRgb(128, 128, 255));
    writeModel(replaced(R"({"normalTexture": @, "occlusionTexture": @, "emissiveTexture": @,
        "pbrMetallicRoughness": {"baseColorTexture": @, "metallicRoughnessTexture": @}, "extensions": {
        "KHR_materials_transmission": {"transmissionFactor": 1, "transmissionTexture": @},
        "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 1, "thicknessTexture": @},
        "KHR_materials_specular": {"specularTexture": @, "specularColorTexture": @},
        "KHR_materials_sheen": {"sheenColorFactor": [1, 1, 1], "sheenColorTexture": @, "sheenRoughnessTexture": @},
        "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatTexture": @, "clearcoatRoughnessTexture": @,
            "clearcoatNormalTexture": @}}})",
                        "@", R"({"index": 0})"));
    const Outcome outcome = shell("oriel render a.gltf --view front --sun --size 16x16 -o a.png");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.error, testing::AllOf(HasSubstr("more than 13 textures"), HasSubstr("bending of light")));
    const glm::vec3 light = lightAt(load("a.png"), 8);
    EXPECT_GT(light.b, 2 * light.r);
}

} // namespace oriel::test
