#include "core/trace/light/windows.h"
#include "core/trace/tracer.h"
#include "tests/support/lit_scenes.h"

#include <tbb/global_control.h>

#include <cstring>

namespace oriel::test {

/// Radiance against closed forms.
class TracedLight : public Sandbox {
protected:
    Tile trace(const Assignments& flags, glm::ivec2 size = {48, 48}) {
        frame = tracedFrame("model.obj", flags, size);
        return trace::Tracer().draw(frame, middleEye, size, {{0, 0}, size}, {1, Output::Linear});
    }

    /// Straight down on the floor of `roomWithWindow`, from just above it.
    Tile traceFloor(Assignments flags, int side = 48) {
        flags.insert(
            flags.end(),
            {{"projection", "orthographic"}, {"extent", "3.9"}, {"position", "0,0.2,0"}, {"angles", "-90,0,0"}});
        return trace(flags, {side, side});
    }

    glm::dvec3 floorAt(glm::ivec2 pixel) const {
        return frame.rayAt(glm::dvec2(pixel) + 0.5).origin * glm::dvec3(1, 0, 1);
    }

    /// Lambert's formula, from a level point to a polygon above it.
    static double formFactor(glm::dvec3 point, const std::vector<glm::dvec3>& corners) {
        double sum = 0;
        for (size_t index = 0; index < corners.size(); ++index) {
            const glm::dvec3 from = glm::normalize(corners[index] - point);
            const glm::dvec3 to = glm::normalize(corners[(index + 1) % corners.size()] - point);
            sum += std::acos(glm::dot(from, to)) * glm::normalize(glm::cross(from, to)).y;
        }
        return std::abs(sum) / (2 * std::numbers::pi);
    }

    static void forEachPixel(const Tile& tile, const std::function<void(glm::ivec2, glm::vec3)>& check) {
        for (int y = 0; y < tile.size().y && !HasFailure(); ++y)
            for (int x = 0; x < tile.size().x && !HasFailure(); ++x)
                check({x, y}, radianceAt(tile, {x, y}));
    }

    static MattModel blackRoom(int openSide) {
        return MattModel()
            .paint("black", glm::dvec3(0))
            .box({-2, -0.1, -2}, {2, 3, 2}, openSide)
            .paint("floor", glm::dvec3(0.5))
            .panel({-2, 0, -2}, {2, 0, 2});
    }

