#include "core/import/blank_scene.h"
#include "core/import/import.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class BlankScenes : public Sandbox {
protected:
    static std::string warningsOf(const std::string& file, const std::string& content) {
        write(file, content);
        return joined(importModel(file)->warnings, "\n");
    }
    static std::string withMaterial(const std::string& material) {
        return warningsOf("a.gltf", squareGltf(parseJson(R"({"images": [{"uri": "a.png"}],
            "textures": [{"source": 0}], "materials": [)" +
                                                         material + "]}")));
    }
    static void writeTexture(QRgb most, QRgb middle) {
        QImage picture(3, 3, QImage::Format_ARGB32);
        picture.fill(most);
        picture.setPixel(1, 1, middle);
        picture.save("a.png");
    }
};

TEST_F(BlankScenes, BlackAndClearMaterialsAreNamed) {
    const std::string black = R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]})";
    const std::string mapped = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})";
    EXPECT_THAT(withMaterial(black + "}"), HasSubstr("nothing but black: its materials are black"));
    EXPECT_EQ(withMaterial(black + R"(, "emissiveFactor": [0, 1, 0]})"), "");
    EXPECT_THAT(withMaterial(R"({"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.4]}})"),
                HasSubstr("can be seen: its materials are transparent"));
    writeTexture(qRgb(0, 0, 0), qRgb(2, 2, 2));
    EXPECT_THAT(withMaterial(mapped + "}"), HasSubstr("textures are black"));
    EXPECT_THAT(withMaterial(R"({"occlusionTexture": {"index": 0}})"), HasSubstr("occlusion maps are black"));
    writeTexture(qRgba(255, 0, 0, 0), qRgba(255, 0, 0, 0));
    EXPECT_THAT(withMaterial(mapped + R"(, "alphaMode": "BLEND"})"), HasSubstr("textures are transparent"));
    EXPECT_EQ(withMaterial(mapped + "}"), "");
    EXPECT_THAT(withMaterial(
                    R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [0, 1, 0, 1]}})"),
                HasSubstr("multiply to black"));
    writeTexture(qRgb(0, 0, 0), qRgb(0, 0, 40));
    EXPECT_EQ(withMaterial(mapped + "}"), "");
    write("a.mtl", "newmtl m\nmap_Kd a.png\n");
    EXPECT_THAT(warningsOf("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
                HasSubstr("no texture coordinates"));
}

TEST_F(BlankScenes, BlackVerticesAndCollapsedShapesAreNamed) {
    const std::string cloud = "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
                              "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
                              "end_header\n0 0 0 0 0 0\n1 1 1 0 0 ";
    EXPECT_THAT(warningsOf("a.ply", cloud + "0\n"), HasSubstr("vertex colours are black"));
    EXPECT_EQ(warningsOf("a.ply", cloud + "90\n"), "");
    const std::string row = "v 0 0 0\nv 0.1 0.2 0.3\nv 0.3 0.6 0.9\nv 0 1 0\nf 1 2 3\n";
    EXPECT_THAT(warningsOf("a.obj", row), HasSubstr("degenerate"));
    EXPECT_EQ(warningsOf("a.obj", row + "f 1 2 4\n"), "");
    const auto scaled = [](const std::string& scale) {
        return warningsOf("a.gltf", squareGltf(parseJson(R"({"nodes": [{"mesh": 0, "scale": )" + scale + "}]}")));
    };
    EXPECT_THAT(scaled("[0, 0, 0]"), HasSubstr("scale it to nothing"));
    EXPECT_EQ(scaled("[1, 1, 0]"), "");
}

TEST_F(BlankScenes, OnePartInSightIsEnough) {
    write("a.gltf", squaresGltf({{"one", 0}, {"other", 2}}));
    Scene scene = *importModel("a.gltf");
    scene.nodes.back().startsHidden = true;
    EXPECT_EQ(blankSceneWarning(scene), std::nullopt);
    scene.nodes[0].startsHidden = true;
    EXPECT_THAT(blankSceneWarning(scene).value_or(""), HasSubstr("--unhide"));
}

} // namespace oriel::test
