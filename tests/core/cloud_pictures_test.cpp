#include "core/import/import.h"
#include "core/raster/detail/detail_levels.h"
#include "core/raster/headless_rasteriser.h"
#include "tests/support/blocks.h"
#include "tests/support/point_grids.h"
#include "tests/support/sandbox.h"

#include <cmath>

namespace oriel::test {

class CloudPictures : public Sandbox {
protected:
    static constexpr QRgb lowest = 0xff440154;
    static constexpr QRgb middle = 0xff21918c;
    static constexpr QRgb highest = 0xfffde725;

    QImage picture(const Scenes& scenes, const std::string& flags, glm::ivec2 size = {100, 100},
                   glm::ivec2 tile = {2048, 1088}) {
        return pictureOfJob(jobWithFlags(scenes, "--background black " + flags), size, renderer, tile);
    }

    /// The square from −1 to 1 fills the picture.
    QImage faceOn(const Scenes& scenes, const std::string& flags, int side = 100) {
        return picture(scenes, "--projection orthographic --position 0,0,5 --target 0,0,0 --extent 2 " + flags,
                       {side, side});
    }

    static double shareCovered(const QImage& image) {
        QImage empty(image.size(), image.format());
        empty.fill(Qt::black);
        return shareDiffering(image, empty, 8);
    }

    /// Points on a ball of radius 2 around the origin, evenly by angle; `bumps` is the height of its waves.
    static Scenes cave(float bumps) {
        return {sceneOfMeshes({pointGrid(120, [=](float u, float v) {
            const glm::vec3 direction(std::cos(1.57F * v) * std::sin(3.13F * u), std::sin(1.57F * v),
                                      std::cos(1.57F * v) * std::cos(3.13F * u));
            return direction * (2 + bumps * std::sin(9 * direction.x) * std::sin(7 * direction.y + 5 * direction.z));
        })})};
    }

