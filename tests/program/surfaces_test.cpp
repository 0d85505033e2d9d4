#include "tests/support/sandbox.h"

#include <random>
#include <sstream>

namespace oriel::test {

class Surfaces : public Sandbox {};

TEST_F(Surfaces, ALightStraightBehindAParallelViewAddsNothing) {
    const auto litFrom = [](const std::string& rotation, const std::string& flags) {
        write(
            "a.gltf",
            squareGltf(parseJson(
                R"({"scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0}, {"rotation": )" + rotation +
                R"(, "extensions": {"KHR_lights_punctual": {"light": 0}}}], "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional"}]}}})")));
        return render("a.gltf --projection orthographic --view front --size 16x16 --environment white --exposure -1 " +
                      flags)
            .pixel(8, 8);
    };
    const QRgb unlit = litFrom("[0, 1, 0, 0]", "--model-lights off");
    EXPECT_GT(qRed(unlit), 100);
    EXPECT_LE(difference(litFrom("[0, 1, 0, 0]", ""), unlit), 1);
    EXPECT_LE(difference(litFrom("[0, 1, 0, 0]", "--model-lights off --sun --sun-angles 180,0"), unlit), 1);
}

TEST_F(Surfaces, ADenseScanShowsNoColourThatItsVerticesLack) {
    constexpr int side = 300;
    std::mt19937 random(3);
    std::ostringstream scan;
    for (int vertex = 0; vertex < side * side; ++vertex) {
        const int grey = random() % 2 == 0 ? 100 : 140;
        scan << "v " << vertex % side << ' ' << vertex / side << " 0 " << grey << ' ' << grey << ' ' << grey << '\n';
    }
    for (int corner = 1; corner <= side * (side - 1); ++corner)
        if (corner % side != 0)
            scan << "f " << corner << ' ' << corner + 1 << ' ' << corner + side + 1 << ' ' << corner + side << '\n';
    write("scan.obj", scan.str());
    const QImage picture =
        render("scan.obj --shading unlit --projection orthographic --view front --extent 250 --size 47x47");
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            ASSERT_THAT(qRed(picture.pixel(x, y)), testing::AllOf(testing::Ge(98), testing::Le(142))) << x << ' ' << y;
}

TEST_F(Surfaces, APictureOfASeriesIsThePictureAlone) {
    write("balls.obj", "o ball\n" + sphereObj(1, 12) + "o post\nv 2 -1 0\nv 3 -1 0\nv 2 2 1\nf -3 -2 -1\n");
    const std::string light = " --sun --ground --size 64x48 --mirror-size 32";
    succeed("oriel save balls.obj -o s.oriel --shading wireframe --save-view wire && oriel save s.oriel -o s.oriel "
            "--shading lit --save-view lit");
    succeed("oriel render s.oriel --views wire,lit -o both.png" + light);
    EXPECT_EQ(shareDiffering(load("both-lit.png"), render("s.oriel" + light), 0), 0);

    const std::string turn =
        "oriel render balls.obj --mirror ball --light-follows-camera --sequence turntable --frame-count 3" + light;
    succeed(turn + " -o all.png && " + turn + " --frames 3 -o one.png");
    EXPECT_EQ(shareDiffering(load("all-0003.png"), load("one-0003.png"), 0), 0);
}

TEST_F(Surfaces, TheRendererIsNamedAndCanBeChosen) {
    EXPECT_THAT(succeed("force_gl_renderer=Anything oriel --version"),
                testing::AllOf(testing::StartsWith("Oriel "), HasSubstr("\nRenderer: Anything\n"),
                               HasSubstr("--device software: ")));
    write("a.gltf", squareGltf());
    EXPECT_FALSE(boundsOf(render("a.gltf --device software --size 32 --shading unlit"), qRgb(255, 0, 0)).isEmpty());
    const Outcome absent = shell("oriel render a.gltf --device 99 -o a.png");
    EXPECT_EQ(absent.status, 2);
    EXPECT_THAT(absent.error, HasSubstr("--device: there is no graphics card 99"));
}

} // namespace oriel::test
