#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class LightFields : public Sandbox {
protected:
    LightFields() { writeRoom(); }

    /// The camera slides sideways, and keeps framing one rectangle at a distance of 4.
    static RayField viewOf(int view, int count, double cone, glm::dvec2 slopes) {
        const double offset = 4 * std::tan(glm::radians(cone) * ((view + 0.5) / count - 0.5));
        return [=](glm::dvec2 uv) {
            return PlainRay{{offset, 0, 3}, {uv.x * slopes.x - offset / 4, uv.y * slopes.y, -1}};
        };
    }
    const std::string camera =
        "room.obj --shading unlit --samples 1 --position 0,0,3 --target 0,0,0 --fov 90 --convergence 4 ";
};

TEST_F(LightFields, EachViewOfAQuiltFollowsItsRays) {
    const QImage quilt = render(camera + "--quilt 4x3 --view-cone 50 --size 320x120");
    ASSERT_EQ(quilt.size(), QSize(320, 120));
    for (int view = 0; view < 12; ++view)
        EXPECT_EQ(strayPixels(quilt.copy(view % 4 * 80, (2 - view / 4) * 40, 80, 40), viewOf(view, 12, 50, {2, 1})), 0)
            << view;
}

TEST_F(LightFields, ADisplayBringsItsGridItsShapeAndItsCone) {
    const QImage quilt = render(camera + "--quilt go --size 660");
    ASSERT_EQ(quilt.size(), QSize(660, 660));
    for (const int view : {0, 30, 65})
        EXPECT_EQ(strayPixels(quilt.copy(view % 11 * 60, (5 - view / 11) * 110, 60, 110),
                              viewOf(view, 66, 54, {1, 16.0 / 9})),
                  0)
            << view;
    succeed("oriel render " + camera + "--quilt go --size 660 -o first.png");
    EXPECT_EQ(render("room.obj --view-from first.png"), quilt);
}

TEST_F(LightFields, AQuiltCanBeAFilm) {
    succeed("oriel render " + camera + "--quilt 3x2 --size 96x48 --sequence turntable --frame-count 2 -o a.png");
    EXPECT_EQ(load("a-0001.png"), render(camera + "--quilt 3x2 --size 96x48"));
    EXPECT_THAT(shell("oriel render room.obj --quilt 3x2 --preset 360 -o a.png").error, HasSubstr("flat window"));
    EXPECT_EQ(shell("oriel render room.obj --view-cone 30 -o a.png").status, 2);
}

TEST_F(LightFields, WhatLiesFarBeforeTheDisplayGetsAWarning) {
    const std::string command = "oriel render " + camera + "--quilt 3x2 --size 48x24 -o a.png";
    EXPECT_EQ(shell(command).error, "");
    EXPECT_THAT(shell(command + " --convergence 200").error, HasSubstr("so far before the display"));
}

TEST_F(LightFields, ALensReversesTheViewsBehindIt) {
    succeed("oriel render " + camera + "--lenticular 20 --dpi 100 --view-cone 40 --print-size 2.5x1in -o print.png");
    const QImage print = load("print.png");
    ASSERT_EQ(print.size(), QSize(250, 100));
    EXPECT_EQ(print.dotsPerMeterX(), 3937);
    // With five pixels to a lens and one lens centred on the sheet, each column straddles two views.
    const QImage even = render(camera + "--lenticular 25 --dpi 100 --view-cone 40 --size 240x120");
    for (int view = 0; view < 4; ++view) {
        const auto showsView = [&](int x, int) {
            const double phase = glm::fract((x + 0.5 - 120) / 4 + 0.5);
            return int((1 - phase) * 4) == view;
        };
        EXPECT_EQ(strayPixels(even, viewOf(view, 4, 40, {2, 1}), showsView), 0) << view;
    }
}

TEST_F(LightFields, EachBandOfAPitchTestHasItsOwnPitch) {
    const QImage sheet = render("room.obj --lenticular 40 --dpi 400 --test-pattern --pitch-step 0.5 --size 4000x440");
    for (const int band : {0, 5, 10}) {
        int stripes = 0;
        for (int x = 1; x < sheet.width(); ++x)
            stripes +=
                qGray(sheet.pixel(x - 1, 40 * band + 28)) < 128 && qGray(sheet.pixel(x, 40 * band + 28)) >= 128 ? 1 : 0;
        EXPECT_NEAR(stripes, 10 * (40 + 0.5 * (band - 5)), 1);
    }
}

} // namespace oriel::test