    HeadlessRasteriser renderer;
};

TEST_F(CloudPictures, HeightAndFieldsRunAlongTheRampEvenAtSurveyCoordinates) {
    Mesh cloud = withField(pointGrid(101), "Deviation", [](glm::vec3 point) { return 10 * point.x; });
    const QImage byField = faceOn({sceneOfMeshes({cloud})}, "--colour-by deviation --colour-range -5,5");
    EXPECT_LE(difference(byField.pixel(10, 50), lowest), 1);
    EXPECT_LE(difference(byField.pixel(50, 50), middle), 8);
    EXPECT_LE(difference(byField.pixel(90, 50), highest), 1);

    cloud.origin = {5e5, 4e6, 0};
    const QImage byHeight = picture({sceneOfMeshes({cloud})}, "--projection orthographic --position 500000,4000000,5 "
                                                              "--target 500000,4000000,0 --extent 2 "
                                                              "--colour-by height --colour-range 3999999.5,4000000.5");
    EXPECT_LE(difference(byHeight.pixel(50, 90), lowest), 1);
    EXPECT_LE(difference(byHeight.pixel(50, 50), middle), 8);
    EXPECT_LE(difference(byHeight.pixel(50, 10), highest), 1);
}

TEST_F(CloudPictures, ATrianglePassesThroughTheRampAndOtherMeshesKeepTheirColours) {
    Mesh square = withField(pointGrid(2), "quality", [](glm::vec3 point) { return point.x; });
    square.primitive = Primitive::Triangles;
    square.indices = std::vector<uint32_t>{0, 1, 2, 2, 1, 3};
    const Scenes scenes = {sceneOfMeshes({square}), sceneOf({{"block", {-1, 0.6, 0.1}, {2, 1, 1}}})};
    const QImage coloured = faceOn(scenes, "--shading unlit --colour-by quality");
    EXPECT_LE(difference(coloured.pixel(50, 60), middle), 4);
    EXPECT_EQ(coloured.pixel(50, 5), faceOn(scenes, "--shading unlit").pixel(50, 5));
}

TEST_F(CloudPictures, ClassesHaveTheirColoursInThePictureAndItsLegend) {
    const Scenes scenes = {
        sceneOfMeshes({withField(pointGrid(101), "class", [](glm::vec3 point) { return point.y < 0 ? 2.0F : 9.0F; })})};
    constexpr QRgb ground = 0xffa8743c;
    constexpr QRgb water = 0xff3278f0;
    const QImage bare = faceOn(scenes, "--colour-by class --legend off", 300);
    EXPECT_LE(difference(bare.pixel(150, 250), ground), 1);
    EXPECT_LE(difference(bare.pixel(150, 50), water), 1);
    EXPECT_TRUE(boundsOf(bare.copy(150, 200, 150, 100), water).isEmpty());
    const QImage lettered = faceOn(scenes, "--colour-by class", 300);
    EXPECT_NEAR(boundsOf(lettered.copy(150, 200, 150, 100), water).width(), 11, 2);
    EXPECT_THAT([&] { faceOn(scenes, "--colour-by intensity"); },
                testing::ThrowsMessage<ModelMismatch>(HasSubstr("choose from rgb, height, class")));
}

TEST_F(CloudPictures, StandInsKeepTheirValues) {
    const auto thin = simplified(withField(pointGrid(60), "x", [](glm::vec3 point) { return point.x; }), 100);
    ASSERT_EQ(thin->scalars.at(0).values.size(), 100);
    for (size_t point = 0; point < 100; ++point)
        EXPECT_EQ(thin->scalars[0].values[point], thin->positions[point].x);
}

TEST_F(CloudPictures, PointsCloseAsOneApproachesAndNeverShrink) {
    const Scenes wall = {sceneOfMeshes({pointGrid(101)})};
    for (const std::string projection : {"perspective", "cubemap"}) {
        const std::string near = "--position 0,0,0.9 --target 0,0,0 --projection " + projection;
        const glm::ivec2 size = projection == "cubemap" ? glm::ivec2(1800, 300) : glm::ivec2(200);
        const QRect ahead = projection == "cubemap" ? QRect(1300, 100, 100, 100) : QRect(0, 0, 200, 200);
        EXPECT_GT(shareCovered(picture(wall, near + " --samples 1", size).copy(ahead)), 0.999) << projection;
        EXPECT_LT(shareCovered(picture(wall, near + " --samples 1 --close-points off", size).copy(ahead)), 0.6);
    }
    const std::string far = "--position 0,0,9 --target 0,0,0 --point-size 6 --close-points ";
    EXPECT_EQ(picture(wall, far + "on"), picture(wall, far + "off"));
}

TEST_F(CloudPictures, EyeDomeLightDarkensBySlopeAndLeavesMeshesAlone) {
    // Flat on the left, and rising by 2 in 1 on the right.
    const Scenes scenes = {
        sceneOfMeshes({pointGrid(201, [](float x, float y) { return glm::vec3(x, y, 2 * std::max(x, 0.0F)); })}),
        sceneOf({{"block", {-1, 0.6, 2.5}, {0.5, 1, 1}}, {"lower", {-0.5, 0.6, 2}, {2, 1, 0.5}}})};
    const QImage plain = faceOn(scenes, "--eye-dome off");
    const QImage shaded = faceOn(scenes, "");
    EXPECT_EQ(shaded.pixel(20, 60), plain.pixel(20, 60));
    EXPECT_LT(qGray(shaded.pixel(80, 60)), 0.9 * qGray(plain.pixel(80, 60)));
    EXPECT_GT(qGray(shaded.pixel(80, 60)), 0.6 * qGray(plain.pixel(80, 60)));
    EXPECT_EQ(shaded.copy(0, 0, 100, 19), plain.copy(0, 0, 100, 19));

    // The filled cut through the blocks lies over the cloud, which must not show through it.
    const std::string cut = "--section z=2.6 --cut-colour white --eye-dome ";
    EXPECT_EQ(faceOn(scenes, cut + "on").copy(0, 0, 100, 19), faceOn(scenes, cut + "off").copy(0, 0, 100, 19));
}

TEST_F(CloudPictures, EyeDomeLightLeavesWhatLiesBeforeACloudAlone) {
    const auto slope = sceneOfMeshes({pointGrid(201, [](float x, float y) { return glm::vec3(x, y, 2 * x); })});
    write("pane.mtl", "newmtl pane\nKd 1 1 1\nd 0.99\n");
    write("pane.obj", "mtllib pane.mtl\nusemtl pane\nv -1 -1 3\nv 1 -1 3\nv 1 0 3\nv -1 0 3\nf 1 2 3 4\n");
    // One large white splat, which the turn to y-up puts at (0, -0.5, 3).
    const std::array<float, 6> shape = {0, 0.5F, -3, 0.3F, 0.3F, 0.01F};
    write("a.splat",
          std::string(reinterpret_cast<const char*>(shape.data()), sizeof shape) + "\xFF\xFF\xFF\xFF\xFF\x80\x80\x80");
    for (const char* veil : {"pane.obj", "a.splat"}) {
        const Scenes scenes = {slope, importModel(veil)};
        const QImage plain = faceOn(scenes, "--shading unlit --eye-dome off");
        const QImage shaded = faceOn(scenes, "--shading unlit --eye-dome on");
        EXPECT_LT(qGray(shaded.pixel(50, 10)), 0.9 * qGray(plain.pixel(50, 10))) << veil;
        EXPECT_NEAR(qGray(shaded.pixel(50, 75)), qGray(plain.pixel(50, 75)), 2) << veil;
    }
}

TEST_F(CloudPictures, TilesMeetWithoutSeamsInEveryProjection) {
    const Scenes scenes = cave(0.3F);
    for (const AnyProjection& projection : AnyProjection::all()) {
        if (projection->traits().sharesNoEye)
            continue;
        const std::string flags = "--position 0.1,0,0.2 --angles 0,0,0 --samples 1 --projection " +
                                  std::string(projection->name()) +
                                  (projection->name() == "equirectangular" ? " --stereo left" : "");
        const QImage whole = picture(scenes, flags, {160, 80});
        EXPECT_LT(shareDiffering(whole, picture(scenes, flags, {160, 80}, {86, 44}), 8), 0.004) << flags;
        EXPECT_GT(shareDiffering(whole, picture(scenes, flags + " --eye-dome off", {160, 80}), 8), 0.1) << flags;
    }
}

TEST_F(CloudPictures, ABallIsEvenlyLitFromItsCentreAcrossFacesAndPatches) {
    // Every point is equally far away, so any shade would come from the way that the picture was put together.
    for (const std::string projection : {"cubemap", "equirectangular"}) {
        const std::string flags = "--position 0,0,0 --angles 0,0,0 --point-size 6 --projection " + projection;
        EXPECT_EQ(shareDiffering(picture(cave(0), flags + " --eye-dome on", {360, 120}),
                                 picture(cave(0), flags + " --eye-dome off", {360, 120}), 6),
                  0)
            << projection;
    }
}

TEST_F(CloudPictures, ASectionKeepsASliceThatAProfileShows) {
    // A ramp, on which x is z.
    const Scenes ramp = {sceneOfMeshes({pointGrid(201, [](float x, float y) { return glm::vec3(x, y, x); })})};
    const auto columnsOf = [&](const std::string& flags) {
        const QImage image = faceOn(ramp, "--section z=0.2 --point-size 1 --samples 1 --cut-colour #ff0000 " + flags);
        std::vector<int> covered;
        for (int x = 0; x < 100; ++x)
            if (image.pixel(x, 50) != qRgb(0, 0, 0))
                covered.push_back(x);
        return covered.empty() ? glm::ivec2(-1) : glm::ivec2(covered.front(), covered.back() + 1);
    };
    const auto expectColumns = [&](const std::string& flags, int first, int end) {
        const glm::ivec2 columns = columnsOf(flags);
        EXPECT_NEAR(columns.x, first, 1) << flags;
        EXPECT_NEAR(columns.y, end, 1) << flags;
    };
    expectColumns("", 0, 60);
    expectColumns("--slice 40cm", 50, 70);
    expectColumns("--slice 0.4 --shading profile", 50, 70);
    expectColumns("--shading profile", 59, 61);
    EXPECT_EQ(faceOn(ramp, "--section z=0.2 --slice 0.4 --shading profile --cut-colour #ff0000").pixel(60, 50),
              qRgb(255, 0, 0));

    // Two planes keep a slice along each, up to where they meet.
    const QImage corner = faceOn(ramp, "--section z=0.2 --section y=0.5 --slice 0.2");
    for (const auto& [x, y, isShown] :
         {std::tuple(60, 70, true), {20, 25, true}, {20, 70, false}, {60, 10, false}, {85, 25, false}})
        EXPECT_EQ(corner.pixel(x, y) != qRgb(0, 0, 0), isShown) << x << ' ' << y;
}

TEST_F(CloudPictures, WhatTheFirstReleaseStoredKeepsItsPlainPoints) {
    std::string ply = "ply\nformat ascii 1.0\nelement vertex 10201\nproperty float x\nproperty float y\n"
                      "property float z\nend_header\n";
    const Mesh ramp = pointGrid(101, [](float x, float y) { return glm::vec3(x, y, x); });
    for (const glm::vec3& point : ramp.positions)
        ply += std::to_string(point.x) + " " + std::to_string(point.y) + " " + std::to_string(point.z) + "\n";
    write("ramp.ply", ply);
    write("old.oriel", R"({"version": 1, "models": [{"file": "ramp.ply"}]})");
    const QImage plain = render("ramp.ply --size 96x96 --eye-dome off --close-points off");
    EXPECT_EQ(render("old.oriel --size 96x96"), plain);

    succeed("oriel render ramp.ply --size 96x96 -o new.jpg");
    EXPECT_GT(shareDiffering(render("ramp.ply --view-from new.jpg"), plain, 8), 0.02);
    std::string stored = read("new.jpg");
    const std::string key = R"("eye-dome":"auto",)";
    ASSERT_THAT(stored, HasSubstr(key));
    write("old.jpg", replaced(stored, key, std::string(key.size(), ' ')));
    EXPECT_EQ(render("ramp.ply --view-from old.jpg"), plain);
}

} // namespace oriel::test
