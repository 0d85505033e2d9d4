#include "tests/support/sandbox.h"

namespace oriel::test {

class Looks : public Sandbox {
protected:
    /// The unit square, exactly filling 40 × 40 pixels.
    static QImage square(const std::string& patch, const std::string& flags = "--shading unlit") {
        write("a.gltf", squareGltf(parseJson(patch)));
        return render("a.gltf --projection orthographic --position 0,0,5 --angles 0,0,0 --box 0,1,1,0 --size 40 "
                      "--background black " +
                      flags);
    }

    static void writeQuarters() {
        QImage quarters(2, 2, QImage::Format_RGB32);
        for (int index = 0; index < 4; ++index)
            quarters.setPixel(index % 2, index / 2, std::array{red, green, blue, white}.at(size_t(index)));
        quarters.save("quarters.png");
    }

    static constexpr QRgb red = qRgb(255, 0, 0);
    static constexpr QRgb green = qRgb(0, 255, 0);
    static constexpr QRgb blue = qRgb(0, 0, 255);
    static constexpr QRgb white = qRgb(255, 255, 255);
    static constexpr QRgb black = qRgb(0, 0, 0);
};

TEST_F(Looks, TextureOriginTransformAndWrap) {
    writeQuarters();
    const auto textured = [](const std::string& transform, int wrap) {
        return square(
            R"({"images": [{"uri": "quarters.png"}], "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728, "wrapS": )" +
            std::to_string(wrap) +
            R"(}], "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": )" +
            transform + "}}}}]}");
    };
    EXPECT_EQ(textured("{}", 10497).pixel(5, 5), red);
    EXPECT_EQ(textured("{}", 10497).pixel(5, 35), blue);
    EXPECT_EQ(textured(R"({"offset": [1, 0]})", 10497).pixel(5, 5), red);
    EXPECT_EQ(textured(R"({"offset": [1, 0]})", 33071).pixel(5, 5), green);
    EXPECT_EQ(textured(R"({"offset": [1, 0]})", 33648).pixel(35, 5), red);
    EXPECT_EQ(textured(R"({"rotation": 1.5708})", 10497).pixel(5, 5), blue);
}

TEST_F(Looks, AlphaModesAndSidedness) {
    const auto withAlpha = [](const std::string& mode) {
        return square(R"({"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.4]}, )" + mode + "}]}")
            .pixel(20, 20);
    };
    EXPECT_EQ(withAlpha(R"("alphaMode": "OPAQUE")"), white);
    EXPECT_EQ(withAlpha(R"("alphaMode": "MASK")"), black);
    EXPECT_EQ(withAlpha(R"("alphaMode": "MASK", "alphaCutoff": 0.3)"), white);
    EXPECT_NEAR(qRed(withAlpha(R"("alphaMode": "BLEND")")), 170, 2); // 0.4 of the light, in sRGB.
    const std::string turned = R"({"nodes": [{"mesh": 0, "rotation": [0, 1, 0, 0], "translation": [1, 0, 0]}])";
    EXPECT_EQ(square(turned + "}").pixel(20, 20), black);
    EXPECT_EQ(square(turned + R"(, "materials": [{"doubleSided": true}]})").pixel(20, 20), white);
    EXPECT_EQ(shareDiffering(square(R"({"nodes": [{"mesh": 0, "scale": [-1, 1, 1], "translation": [1, 0, 0]}]})", ""),
                             square("{}", ""), 1),
              0);
}

TEST_F(Looks, NormalMapsPointRightAndUp) {
    QImage bump(1, 1, QImage::Format_RGB32);
    bump.fill(qRgb(204, 179, 216));
    bump.save("bump.png");
    const QImage normals = square(
        R"({"images": [{"uri": "bump.png"}], "textures": [{"source": 0}], "materials": [{"normalTexture": {"index": 0}}]})",
        "--shading normals");
    EXPECT_LE(difference(normals.pixel(20, 20), bump.pixel(0, 0)), 2);
}

