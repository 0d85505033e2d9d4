#include "core/render/environment.h"
#include "core/render/lights.h"
#include "core/view/shot.h"
#include "tests/support/blocks.h"
#include "tests/support/ifc_text.h"

#include <cmath>

namespace oriel::test {

class SunStudies : public IfcFiles {
protected:
    /// The sun then stands 53.992° high, at a bearing of 226.982°.
    static inline const std::string berlin = " --place 52.52,13.4 --date 2026-06-21T15:00+02:00 ";
    /// 10 m across, at 4 cm a pixel, with the origin in the middle.
    static inline const std::string plan = " --projection orthographic --position 0,20,0 --angles -90,0,0 "
                                           "--box -5,5,5,-5 --size 250x250 --occlusion off --tone-mapping off ";

    static double lightAt(const QImage& picture, int x, int y) {
        return linearFromSrgb(glm::vec3(float(qGreen(picture.pixel(x, y))) / 255)).g;
    }

    /// A room of 4 × 4 m about the origin. Its south wall is 0.2 m thick, and glazed from 1 m to 2 m up and 2 m wide.
    static void writeGlazedRoom() {
        write("blocks.mtl", "newmtl wall\nKd 0.7 0.7 0.7\nnewmtl pane\nKd 0.7 0.8 0.9\nd 0.2\n");
        write("room.obj", objOf({{"floor", {-2.2, -0.2, -2.2}, {4.4, 0.2, 4.4}, 0, "wall"},
                                 {"roof", {-2.2, 2.5, -2.2}, {4.4, 0.2, 4.4}, 0, "wall"},
                                 {"north", {-2.2, 0, -2.2}, {4.4, 2.5, 0.2}, 0, "wall"},
                                 {"west", {-2.05, 0, -2}, {0.05, 2.5, 4}, 0, "wall"},
                                 {"east", {2, 0, -2}, {0.05, 2.5, 4}, 0, "wall"},
                                 {"left", {-2.2, 0, 2}, {1.2, 2.5, 0.2}, 0, "wall"},
                                 {"right", {1, 0, 2}, {1.2, 2.5, 0.2}, 0, "wall"},
                                 {"sill", {-1, 0, 2}, {2, 1, 0.2}, 0, "wall"},
                                 {"lintel", {-1, 2, 2}, {2, 0.5, 0.2}, 0, "wall"},
                                 {"pane", {-1, 1, 2.1}, {2, 1, 0.02}, 0, "pane"}}));
    }

