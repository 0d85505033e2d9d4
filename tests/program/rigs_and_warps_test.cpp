#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class RigsAndWarps : public Sandbox {
protected:
    RigsAndWarps() { writeRoom(); }

    /// For a 2:1 projector. Its right half shows the picture mirrored, and its left half nothing.
    static std::string halfMesh(const std::string& brightness = "1") {
        std::string text = "2\n3 2\n";
        for (const std::string y : {"-1", "1"})
            for (const std::string& node : Texts{"-2 Y 0 V -1", "0 Y 1 V " + brightness, "2 Y 0 V " + brightness})
                text += replaced(replaced(node, "Y", y), "V", y == "1" ? "1" : "0") + "\n";
        return text;
    }
    const std::string dome = "room.obj --shading unlit --samples 1 --position 0,0,0 --preset dome ";
};

TEST_F(RigsAndWarps, AllWallsShareOnePairOfEyes) {
    // The room faces −x, and the head looks at its right wall.
    succeed("oriel render room.obj --shading unlit --samples 1 --rig cave --position 0.1,0.2,0.3 --angles 0,90,0 "
            "--head 0.4,1.5,-0.2 "
            "--head-angles 0,-90,0 --rig-scale 2 --stereo side-by-side --separate-faces --size 320 -o wall.png");
    const auto inWorld = [](glm::dvec3 room) {
        return glm::dvec3(0.1, 0.2, 0.3) + 2.0 * glm::dvec3(room.z, room.y - 1.6, -room.x);
    };
    const std::map<std::string, glm::dmat3> middlesAndHalfSides = {
        {"left", {{-1.5, 1.5, 0}, {0, 0, -1.5}, {0, 1.5, 0}}},
        {"front", {{0, 1.5, -1.5}, {1.5, 0, 0}, {0, 1.5, 0}}},
        {"right", {{1.5, 1.5, 0}, {0, 0, 1.5}, {0, 1.5, 0}}},
        {"floor", {{0, 0, 0}, {1.5, 0, 0}, {0, 0, -1.5}}}};
    for (const auto& wall : middlesAndHalfSides)
        for (const int eye : {0, 1}) {
            const glm::dvec3 origin = inWorld({0.4, 1.5, -0.2 + (eye == 0 ? -0.032 : 0.032)});
            const auto rays = [&](glm::dvec2 uv) {
                return PlainRay{origin, inWorld(wall.second * glm::dvec3(1, uv)) - origin};
            };
            EXPECT_EQ(strayPixels(load("wall-" + wall.first + ".png").copy(80 * eye, 0, 80, 80), rays), 0)
                << wall.first << eye;
        }
}

TEST_F(RigsAndWarps, ScreensOfAnySizeKeepTheirShape) {
    const std::string rig =
        "oriel render room.obj --rig 'wide=-2,1,-2,2,1,-2,-2,2,-2; ../tall=2,0,-1,2,0,0,2,3,-1' --size 250 -o a.png ";
    succeed(rig + "--separate-faces");
    EXPECT_EQ(load("a-wide.png").size(), QSize(200, 50));
    EXPECT_EQ(load("a-_.._tall.png").size(), QSize(50, 150));
    EXPECT_THAT(shell(rig + "--head 0,1,-3").error, HasSubstr("--head: is behind"));
    EXPECT_EQ(shell("oriel render room.obj --rig skew=0,0,0,1,0,0,1,1,0 -o a.png").status, 2);
}

TEST_F(RigsAndWarps, AMeshSaysWhatEachPixelShows) {
    write("half.data", "\xEF\xBB\xBF" + replaced(halfMesh(), "\n", " \r\n"));
    const QImage warped = render(dome + "--warp half.data --size 200");
    ASSERT_EQ(warped.size(), QSize(200, 100));
    EXPECT_EQ(boundsOf(warped.copy(0, 0, 100, 100), qRgb(0, 0, 0)), QRect(0, 0, 100, 100));
    const auto rays = [](glm::dvec2 uv) -> std::optional<PlainRay> {
        const glm::dvec2 side = glm::normalize(uv) * std::sin(glm::length(uv) * glm::half_pi<double>());
        return glm::length(uv) > 1
                   ? std::nullopt
                   : std::optional(PlainRay{glm::dvec3(0),
                                            {-side.x, std::cos(glm::length(uv) * glm::half_pi<double>()), side.y}});
    };
    EXPECT_EQ(strayPixels(warped.copy(100, 0, 100, 100), rays), 0);

    write("dim.data", halfMesh("0.5"));
    const QImage pair = render(dome + "--warp dim.data --stereo top-bottom --size 200x100");
    ASSERT_EQ(pair.size(), QSize(200, 200));
    EXPECT_NEAR(qBlue(pair.pixel(150, 150)), qBlue(warped.pixel(150, 50)) / 2.0, 1);
}

TEST_F(RigsAndWarps, AMeshTravelsWithItsSceneAndIsNotWrittenOver) {
    std::filesystem::create_directory("show");
    write("show/half.png", halfMesh());
    succeed("oriel save --demo --mirror-size 16 --preset dome --warp show/half.png --show-output HDMI-1 -o "
            "show/s.oriel && mv show moved");
    EXPECT_EQ(render("moved/s.oriel --size 64").size(), QSize(64, 32));
    EXPECT_EQ(parseJson(read("moved/s.oriel"))["show"]["outputs"][0]["screen"], "HDMI-1");
    EXPECT_EQ(shell("oriel render moved/s.oriel -o moved/half.png").status, 2);
}

TEST_F(RigsAndWarps, ABadMeshIsNamedWithItsCause) {
    const std::map<std::string, std::string> causes = {
        {"", "not a warp mesh"},
        {"2\n99999 99999\n", "and has 0"},
        {replaced(halfMesh(), "2 1 0 1 1", "2 1 0 1"), "line 8 must have five"},
        {replaced(halfMesh(), "-2 -1", "nan -1"), "line 3"},
        {halfMesh("-1"), "none of its cells"}};
    for (const auto& [text, cause] : causes) {
        write("bad.data", text);
        const Outcome outcome = shell("oriel render room.obj --warp bad.data -o a.png");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.error, testing::AllOf(HasSubstr("bad.data: "), HasSubstr(cause)));
    }
}

TEST_F(RigsAndWarps, AnAlignmentFrameHasItsCirclesAtTheirElevations) {
    const QImage frame = render("room.obj --preset dome --tilt 20 --test-pattern --size 900");
    const auto greyAt = [&](double elevation) {
        const glm::dvec2 place = 450.0 + 5 * (90 - elevation) * glm::dvec2(std::cos(0.44), std::sin(0.44));
        return qGray(frame.pixel(int(place.x), int(place.y)));
    };
    for (const double elevation : {30, 60}) {
        EXPECT_GT(greyAt(elevation), 150);
        EXPECT_EQ(greyAt(elevation + 1), 0);
    }
}

TEST_F(RigsAndWarps, ARigsEyesConvergeOnItsScreensWhateverIsAsked) {
    for (const std::string flag : {"--convergence 3", "--parallax 1,1", "--behind-glass"})
        EXPECT_THAT(shell("oriel render room.obj --rig wall --stereo anaglyph --size 32 -o a.png " + flag).error,
                    HasSubstr(flag.substr(0, flag.find(' ')) + " has no effect"));
}

} // namespace oriel::test
