#include "tests/support/box_room.h"
#include "tests/support/lit_scenes.h"

namespace oriel::test {

class TracedPictures : public Sandbox {
protected:
    /// Of a perspective of 90° that looks along −z from the origin.
    static glm::dvec3 aheadAt(glm::dvec2 uv) { return {uv, -1}; }
    static constexpr const char* ahead =
        " --trace on --shading unlit --samples 1 --position 0,0,0 --angles 0,0,0 --fov 90 --size 160x160";
};

TEST_F(TracedPictures, EveryProjectionAndEyeShowsWhatTheRasteriserDoes) {
    writeRoom();
    for (const std::string view :
         {"--projection orthographic --extent 3", "--projection fisheye --stereo left", "--projection cubemap",
          "--projection equirectangular --stereo top-bottom", "--stereo anaglyph --viewport -0.5,1,1.2,1.5",
          "--near 1.5 --far 3", "--projection cylindrical --section y=0.4"}) {
        const std::string flags = "room.obj --shading unlit --position 0.1,0.2,0.3 --angles 10,20,5 --size 240 " + view;
        EXPECT_LT(shareDiffering(render(flags + " --trace on"), render(flags), 70), 0.005) << view;
    }
}

TEST_F(TracedPictures, AFlatMirrorShowsExactlyTheReflectedRays) {
    writeRoom();
    MattModel().paint("mirror", glm::dvec3(0.5)).panel({-0.3, -0.2, -0.4}, {0.1, 0.3, -0.4}).write("mirror.obj");
    succeed("oriel save room.obj mirror.obj -o both.oriel");
    const QImage picture = render("both.oriel --mirror mirror" + std::string(ahead));
    EXPECT_EQ(strayPixels(picture,
                          [](glm::dvec2 uv) {
                              const glm::dvec3 met = aheadAt(uv) * 0.4;
                              return met.x > -0.3 && met.x < 0.1 && met.y > -0.2 && met.y < 0.3
                                         ? PlainRay{met, {uv, 1}}
                                         : PlainRay{glm::dvec3(0), aheadAt(uv)};
                          }),
              0);
}

TEST_F(TracedPictures, ASlabOfGlassShiftsWhatLiesBehindBySnellsLaw) {
    MattModel()
        .paint("slab", glm::dvec3(1))
        .box({-9, -9, -2}, {9, 9, -1})
        .paint("red", {1, 0, 0})
        .panel({1.5, -9, -3}, {9, 9, -3})
        .write("slab.obj");
    const QImage picture = render("slab.obj --glass slab --glass-index 1.6 --background black" + std::string(ahead));
    for (int x = 80; x < 160; ++x) {
        const double slope = (x + 0.5) / 80 - 1;
        const double reach = 2 * slope + std::tan(std::asin(std::sin(std::atan(slope)) / 1.6));
        EXPECT_EQ(qRed(picture.pixel(x, 80)) > 200, reach > 1.5) << x;
    }
}

TEST_F(TracedPictures, OneOfSeveralCoincidentFacesShowsAllOver) {
    MattModel()
        .paint("red", {1, 0, 0})
        .panel({-1, -1, 0}, {1, 1, 0})
        .paint("green", {0, 1, 0})
        .panel({-1, -1, 0}, {0.3, 1, 0})
        .panel({0.3, -1, 0}, {1, 1, 0})
        .paint("back", {0, 0, 1})
        .panel({1, -1, 0}, {-1, 1, 0})
        .write("twice.obj");
    const QImage picture = render("twice.obj --trace on --environment white --exposure 0 --transform 0,0,0,20,33,7:@1 "
                                  "--position 0.3,0.2,1 --target 0,0,0 --fov 30 --size 64x64");
    QImage green(picture.size(), picture.format());
    green.fill(picture.pixel(0, 0));
    EXPECT_GT(qGreen(picture.pixel(0, 0)), 230);
    EXPECT_EQ(shareDiffering(picture, green, 2), 0);
}

TEST_F(TracedPictures, LinesPointsAndCutsAppearUnlessSomethingHidesThem) {
    MattModel().paint("block", glm::dvec3(0.5)).box({0, -1, -1}, {1, 1, 1}).write("block.obj");
    write("marks.obj",
          "v -0.5 0.5 -2 1 0 0\nv 0.5 0.5 -2 1 0 0\nv -1 -0.5 -2 0 0 1\nv 1 -0.5 -2 0 0 1\np 1 2\nl 3 4\n");
    succeed("oriel save block.obj marks.obj -o both.oriel");
    const std::string flags = "both.oriel --trace on --background white --view front --projection "
                              "orthographic --box -1,1,1,-1 --size 80x80 --point-size 8 --line-width 4";
    const QImage picture = render(flags);
    EXPECT_EQ(boundsOf(picture, qRgb(255, 0, 0)).center(), QPoint(19, 19));
    EXPECT_EQ(boundsOf(picture, qRgb(0, 0, 255)).right(), 39);
    EXPECT_EQ(render(flags + " --section z=0 --cut-colour lime").pixel(60, 40), qRgb(0, 255, 0));
}

TEST_F(TracedPictures, ARoomIsExposedAndBalancedAndItsWindowIsNotBurntOut) {
    roomWithWindow({0.8, 0.8, 0.8})
        .paint("floor", {0.7, 0.25, 0.08})
        .panel({-2, 0.01, -2}, {2, 0.01, 2})
        .write("room.obj");
    const std::string flags = "room.obj --trace on --position -0.25,1.3,0.5 --angles 0,0,0 --projection "
                              "equirectangular --size 128 --sun-angles 170,40 --trace-quality draft";
    const QImage picture = render(flags);
    const QRgb wall = picture.pixel(96, 28);
    EXPECT_THAT(qGreen(wall), testing::AllOf(testing::Gt(170), testing::Lt(240)));
    EXPECT_LT(std::abs(qRed(wall) - qBlue(wall)), 30);
    const QRgb sky = picture.pixel(64, 28);
    EXPECT_LT(qRed(sky), 225);
    EXPECT_GT(qBlue(sky), qRed(sky) + 15);

    const QRgb fixed = render(flags + " --exposure 0").pixel(96, 28);
    EXPECT_LT(qGreen(fixed), 70);
    EXPECT_GT(qRed(fixed), 1.3 * qBlue(fixed));
}

TEST_F(TracedPictures, AFilmHasOneExposureWhicheverFramesAreMade) {
    roomWithWindow().write("room.obj");
    const std::string film = "oriel render room.obj --trace on --trace-quality draft --position 0,1.5,0 --projection "
                             "equirectangular --viewport -0.1,0.1,0.2,0.2 --size 12x6 --sequence day --date "
                             "2026-06-21T12:00Z --place 50,0 --frame-count 3 --time-stamp off";
    succeed(film + " -o all.png; " + film + " --frames 2 -o one.png");
    EXPECT_EQ(load("all-0002.png"), load("one-0002.png"));
    // Each frame by itself would be metered to the same brightness.
    EXPECT_GT(qGreen(load("all-0002.png").pixel(11, 5)), qGreen(load("all-0001.png").pixel(11, 5)) + 15);
}

TEST_F(TracedPictures, AWhiteRoomComesOutWhiteEvenIfItIsNearlyAsBrightAsTheOpen) {
    MattModel()
        .paint("room", glm::dvec3(0.85))
        .box({-2, 0, -2}, {2, 3, 2}, 2)
        .paint("pane", glm::dvec3(0), 0, 0.05)
        .panel({-2, 0, -2}, {2, 3, -2})
        .write("bright.obj");
    const QRgb wall = render("bright.obj --trace on --trace-quality draft --sun-angles 150,20 --position 0,1.5,0 "
                             "--angles 20,160,0 --fov 90 --size 64x64")
                          .pixel(32, 32);
    EXPECT_GT(qGreen(wall), 200);
    EXPECT_NEAR(qRed(wall), qBlue(wall), 16);
}

TEST_F(TracedPictures, HolesInATextureLetSightAndSunThrough) {
    QImage holes(2, 1, QImage::Format_ARGB32);
    holes.setPixel(0, 0, qRgba(0, 0, 255, 255));
    holes.setPixel(1, 0, qRgba(0, 0, 255, 0));
    holes.scaled(64, 64).save("holes.png");
    write("leaf.mtl", "newmtl leaf\nKd 1 1 1\nmap_Kd holes.png\nmap_d holes.png\n");
    write("leaf.obj", "mtllib leaf.mtl\nusemtl leaf\nv -1 1 0\nv 1 1 0\nv 1 1 -1\nv -1 1 -1\nvt 0 0\nvt 1 0\nvt 1 "
                      "1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    MattModel().paint("floor", glm::dvec3(0.3)).panel({-2, 0, -2}, {2, 0, 2}).write("floor.obj");
    succeed("oriel save leaf.obj floor.obj -o both.oriel");
    const QImage plan = render("both.oriel --trace on --environment white --exposure 0 --sun "
                               "--sun-angles 180,45 --view top --projection orthographic --box -2,2,2,-2 --size 40x40");
    EXPECT_LT(qRed(plan.pixel(15, 15)), qBlue(plan.pixel(15, 15)) - 120);
    EXPECT_NEAR(qRed(plan.pixel(25, 15)), qRed(plan.pixel(25, 25)), 8);
    EXPECT_LT(qRed(plan.pixel(15, 25)), qRed(plan.pixel(25, 25)) - 25);
}

TEST_F(TracedPictures, AShadingWithNoLightIsRefused) {
    const Outcome outcome = shell("oriel render --demo --trace on --shading wireframe -o x.png");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.error, testing::AllOf(HasSubstr("--trace"), HasSubstr("lit, clay or unlit")));
}

} // namespace oriel::test