    /// Square metres of the room's floor that are in the sun, and the middle of them as x and z.
    static std::pair<double, glm::dvec2> sunPatchIn(const std::string& flags) {
        const QImage picture = render("room.obj --section y=1.2 --exposure -1" + plan + flags);
        double area = 0;
        glm::dvec2 sum(0);
        for (int y = 75; y < 175; ++y)
            for (int x = 75; x < 175; ++x)
                if (lightAt(picture, x, y) > 0.2) {
                    area += 0.04 * 0.04;
                    sum += (glm::dvec2(x, y) - 124.5) * 0.04 * 0.04 * 0.04;
                }
        return {area, sum / area};
    }
};

TEST_F(SunStudies, APolesShadowLiesWhereTheEphemerisSays) {
    write("pole.obj", objOf({{"pole", {-0.1, 0, -0.1}, {0.2, 4, 0.2}}}));
    for (const double north : {0, 110}) {
        const QImage picture = render("pole.obj" + plan + berlin + "--north " + formatNumber(north));
        const double sunlit = lightAt(picture, 2, 2);
        glm::dvec2 sum(0);
        double shade = 0;
        for (int y = 0; y < 250; ++y)
            for (int x = 0; x < 250; ++x)
                if (lightAt(picture, x, y) < sunlit / 2) {
                    sum += (glm::dvec2(x, y) - 124.5) * 0.04;
                    ++shade;
                }
        // It falls away from the sun, and its middle is the shadow of the pole's. The pole hides its foot.
        const glm::dvec2 middle = sum / (shade + 25);
        const double bearing = glm::radians(226.982 + north);
        const glm::dvec2 expected =
            2 / std::tan(glm::radians(53.992)) * glm::dvec2(-std::sin(bearing), std::cos(bearing));
        EXPECT_LT(glm::distance(middle, expected), 0.03) << north;
        const glm::ivec2 inShade = expected / 0.04 + 125.0;
        EXPECT_NEAR(sunlit / lightAt(picture, inShade.x, inShade.y), 6, 1);
    }
}

TEST_F(SunStudies, APlanShowsWhereTheSunReallyFalls) {
    writeGlazedRoom();
    const std::string fromSouth = "--environment sky --sun-angles 0,35 --cut-casts-shadows on";
    const double reach = 1 / std::tan(glm::radians(35.0));
    // From the shadow of the sill's inner edge to that of the lintel's outer edge.
    const glm::dvec2 ends(2 - reach, 2.2 - 2 * reach);
    for (const char* shading : {" --shading lit", " --shading clay"}) {
        const auto [area, middle] = sunPatchIn(fromSouth + shading);
        EXPECT_NEAR(area, 2 * (ends[0] - ends[1]), 0.06) << shading;
        EXPECT_LT(glm::distance(middle, {0, (ends[0] + ends[1]) / 2}), 0.02) << shading;
    }
    EXPECT_EQ(sunPatchIn(berlin + "--north 90").first, 0);
    EXPECT_GT(sunPatchIn(berlin + "--north 90 --cut-casts-shadows off").first, 8);
    EXPECT_EQ(sunPatchIn("--environment sky --sun-angles 100,12 --cut-casts-shadows on").first, 0);
}

TEST_F(SunStudies, ASunThatHasSetGivesNoLight) {
    write("block.obj", objOf({{"block"}}));
    for (const char* environment : {"studio", "daylight", "white", "sky"}) {
        const std::string flags = "block.obj --size 48x32 --sun-angles 20,-4 --environment " + std::string(environment);
        EXPECT_EQ(render(flags + " --sun on"), render(flags + " --sun off")) << environment;
    }
}

TEST_F(SunStudies, TheBackdropIsTheSameOnTheProcessor) {
    write("block.obj", objOf({{"block", {0, 0, 0}, glm::dvec3(0.01)}}));
    const std::string flags = "--environment sky --sun-angles 130,9 --exposure -2";
    const QImage picture =
        render("block.obj --projection equirectangular --position 0,5,0 --angles 0,0,0 --size 128x64 "
               "--tone-mapping off " +
               flags);
    const Look look{.environment = "sky", .sunAngles = {130, 9}};
    const auto environment =
        Environment::of(makeFrame(std::make_shared<const Stage>(Scenes{sceneOf({{"block"}})}), {}, look, {8, 8}));
    for (int y = 0; y < 64; y += 5)
        for (int x = 0; x < 128; x += 3) {
            const float turn = glm::radians((float(x) + 0.5F) / 128 * 360 - 180);
            const float height = glm::radians(90 - (float(y) + 0.5F) / 64 * 180);
            const glm::vec3 way(std::sin(turn) * std::cos(height), std::sin(height),
                                -std::cos(turn) * std::cos(height));
            const double expected = std::min(environment->seenTowards(way, 0.05F).g / 4, 1.0F);
            ASSERT_NEAR(lightAt(picture, x, y), expected, 0.004 + 0.05 * expected) << x << ", " << y;
        }
}

TEST_F(SunStudies, TheGroundBuriesACellarUnlessThatIsWhatIsLookedAt) {
    const auto storey = [](int number, const std::string& height, const std::string& elevation) {
        return replaced(product(number, "IFCBUILDINGSTOREY", "Storey", "", "0,0," + height), ",$,$);",
                        ",$,$," + elevation + ");");
    };
    write("house.ifc", ifc(storey(10, "97", "-3.") + storey(11, "100", "0.") +
                           product(20, "IFCWALL", "Cellar", body(block("0,0,97", "4,4,3"))) +
                           product(21, "IFCWALL", "House", body(block("0,0,100", "4,4,3")))));
    const auto showsCellar = [](const std::string& view) {
        const std::string flags = "house.ifc --size 64x64 --occlusion off" + berlin + view + " --material colour=";
        // The same point of the cellar's wall lies in the middle of each picture.
        return qRed(render(flags + "red:Plain").pixel(32, 32)) > qRed(render(flags + "blue:Plain").pixel(32, 32)) + 9;
    };
    const std::string fromAbove = "--target 2,0,98.5 --position 2,-30,102";
    EXPECT_FALSE(showsCellar(fromAbove));
    EXPECT_FALSE(showsCellar(fromAbove + " --projection orthographic"));
    EXPECT_FALSE(showsCellar(fromAbove + " --projection fisheye --section z=101"));
    EXPECT_TRUE(showsCellar(fromAbove + " --section x=3.5"));
    EXPECT_TRUE(showsCellar(fromAbove + " --section z=99.5"));
    EXPECT_TRUE(showsCellar(fromAbove + " --ground-level 97"));
    EXPECT_TRUE(showsCellar("--target 2,0,98.5 --position 2,-9,90"));
}

TEST_F(SunStudies, ADayRunsFromSunriseToSunset) {
    write("pole.obj", objOf({{"pole", {-0.1, 0, -0.1}, {0.2, 4, 0.2}}}));
    const std::string flags = "pole.obj --size 200x120 --place 52.52,13.4 --date 2026-06-21T";
    succeed("oriel render " + flags + "09:00+02:00 --sequence day --frame-count 3 -o 'day{frame}.png'");
    EXPECT_THAT(read("day0001.png"), HasSubstr("2026-06-21T04:43"));
    EXPECT_THAT(read("day0003.png"), HasSubstr("2026-06-21T21:33"));

    const std::string afternoon =
        "oriel render " + flags + "09:00+02:00 --sequence day --hours 14:00-15:00 --frames 13";
    succeed(afternoon + " -o 'stamped{frame}.png' && " + afternoon + " --time-stamp off -o 'plain{frame}.png'");
    EXPECT_EQ(load("plain0013.png"), render(flags + "15:00+02:00"));
    EXPECT_EQ(load("stamped0013.png"), render(flags + "15:00+02:00 --time-stamp"));
    EXPECT_GT(shareDiffering(load("stamped0013.png"), load("plain0013.png"), 20), 0.05);
    EXPECT_EQ(load("stamped0013.png").copy(0, 60, 200, 60), load("plain0013.png").copy(0, 60, 200, 60));
}

TEST_F(SunStudies, ScenesViewsAndPicturesKeepIt) {
    write("block.obj", objOf({{"block"}}));
    const QImage direct = render("block.obj --size 48x32 --north 30" + berlin);
    std::filesystem::rename("rendered.png", "direct.png");
    succeed("oriel save block.obj --north 30" + berlin + "--save-view summer --keep look -o a.oriel");
    EXPECT_EQ(render("a.oriel --size 48x32"), direct);
    succeed("oriel save a.oriel --sun-angles 0,10 -o a.oriel");
    EXPECT_NE(render("a.oriel --size 48x32"), direct);
    EXPECT_EQ(render("a.oriel --size 48x32 --camera summer"), direct);
    EXPECT_EQ(render("block.obj --view-from direct.png"), direct);
}

TEST_F(SunStudies, WhatCannotWorkIsRefused) {
    write("block.obj", objOf({{"block"}}));
    const std::vector<std::pair<std::string, std::string>> refusals = {
        {"--date 2026-06-21T15:00+02:00", "--place: is needed"},
        {"--sequence day", "--place: is needed"},
        {"--place 52,13 --date 2026-06-21T15:00", "offset from UTC"},
        {"--place 95,13", "--place: expected"},
        {"--place 52,13 --sun-angles 0,10", "--sun-angles"},
        {"--date 2026-06-21T15:00Z --sun-angles 0,10", "--sun-angles"},
        {"--sequence day --sun-angles 0,10", "--sun-angles"},
        {"--place 80,13 --date 2026-12-21T12:00Z --sequence day", "does not rise"},
        {"--place 52,13 --hours 08:00-10:00", "--sequence day"},
        {"--time-stamp", "--time-stamp: needs --date"},
        {"--ground-level 2", "--ground-level"}};
    for (const auto& [flags, message] : refusals) {
        const Outcome outcome = shell("oriel render block.obj -o a.png " + flags);
        EXPECT_EQ(outcome.status, 2) << flags;
        EXPECT_THAT(outcome.error, HasSubstr(message)) << flags;
    }
}

} // namespace oriel::test