TEST_F(Looks, AWhiteBallVanishesInAWhiteWorld) {
    write("ball.obj", "mtllib ball.mtl\nusemtl m\n" + sphereObj(1, 32));
    for (const std::string finish : {"Pr 0", "Pr 0.5", "Pr 1", "Pm 1\nPr 0.1", "Pm 1\nPr 1"}) {
        write("ball.mtl", "newmtl m\nKd 1 1 1\n" + finish);
        const QImage picture = render("ball.obj --environment white --exposure -1 --size 80x80");
        QImage even = picture;
        even.fill(picture.pixel(0, 0));
        EXPECT_EQ(shareDiffering(picture, even, 3), 0) << finish;
    }
}

TEST_F(Looks, LightCanFollowTheCameraAndRakingLightKeepsTheRims) {
    write("ball.obj", sphereObj(1, 64));
    const std::string ball =
        "ball.obj --projection orthographic --box -1,1,1,-1 --size 60 --occlusion off --background black ";
    const QImage front = render(ball + "--view front");
    EXPECT_GT(shareDiffering(front, render(ball + "--view bottom"), 8), 0.3);
    EXPECT_LT(shareDiffering(front, render(ball + "--view bottom --light-follows-camera"), 8), 0.05);

    const QImage raked = render(ball + "--view front --shading raking --raking-light 180,10");
    for (int x = 3; x < 54; x += 3)
        EXPECT_GT(qGray(raked.pixel(x, 30)), qGray(raked.pixel(x + 3, 30))) << x;
}

TEST_F(Looks, LitPanoramasHaveNoSeams) {
    write("ball.obj", sphereObj(3, 48));
    for (const std::string occlusion : {"on", "off"}) {
        const QImage picture =
            render("ball.obj --projection equirectangular --position 0.3,0.2,0.1 --size 1024 --occlusion " + occlusion);
        EXPECT_EQ(shareDiffering(picture.copy(0, 0, 1023, 512), picture.copy(1, 0, 1023, 512), 5), 0);
        EXPECT_EQ(shareDiffering(picture.copy(0, 0, 1024, 511), picture.copy(0, 1, 1024, 511), 5), 0);
        EXPECT_GT(qGray(picture.pixel(512, 256)), 60);
    }
}

TEST_F(Looks, ShadowsFallAwayFromTheSun) {
    write("ball.obj", sphereObj(1, 16));
    const QImage picture = render("ball.obj --view top --projection orthographic --extent 8 --size 80x80 --ground "
                                  "--sun --sun-angles 90,30 --background transparent");
    EXPECT_GT(qAlpha(picture.pixel(20, 40)), 100);
    EXPECT_LT(qAlpha(picture.pixel(60, 40)), 40);
    write("floor.obj", "v -3 -1 -3\nv -3 -1 3\nv 3 -1 3\nv 3 -1 -3\nf 1 2 3 4\n");
    const std::string both = "ball.obj floor.obj --size 80 --occlusion ";
    EXPECT_GT(shareDiffering(render(both + "on"), render(both + "off"), 8), 0.005);
}

TEST_F(Looks, PointsAndLinesHaveTheirSizeInPixels) {
    write("a.obj", "v 0 0 -2 1 0 0\nv -1 0.5 -2 0 1 0\nv 1 0.5 -2 0 1 0\np 1\nl 2 3\n");
    const std::string flags = "a.obj --position 0,0,0 --angles 0,0,0 --point-size 12 --line-width 4 --samples 1 "
                              "--background black --size 400x200 ";
    EXPECT_EQ(boundsOf(render(flags), green).height(), 4);
    for (const std::string projection : {"perspective", "equirectangular"}) {
        const QRect spot = boundsOf(render(flags + "--projection " + projection), red);
        EXPECT_NEAR(spot.width(), 12, 1) << projection;
        EXPECT_NEAR(spot.height(), 12, 1) << projection;
    }
}