    Frame frame;
};

TEST_F(TracedLight, WhiteThingsVanishInAWhiteFurnace) {
    MattModel()
        .paint("white", glm::dvec3(1))
        .box({-1, 0, -1}, {1, 1, 1}, 4)
        .box({-0.3, 0, -0.3}, {0.3, 1.5, 0.3})
        .write("model.obj");
    forEachPixel(trace({{"environment", "white"}, {"angles", "-50,30,0"}}),
                 [](glm::ivec2, glm::vec3 light) { EXPECT_NEAR(light.g, 1, 0.06); });
}

TEST_F(TracedLight, ABallInTheOpenGivesBackItsAlbedo) {
    write("model.obj", sphereObj(1, 24));
    for (const std::string finish : {"roughness=1", "roughness=0.3,metalness=1", "roughness=0,metalness=1"}) {
        const std::string name = tracedFrame("model.obj", {}, {1, 1}).stage->instances()[0].material().name;
        const Tile tile = trace({{"environment", "white"}, {"material", "colour=#bcbcbc," + finish + ":" + name}});
        for (const glm::ivec2 pixel : {glm::ivec2(24, 24), glm::ivec2(18, 27), glm::ivec2(29, 20)})
            EXPECT_NEAR(radianceAt(tile, pixel).r, 0.503, 0.015) << finish;
    }
}

TEST_F(TracedLight, AWindowLightsTheFloorByItsFormFactor) {
    for (const double opacity : {0.0, 0.25}) {
        MattModel model =
            blackRoom(2).paint("wall", glm::dvec3(0)).wall({-2, -0.1, -2}, {2, 3, -2}, {-1, 1, -2}, {0.5, 2, -2});
        if (opacity > 0)
            model.paint("pane", glm::dvec3(0), 0, opacity).panel({-1, 1, -2}, {0.5, 2, -2});
        model.write("model.obj");
        forEachPixel(traceFloor({{"environment", "white"}}, 96), [&](glm::ivec2 pixel, glm::vec3 light) {
            const double wanted = 0.5 * (1 - opacity) *
                                  formFactor(floorAt(pixel), {{-1, 1, -2}, {0.5, 1, -2}, {0.5, 2, -2}, {-1, 2, -2}});
            if (floorAt(pixel).z > -1.5) {
                EXPECT_NEAR(light.g / wanted, 1, 0.06) << pixel.x << ' ' << pixel.y;
            }
        });
    }
}

TEST_F(TracedLight, AGlowingPanelLightsTheFloorByItsFormFactor) {
    blackRoom(-1).paint("lamp", glm::dvec3(0), 40).panel({0.2, 2.5, -0.4}, {0.5, 2.5, -0.2}).write("model.obj");
    forEachPixel(traceFloor({}, 192), [&](glm::ivec2 pixel, glm::vec3 light) {
        EXPECT_NEAR(light.g / (0.5 * 40 *
                               formFactor(floorAt(pixel),
                                          {{0.2, 2.5, -0.4}, {0.5, 2.5, -0.4}, {0.5, 2.5, -0.2}, {0.2, 2.5, -0.2}})),
                    1, 0.05);
    });
}

TEST_F(TracedLight, AllBouncesAddUpInAGlowingRoom) {
    MattModel().paint("room", {0.2, 0.5, 0.8}, 1).box({-2, 0, -2}, {2, 3, 2}).write("model.obj");
    glm::dvec3 mean(0);
    forEachPixel(trace({{"projection", "equirectangular"}, {"position", "0.5,1,0"}}, {192, 96}),
                 [&](glm::ivec2, glm::vec3 light) {
                     const glm::dvec3 share = glm::dvec3(light) * (1.0 - glm::dvec3(0.2, 0.5, 0.8));
                     mean += share / (192.0 * 96);
                     for (int channel = 0; channel < 3; ++channel)
                         EXPECT_NEAR(share[channel], 1, 0.1);
                 });
    for (int channel = 0; channel < 3; ++channel)
        EXPECT_NEAR(mean[channel], 1, 0.02);
}

TEST_F(TracedLight, ASealedRoomIsBlackAndSaysSo) {
    // Its walls have no thickness, and its floor goes on outside.
    MattModel()
        .paint("room", glm::dvec3(0.9))
        .box({-2, 0, -2}, {2, 3, 2}, 1)
        .panel({-9, 0, -9}, {9, 0, 9})
        .box({1, 0, 1}, {2, 2.9, 2})
        .write("model.obj");
    const Assignments inside = {{"projection", "equirectangular"}, {"position", "0.5,1,0"}};
    forEachPixel(trace(inside, {128, 64}), [](glm::ivec2 pixel, glm::vec3 light) {
        EXPECT_EQ(light, glm::vec3(0)) << pixel.x << ' ' << pixel.y;
    });

    const std::string command = "oriel render model.obj --trace on --position 0.5,1,0 --size 32 -o dark.png";
    EXPECT_THAT(shell(command).error, HasSubstr("no light reaches"));
    EXPECT_EQ(load("dark.png").pixel(16, 9), qRgb(0, 0, 0));
    EXPECT_EQ(shell(command + " --fill-light 1").error, "");
    EXPECT_GT(qGreen(load("dark.png").pixel(16, 9)), 150);
}

TEST_F(TracedLight, TheSunFallsThroughTheWindowAndBouncesFromTheFloor) {
    blackRoom(2)
        .paint("wall", glm::dvec3(0))
        .wall({-2, -0.1, -2}, {2, 3, -2}, {-1, 1, -2}, {0.5, 2, -2})
        .paint("card", glm::dvec3(1))
        .panel({1, 2.9, 1}, {1.1, 2.9, 1.1})
        .write("model.obj");
    // From behind and 45° high, so its patch runs from z = −1 to 0. The sky's own light is taken off.
    const auto sunlight = [&](const std::function<Tile(Assignments)>& draw) {
        const Tile without = draw({{"environment", "white"}});
        const Tile with =
            draw({{"environment", "white"}, {"sun", "on"}, {"sun-angles", "180,45"}, {"sun-softness", "0"}});
        return [with, without](glm::ivec2 pixel) { return radianceAt(with, pixel).r - radianceAt(without, pixel).r; };
    };
    const double patch = 0.5 * 0.98 * std::sqrt(0.5);
    const auto onFloor = sunlight([&](const Assignments& flags) { return traceFloor(flags); });
    for (int y = 0; y < 48; ++y)
        for (int x = 0; x < 48; ++x) {
            const glm::dvec3 point = floorAt({x, y});
            ASSERT_NEAR(onFloor({x, y}), point.x > -1 && point.x < 0.5 && point.z > -1 && point.z < 0 ? patch : 0,
                        0.004);
        }
    const auto onCard = sunlight([&](Assignments flags) {
        flags.insert(flags.end(), {{"position", "1.05,2.8,1.05"}, {"angles", "90,0,0"}, {"fov", "10"}});
        return trace(flags, {9, 9});
    });
    EXPECT_NEAR(onCard({4, 4}) /
                    (patch * formFactor({1.05, 2.9, 1.05}, {{-1, 0, -1}, {0.5, 0, -1}, {0.5, 0, 0}, {-1, 0, 0}})),
                1, 0.06);
}

TEST_F(TracedLight, WhatIsCutAwayCanStillKeepTheSunOut) {
    roomWithWindow(glm::dvec3(0.1)).write("model.obj");
    Assignments flags = {{"environment", "white"}, {"sun", "on"}, {"sun-angles", "180,45"}, {"section", "y=0.5"}};
    const auto contrast = [&] {
        const Tile floor = traceFloor(flags);
        return radianceAt(floor, {21, 18}).r / radianceAt(floor, {21, 30}).r;
    };
    EXPECT_NEAR(contrast(), 1, 0.03);
    flags.push_back({"cut-casts-shadows", "on"});
    EXPECT_GT(contrast(), 1.6);
}

TEST_F(TracedLight, TheSunInAPhotographCastsASharpShadow) {
    // One bright texel, 45° up towards −z, in a black sky of 64 by 32.
    std::string texels(size_t(4 * 64 * 32), '\0');
    texels.replace(size_t(4 * (64 * 8 + 32)), 4, "\x80\x80\x80\x88");
    write("sun.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n" + texels);
    MattModel()
        .paint("floor", glm::dvec3(0.5))
        .panel({-2, 0, -2}, {2, 0, 2})
        .paint("screen", glm::dvec3(0))
        .panel({-2, 0, -1}, {0, 1, -1})
        .write("model.obj");
    const Tile floor = traceFloor({{"environment", "sun.hdr"}});
    const double height = glm::radians(90 - 8.5 * 180 / 32);
    const double solidAngle = std::pow(std::numbers::pi / 32, 2) * std::cos(height);
    EXPECT_NEAR(radianceAt(floor, {36, 18}).g / (0.5 * 128 * solidAngle * std::sin(height) / std::numbers::pi), 1,
                0.06);
    EXPECT_LT(radianceAt(floor, {12, 18}).g, 0.02 * radianceAt(floor, {36, 18}).g);
}

TEST_F(TracedLight, ALampFadesByDistanceAndCastsShadows) {
    const Json lamp = {{"KHR_lights_punctual", {{"light", 0}}}};
    const Json level = {-std::sqrt(0.5), 0, 0, std::sqrt(0.5)};
    write("lamp.gltf",
          squareGltf(
              {{"extensions", {{"KHR_lights_punctual", {{"lights", {{{"type", "point"}}}}}}}},
               {"scenes", {{{"nodes", {0, 1, 2}}}}},
               {"nodes",
                {{{"mesh", 0}, {"rotation", level}, {"translation", {-2, 0, 2}}, {"scale", {4, 4, 4}}},
                 {{"mesh", 0}, {"rotation", level}, {"translation", {0.25, 0.5, 0.25}}, {"scale", {0.5, 0.5, 0.5}}},
                 {{"translation", {0, 1, 0}}, {"extensions", lamp}}}}}));
    const std::string name = tracedFrame("lamp.gltf", {}, {1, 1}).stage->instances()[0].material().name;
    const auto draw = [&](const char* lights) {
        frame = tracedFrame("lamp.gltf",
                            {{"environment", "white"},
                             {"model-lights", lights},
                             {"material", "colour=#505050,metalness=0,roughness=1:" + name},
                             {"projection", "orthographic"},
                             {"extent", "3.9"},
                             {"position", "0,0.2,0"},
                             {"angles", "-90,0,0"}},
                            {48, 48});
        return trace::Tracer().draw(frame, middleEye, {48, 48}, {{0, 0}, {48, 48}}, {1, Output::Linear});
    };
    const Tile with = draw("on");
    const Tile without = draw("off");
    const auto strengthAt = [&](glm::ivec2 pixel) {
        return (radianceAt(with, pixel).g - radianceAt(without, pixel).g) *
               std::pow(glm::distance(floorAt(pixel), {0, 1, 0}), 3);
    };
    EXPECT_NEAR(strengthAt({10, 24}) / strengthAt({23, 23}), 1, 0.03);
    EXPECT_LT(strengthAt({36, 24}), 0.02 * strengthAt({23, 23}));
}

TEST_F(TracedLight, WindowsAreFoundOnTheInnerFaceOfTheirWall) {
    MattModel model = roomWithWindow();
    model.wall({-2, 0, -2.3}, {2, 3, -2.3}, {-1, 1, -2.3}, {0.5, 2, -2.3});
    model.panel({-1, 1, -2.3}, {0.5, 1, -2})
        .panel({-1, 2, -2.3}, {0.5, 2, -2})
        .panel({-1, 1, -2.3}, {-1, 2, -2})
        .panel({0.5, 1, -2.3}, {0.5, 2, -2});
    model.paint("pane", glm::dvec3(1), 0, 0.1)
        .panel({-0.95, 1.05, -2.2}, {-0.3, 1.95, -2.2})
        .panel({-0.2, 1.05, -2.2}, {0.45, 1.95, -2.2})
        .write("model.obj");
    frame = tracedFrame("model.obj", {}, {1, 1});
    const trace::World world(std::make_shared<const trace::Geometry>(*frame.stage), frame);
    const std::vector<trace::Window> windows = trace::findWindows(world);
    ASSERT_EQ(windows.size(), 1);
    const double unit = world.geometry().unit();
    EXPECT_LT(glm::distance(world.geometry().toWorld(windows[0].at(glm::vec2(0.5F))), {-0.25, 1.5, -2}), 1e-4);
    EXPECT_NEAR(windows[0].area * unit * unit, 1.5, 1e-4);
    EXPECT_NEAR(windows[0].depth * unit, 0.3, 1e-4);
    EXPECT_EQ(windows[0].outward, glm::vec3(0, 0, -1));
}

TEST_F(TracedLight, PixelsDependOnNeitherTilesNorThreadsNorWhatCameBefore) {
    roomWithWindow().paint("table", {0.5, 0.3, 0.1}).box({0, 0, 0}, {1, 0.7, 0.6}).write("model.obj");
    const glm::ivec2 size(64, 32);
    frame = tracedFrame("model.obj",
                        {{"projection", "equirectangular"},
                         {"position", "-0.5,1.5,1"},
                         {"sun-angles", "170,40"},
                         {"material", "roughness=0.3:table"},
                         {"trace-quality", "draft"}},
                        size);
    const Tile whole = trace::Tracer().draw(frame, leftEye, size, {{0, 0}, size}, {});

    const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    trace::Tracer tracer;
    Frame moved = frame;
    moved.camera.placement.location.x += 0.7;
    tracer.draw(moved, middleEye, {16, 8}, {{0, 0}, {16, 8}}, {});
    for (const PixelRect area : {PixelRect{{37, 19}, {27, 13}}, {{0, 19}, {37, 13}}, {{0, 0}, {64, 19}}}) {
        const Tile piece = tracer.draw(frame, leftEye, size, area, {});
        for (int row = 0; row < area.size.y; ++row)
            ASSERT_EQ(std::memcmp(piece.row(row), whole.row(area.origin.y + row) + size_t(4 * area.origin.x),
                                  piece.rowBytes()),
                      0)
                << row;
    }
}

TEST_F(TracedLight, ARoomIsSmoothAndTheSameAtSurveyCoordinates) {
    roomWithWindow().write("model.obj");
    const Tile near =
        trace({{"environment", "white"}, {"position", "0,1.5,0"}, {"angles", "0,180,0"}, {"fov", "60"}}, {96, 96});
    const Tile far = trace({{"environment", "white"},
                            {"position", "500000,1.5,4000000"},
                            {"angles", "0,180,0"},
                            {"fov", "60"},
                            {"transform", "500000,0,4000000:@1"}},
                           {96, 96});
    forEachPixel(near, [&](glm::ivec2 pixel, glm::vec3 light) {
        EXPECT_NEAR(radianceAt(far, pixel).g / light.g, 1, 0.05);
        if (pixel.x >= 4 && pixel.x < 92) {
            EXPECT_NEAR((radianceAt(near, pixel - glm::ivec2(4, 0)).g + radianceAt(near, pixel + glm::ivec2(4, 0)).g) /
                            2 / light.g,
                        1, 0.015);
        }
    });
}

} // namespace oriel::test