TEST_F(Looks, KeysSkinsAndMorphsMoveTheModel) {
    const auto leftEdge = [](const std::string& path, const std::string& interpolation,
                             const std::vector<float>& values, bool isSkinned = false) {
        Json document = parseJson(squareGltf());
        const size_t input = addFloats(document, {0, 2}, "SCALAR");
        const size_t output = addFloats(document, values, path == "weights" ? "SCALAR" : "VEC3");
        const size_t offsets = addFloats(document, {1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0}, "VEC3");
        const size_t weights = addFloats(document, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
        document["accessors"].push_back({{"componentType", 5121}, {"count", 4}, {"type", "VEC4"}}); // All zero.
        document["meshes"][0]["primitives"][0]["targets"][0]["POSITION"] = offsets;
        if (isSkinned) {
            document.merge_patch(parseJson(
                R"({"skins": [{"joints": [1]}], "scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0, "skin": 0}, {"name": "bone"}]})"));
            document["meshes"][0]["primitives"][0]["attributes"].update(
                {{"WEIGHTS_0", weights}, {"JOINTS_0", weights + 1}});
        }
        document["animations"][0]["samplers"][0] = {
            {"input", input}, {"output", output}, {"interpolation", interpolation}};
        document["animations"][0]["channels"][0] = {{"sampler", 0},
                                                    {"target", {{"node", isSkinned ? 1 : 0}, {"path", path}}}};
        return boundsOf(square(jsonText(document), "--shading unlit --samples 1 --time 0.5"), red).left();
    };
    EXPECT_EQ(leftEdge("translation", "LINEAR", {0, 0, 0, 1, 0, 0}), 10);
    EXPECT_EQ(leftEdge("translation", "STEP", {0.1, 0, 0, 1, 0, 0}), 4);
    EXPECT_EQ(leftEdge("translation", "CUBICSPLINE", {0, 0, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0}),
              12); // 40 × (0.156 + 0.141)
    EXPECT_EQ(leftEdge("weights", "LINEAR", {0, 2}), 20);
    EXPECT_EQ(leftEdge("translation", "LINEAR", {0, 0, 0, 1, 0, 0}, true), 10);
}

TEST_F(Looks, StoredCamerasFrameAsTheirAuthorDid) {
    write(
        "a.gltf",
        squareGltf(parseJson(
            R"({"scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0}, {"camera": 0, "name": "eye", "translation": [0, 0, 5]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "aspectRatio": 0.5, "znear": 0.1}}]})")));
    const QImage picture = render("a.gltf --camera eye --size 100 --shading unlit --samples 1");
    EXPECT_EQ(picture.height(), 200);
    EXPECT_NEAR(boundsOf(picture, red).height(), 100 / (5 * std::tan(0.5)), 1);
}

TEST_F(Looks, LetteringReadsRightInPanoramasAndReversedInAMirror) {
    // An L on a wall at z = -2, to be read from the origin; and a mirror behind the reader.
    write("a.mtl", "newmtl stem\nKd 1 0 0\nnewmtl foot\nKd 0 0 1\n");
    write("a.obj",
          "mtllib a.mtl\nv -.6 -.5 -2\nv -.2 -.5 -2\nv -.2 .7 -2\nv -.6 .7 -2\nv .6 -.5 -2\nv .6 -.1 -2\nv -.2 -.1 -2\n"
          "v -2 -2 1\nv -2 2 1\nv 2 2 1\nv 2 -2 1\no letter\nusemtl stem\nf 1 2 3 4\nusemtl foot\nf 2 5 6 7\no "
          "pane\nusemtl none\nf 8 9 10 11\n");
    const auto footFromStem = [](const std::string& flags) {
        const QImage picture = render("a.obj --position 0,0,0 --size 600 --shading unlit --background white " + flags);
        return boundsOf(picture, qRgb(0, 0, 255)).center() - boundsOf(picture, red).center();
    };
    for (const std::string projection : {"equirectangular", "cylindrical", "fisheye", "cubemap"}) {
        const QPoint offset = footFromStem("--projection " + projection);
        EXPECT_TRUE(offset.x() > 3 && offset.y() > 3) << projection;
    }

    const QPoint mirrored = footFromStem("--target 0,0,1 --fov 70 --mirror pane");
    EXPECT_TRUE(mirrored.x() < -3 && mirrored.y() > 3);
}

} // namespace oriel::test
