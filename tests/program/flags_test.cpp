#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

namespace oriel::test {
namespace {

constexpr QRgb black = 0xff000000;
constexpr QRgb red = 0xffff0000;
constexpr QRgb green = 0xff00ff00;
const std::string exact = " --shading unlit --samples 1 --background black ";
const std::string inRoom = "room.obj --position 0,0,0" + exact;
/// Shows x and y from −2 to 2, at ten pixels a unit.
const std::string chart =
    exact + "--projection orthographic --box -2,2,2,-2 --position 0,0,5 --angles 0,0,0 --size 40 ";

double tangent(double degrees) {
    return std::tan(glm::radians(degrees));
}

glm::dmat3 turn(double degrees, glm::dvec3 axis) {
    return {glm::rotate(glm::dmat4(1), glm::radians(degrees), axis)};
}

/// Rays from the origin.
RayField looking(const std::function<glm::dvec3(glm::dvec2)>& direction) {
    return [=](glm::dvec2 uv) { return PlainRay{glm::dvec3(0), direction(uv)}; };
}

/// A flat camera at the origin, by the slopes of its half sides and of its centre.
RayField flat(glm::dvec2 half, glm::dvec2 centre = glm::dvec2(0), const glm::dmat3& axes = glm::dmat3(1)) {
    return looking([=](glm::dvec2 uv) { return axes * glm::dvec3(centre + uv * half, -1); });
}

/// An equidistant fisheye at the origin, by the radians to its sides and to the rim of its circle.
RayField fisheye(glm::dvec2 half, double rim, double pitch = 0) {
    return [=](glm::dvec2 uv) -> std::optional<PlainRay> {
        const double angle = glm::length(uv * half);
        if (angle > rim)
            return std::nullopt;
        return PlainRay{glm::dvec3(0),
                        turn(pitch, {1, 0, 0}) * glm::dvec3(uv * half / angle * std::sin(angle), -std::cos(angle))};
    };
}

/// The pixels of the chart that a rectangle covers.
QRect onChart(double left, double bottom, double right, double top) {
    return QRectF(20 + 10 * left, 20 - 10 * top, 10 * (right - left), 10 * (top - bottom)).toRect();
}

glm::dvec3 linear(QRgb colour) {
    const auto decode = [](int byte) {
        return byte <= 10 ? byte / 255.0 / 12.92 : std::pow((byte / 255.0 + 0.055) / 1.055, 2.4);
    };
    return {decode(qRed(colour)), decode(qGreen(colour)), decode(qBlue(colour))};
}

void expectLight(QRgb colour, glm::dvec3 expected) {
    for (int channel = 0; channel < 3; ++channel)
        EXPECT_NEAR(linear(colour)[channel], std::clamp(expected[channel], 0.0, 1.0), 0.015) << "channel " << channel;
}

QRgb middleOf(const QImage& picture) {
    return picture.pixel(picture.width() / 2, picture.height() / 2);
}

/// A Radiance picture of 16 × 8 pixels whose columns have the given light, each below 2.
std::string radianceFile(const std::function<glm::dvec3(int)>& lightOfColumn) {
    std::string bytes = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 16\n";
    for (int pixel = 0; pixel < 16 * 8; ++pixel) {
        const glm::ivec3 mantissas(lightOfColumn(pixel % 16) * 128.0);
        bytes += {char(mantissas.r), char(mantissas.g), char(mantissas.b), char(129)};
    }
    return bytes;
}

/// The red unit square, with the clips Right and Up, which move it by one unit in two seconds.
std::string movingSquareGltf() {
    Json document = parseJson(squareGltf());
    const size_t times = addFloats(document, {0, 2}, "SCALAR");
    for (const auto& [name, x, y] : {std::tuple("Right", 1.0F, 0.0F), {"Up", 0.0F, 1.0F}}) {
        Json clip = parseJson(R"({"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]})");
        clip["name"] = name;
        clip["samplers"].push_back({{"input", times}, {"output", addFloats(document, {0, 0, 0, x, y, 0}, "VEC3")}});
        document["animations"].push_back(clip);
    }
    return document.dump();
}

} // namespace

class Flags : public Sandbox {
protected:
    Flags() {
        writeRoom();
        write("square.gltf", movingSquareGltf());
    }

    static int straysInRoom(const std::string& flags, const RayField& rays) {
        return strayPixels(render(inRoom + flags), rays);
    }

    static Json cameraOf(const std::string& arguments) {
        render(arguments + " --camera-json camera.json");
        return parseJson(read("camera.json"))["pictures"][0];
    }
};

TEST_F(Flags, VersionIsTheOneThatPicturesName) {
    const std::string version = succeed("oriel --version | sed -n 1p");
    EXPECT_THAT(version, testing::MatchesRegex("[Oo]riel [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    render("square.gltf" + chart);
    EXPECT_EQ(succeed("exiftool -s3 -CreatorTool rendered.png"), "O" + version.substr(1));
}

TEST_F(Flags, AspectGivesTheHeight) {
    const QImage picture = render(inRoom + "--angles 0,0,0 --fov 90 --aspect 2.5 --size 80");
    EXPECT_EQ(picture.size(), QSize(80, 32));
    EXPECT_EQ(strayPixels(picture, flat({2.5, 1})), 0);
}

TEST_F(Flags, LevelKeepsOnlyTheYaw) {
    EXPECT_EQ(
        straysInRoom("--angles 30,40,20 --level --fov 90 --size 48x48", flat({1, 1}, {0, 0}, turn(40, {0, 1, 0}))), 0);
}

TEST_F(Flags, FocalLengthSpansTheLongSideOfA36MillimetreFrame) {
    EXPECT_EQ(straysInRoom("--angles 0,0,0 --focal-length 12 --size 60x40", flat({18.0 / 12, 12.0 / 12})), 0);
    EXPECT_EQ(straysInRoom("--angles 0,0,0 --focal-length 12 --size 30x60", flat({9.0 / 12, 18.0 / 12})), 0);
}

TEST_F(Flags, KeepVerticalsTurnsPitchIntoShift) {
    for (const auto& [projection, half] : {std::pair("perspective --fov 90", 1.0), {"view-plane", tangent(20)}})
        EXPECT_EQ(straysInRoom(std::string("--angles 20,0,0 --keep-verticals --size 48x48 --projection ") + projection,
                               flat({half, half}, {0, tangent(20)})),
                  0)
            << projection;
}

TEST_F(Flags, ShiftSlidesThePlaneBySharesOfItsSize) {
    EXPECT_EQ(
        straysInRoom("--angles 0,0,0 --projection view-plane --view-plane 1,1.5,1,0,0 --shift 0.25,-0.1 --size 60",
                     flat({1.5, 1}, {0.25 * 3, -0.1 * 2})),
        0);
}

TEST_F(Flags, ScreenIsSeenAsAWindow) {
    const QImage picture = render(inRoom + "--projection view-plane --screen -1,-1,-2,3,-1,1,-1,1.5,-2 --size 80");
    EXPECT_EQ(picture.size(), QSize(80, 40));
    const auto pointOnScreen = [](glm::dvec2 uv) {
        return glm::dvec3(-1, -1, -2) + (uv.x + 1) / 2 * glm::dvec3(4, 0, 3) + (uv.y + 1) / 2 * glm::dvec3(0, 2.5, 0);
    };
    EXPECT_EQ(strayPixels(picture, looking(pointOnScreen)), 0);
}

TEST_F(Flags, VerticalAngleCoversWhatAFlatCameraWould) {
    const auto onCylinder = [](glm::dvec2 uv) {
        const double longitude = uv.x * std::atan(2 * tangent(40));
        return glm::dvec3(std::sin(longitude), uv.y * tangent(40), -std::cos(longitude));
    };
    EXPECT_EQ(
        straysInRoom("--angles 0,0,0 --projection cylindrical --vertical-angle 80 --size 80x40", looking(onCylinder)),
        0);
}

TEST_F(Flags, SensorAndFocalLengthGiveAFisheyeItsAngles) {
    const QImage picture =
        render(inRoom + "--angles 0,0,0 --projection fisheye --focal-length 5 --sensor 20,16 --size 60");
    EXPECT_EQ(picture.size(), QSize(60, 48));
    EXPECT_EQ(strayPixels(picture, fisheye({10.0 / 5, 8.0 / 5}, 8.0 / 5)), 0);
}

TEST_F(Flags, LensAndTiltPitchAFisheye) {
    constexpr double rim = glm::half_pi<double>();
    for (const auto& [flags, pitch] : std::map<std::string, double>{
             {"--lens up", 90}, {"--lens up --tilt 20", 70}, {"--lens down --tilt 30", -60}, {"--tilt 25", 25}})
        EXPECT_EQ(
            straysInRoom("--angles 0,0,0 --projection fisheye --size 48 " + flags, fisheye({rim, rim}, rim, pitch)), 0)
            << flags;
}

TEST_F(Flags, CubeLayoutRearrangesTheFacesOfTheStrip) {
    constexpr int side = 24;
    const std::string cube = inRoom + "--angles 0,0,0 --projection cubemap ";
    const QImage strip = render(cube + "--size 144");
    // The cells of right, left, up, down, front and back.
    for (const auto& [flags, size, cells] : std::vector<std::tuple<std::string, QSize, std::vector<QPoint>>>{
             {"--cube-layout 3x2 --size 72", {3, 2}, {{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}}},
             {"--cube-layout cross --size 96", {4, 3}, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}}}) {
        const QImage picture = render(cube + flags);
        ASSERT_EQ(picture.size(), size * side);
        for (int face = 0; face < 6; ++face)
            EXPECT_LT(shareDiffering(picture.copy(QRect(cells[size_t(face)] * side, QSize(side, side))),
                                     strip.copy(face * side, 0, side, side), 2),
                      0.02)
                << flags << ", face " << face;
    }
}

TEST_F(Flags, GlassesAndAnaglyphChooseWhatEachEyeGives) {
    // The eyes are so far apart that the middle of each sees another box.
    const std::string pair =
        inRoom + "--angles 0,0,0 --eye-separation 1 --convergence inf --size 9x9 --stereo anaglyph ";
    const glm::dvec3 left = linear(castInRoom({{-0.5, 0, 0}, {0, 0, -1}}).colour);
    const glm::dvec3 right = linear(castInRoom({{0.5, 0, 0}, {0, 0, -1}}).colour);
    ASSERT_NE(left, right);
    const auto grey = [](glm::dvec3 light) { return glm::dot(light, {0.2126, 0.7152, 0.0722}); };
    const glm::dvec3 duboisGreenMagenta = left * glm::dmat3(-.062, -.158, -.039, .284, .668, .143, -.015, -.027, .021) +
                                          right * glm::dmat3(.529, .705, .024, -.016, -.015, -.065, .009, .075, .937);
    for (const auto& [flags, expected] : std::map<std::string, glm::dvec3>{
             {"--anaglyph colour", {left.r, right.g, right.b}},
             {"--anaglyph half-colour", {grey(left), right.g, right.b}},
             {"--anaglyph grey --glasses green-magenta", {grey(right), grey(left), grey(right)}},
             {"--anaglyph colour --glasses amber-blue", {left.r, left.g, right.b}},
             {"--glasses green-magenta", duboisGreenMagenta}}) {
        SCOPED_TRACE(flags);
        expectLight(middleOf(render(pair + flags)), expected);
    }
}

TEST_F(Flags, LensOffsetMovesEachCentreTowardsTheNose) {
    const QImage pair = render(
        inRoom + "--angles 0,0,0 --fov 90 --stereo side-by-side --eye-separation 0 --lens-offset 0.25 --size 40x40");
    EXPECT_EQ(strayPixels(pair.copy(0, 0, 40, 40), flat({1, 1}, {-0.25, 0})), 0);
    EXPECT_EQ(strayPixels(pair.copy(40, 0, 40, 40), flat({1, 1}, {0.25, 0})), 0);
}

TEST_F(Flags, BehindGlassConvergesAtTheNearestSurface) {
    const Json camera =
        cameraOf(inRoom + "--angles 0,0,0 --stereo side-by-side --eye-separation 0.1 --behind-glass --size 40x40");
    const Json& left = camera["eyes"][0]["intrinsics"];
    const double convergence = 0.05 * left["fx"].get<double>() / (20 - left["cx"].get<double>());
    EXPECT_NEAR(convergence, castInRoom({{0, 0, 0}, {0, 0, -1}}).distance, 0.02);
}

TEST_F(Flags, ScreenWidthWarnsOnceEyesWouldDiverge) {
    // The far wall, 5 away, has a parallax of 0.2 · (1 − 1/5) / 2 = 8% of the width: 64 mm on a screen 0.8 m wide.
    const std::string line = "oriel render -o a.png " + inRoom +
                             "--angles 0,0,0 --fov 90 --stereo side-by-side --eye-separation 0.2 --convergence 1 "
                             "--size 16x16 --screen-width ";
    EXPECT_EQ(shell(line + "0.75").error, "");
    const Outcome wide = shell(line + "1");
    EXPECT_EQ(wide.status, 0);
    EXPECT_THAT(wide.error, HasSubstr(" 80 mm"));
}

TEST_F(Flags, EnvironmentTurnTurnsTheSkyToTheLeft) {
    write("sky.hdr", radianceFile([](int column) { return glm::dvec3(0.125 + column / 32.0, 0.25, 0.25); }));
    const std::string sky =
        "square.gltf --position 0,9,0 --angles 0,0,0 --size 9x9 --tone-mapping off --environment sky.hdr ";
    // Straight ahead lies between columns 7 and 8; a quarter turn brings what was four columns to the right.
    expectLight(middleOf(render(sky + "--environment-turn 90")), {0.125 + 11.5 / 32, 0.25, 0.25});
    expectLight(middleOf(render(sky + "--environment-turn -45")), {0.125 + 5.5 / 32, 0.25, 0.25});
}

TEST_F(Flags, ToneMappingOffClipsWhatNeutralRollsOff) {
    write("sky.hdr", radianceFile([](int) { return glm::dvec3(1.5, 0.75, 0.25); }));
    const std::string sky =
        "square.gltf --position 0,9,0 --angles 0,0,0 --size 9x9 --environment sky.hdr --tone-mapping ";
    expectLight(middleOf(render(sky + "off")), {1, 0.75, 0.25});
    const glm::dvec3 rolledOff = linear(middleOf(render(sky + "neutral")));
    EXPECT_LT(rolledOff.r, 0.99);
    EXPECT_NEAR(rolledOff.g / rolledOff.r, 0.75 / 1.5, 0.05);
}

TEST_F(Flags, ModelLightsOffIsAsIfThereWereNone) {
    write("lit.gltf", squareGltf(parseJson(R"({"scenes": [{"nodes": [0, 1]}], "extensionsUsed": ["KHR_lights_punctual"],
        "nodes": [{"mesh": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "color": [0, 0, 1]}]}}})")));
    const std::string flags =
        " --view front --shading clay --environment white --exposure -1 --occlusion off --size 16x16 ";
    const QImage without = render("square.gltf" + flags);
    EXPECT_EQ(shareDiffering(render("lit.gltf" + flags + "--model-lights off"), without, 1), 0);
    const glm::dvec3 added = linear(middleOf(render("lit.gltf" + flags))) - linear(middleOf(without));
    EXPECT_GT(added.b, 0.1);
    EXPECT_NEAR(added.r, 0, 0.03);
}

TEST_F(Flags, SunSoftnessWidensThePenumbraInProportion) {
    // A roof over the left half of a floor, with the sun overhead, seen from between the two.
    write("roof.obj",
          "v -5 0 5\nv 5 0 5\nv 5 0 -5\nv -5 0 -5\nf 1 2 3 4\nv -5 2 5\nv 0 2 5\nv 0 2 -5\nv -5 2 -5\nf 5 6 7 8\n");
    const auto penumbraWidth = [](const std::string& softness) {
        const QImage floor =
            render("roof.obj --projection orthographic --box -0.4,0.02,0.4,-0.02 --position 0,1,0 "
                   "--angles -90,0,0 --size 160 --occlusion off --tone-mapping off --exposure -1 --sun "
                   "--sun-angles 0,90 --sun-softness " +
                   softness);
        const auto lightOfColumn = [&](int x) {
            double sum = 0;
            for (int y = 0; y < floor.height(); ++y)
                sum += linear(floor.pixel(x, y)).g;
            return sum;
        };
        int width = 0;
        for (int x = 0; x < floor.width(); ++x) {
            const double sunlit = (lightOfColumn(x) - lightOfColumn(0)) / (lightOfColumn(159) - lightOfColumn(0));
            width += sunlit > 0.1 && sunlit < 0.9 ? 1 : 0;
        }
        return double(width);
    };
    EXPECT_LE(penumbraWidth("0"), 3);
    EXPECT_NEAR(penumbraWidth("16") / penumbraWidth("8"), 2, 0.3);
}

TEST_F(Flags, GlassBendsRaysAsABallOfItsIndex) {
    constexpr double radius = 0.2;
    write("ball.obj", sphereObj(radius, 48));
    for (const double index : {1.1, 1.4}) {
        const QImage picture =
            render("room.obj ball.obj --glass @2 --mirror-size 128 --projection orthographic --extent 0.2 "
                   "--position 0,0,1 --angles 0,0,0 --size 32x32 --glass-index " +
                   std::to_string(index) + exact);
        QImage expected = picture;
        for (int y = 0; y < 32; ++y)
            for (int x = 0; x < 32; ++x) {
                const glm::dvec2 offAxis = glm::dvec2(x - 15.5, 15.5 - y) * 0.2 / 32.0;
                const double sine = glm::length(offAxis) / radius;
                const double bend = 2 * (std::asin(sine) - std::asin(sine / index)); // Snell's law, in and out.
                const glm::dvec3 leaving(-glm::normalize(offAxis) * std::sin(bend), -std::cos(bend));
                expected.setPixel(x, y, castInRoom({glm::dvec3(0), leaving}).colour);
            }
        // The tolerance leaves room for the faint reflection.
        EXPECT_LT(shareDiffering(picture, expected, 30), 0.06) << index;
    }
}

TEST_F(Flags, MirrorIntervalIsSavedButNeverDelaysAnExport) {
    write("ball.obj", sphereObj(0.4, 12));
    succeed("oriel save square.gltf ball.obj -o s.oriel --mirror @2 --transform 0,0,1:@2 --mirror-size 32 "
            "--mirror-interval 100 --position 0,0,0.3 --angles 0,180,0 --fov 60 --shading unlit --background black");
    EXPECT_EQ(parseJson(read("s.oriel"))["look"]["mirror-interval"], 100);
    succeed("oriel render s.oriel --size 32x32 --sequence animation --fps 1 --frame-count 2 -o {frame}.png");
    const QImage second = load("0002.png");
    EXPECT_NE(boundsOf(second, red), boundsOf(load("0001.png"), red));
    EXPECT_EQ(shareDiffering(second, render("s.oriel --size 32x32 --time 1"), 2), 0);
}

TEST_F(Flags, UpAxisSteersTheStandardViews) {
    const Json rows = cameraOf("room.obj --up-axis z --view front --size 8" + exact)["worldFromCamera"];
    // Right is +x, up is +z, and the camera looks along +y.
    const std::array<glm::dvec3, 3> axes = {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}};
    for (size_t row = 0; row < 3; ++row)
        for (size_t column = 0; column < 3; ++column)
            EXPECT_NEAR(rows[row][column].get<double>(), axes[column][int(row)], 1e-9);
}

TEST_F(Flags, IsolateShowsOneNodeAlone) {
    const QImage picture = render("room.obj --isolate box1" + chart);
    const QRgb face = castInRoom({{0, 0, 0}, {0, 0, -1}}).colour;
    QImage expected(40, 40, QImage::Format_ARGB32);
    for (int y = 0; y < 40; ++y)
        for (int x = 0; x < 40; ++x)
            expected.setPixel(x, y, onChart(-1, -0.8, 0.2, 0.3).contains(x, y) ? face : black);
    EXPECT_EQ(shareDiffering(picture, expected, 2), 0);
}

TEST_F(Flags, TransformMovesTurnsAndScalesAboutTheCentre) {
    const auto placed = [](const std::string& numbers) {
        return boundsOf(render("square.gltf --transform " + numbers + ":square" + chart), red);
    };
    EXPECT_EQ(placed("-1.5,0.5,0"), onChart(-1.5, 0.5, -0.5, 1.5));
    // A turn of 60° halves what is seen of a side.
    EXPECT_EQ(placed("0,0,0,60,0,0,2"), onChart(-0.5, 0, 1.5, 1));
    EXPECT_EQ(placed("-1,0,0,0,60,0,2"), onChart(-1, -0.5, 0, 1.5));
}

TEST_F(Flags, CutOffIgnoresSections) {
    succeed("oriel save square.gltf -o s.oriel --section y=0.5 --cut-colour red");
    EXPECT_NEAR(boundsOf(render("s.oriel" + chart), red).height(), 5, 1); // The cut has an outline.
    EXPECT_EQ(boundsOf(render("s.oriel --cut off" + chart), red), onChart(0, 0, 1, 1));
}

TEST_F(Flags, AnimationChoosesAClipByNameOrIndex) {
    const auto placed = [](const std::string& clip) {
        return boundsOf(render("square.gltf --time 1 --animation " + clip + chart), red);
    };
    EXPECT_EQ(placed("Up"), onChart(0, 0.5, 1, 1.5));
    EXPECT_EQ(placed("1"), onChart(0, 0.5, 1, 1.5));
    EXPECT_EQ(placed("auto"), onChart(0.5, 0, 1.5, 1));
}

TEST_F(Flags, FpsGivesTheRateAndTheFramesOfAClip) {
    succeed("oriel render square.gltf --sequence animation --fps 5 -o clip.mp4" + chart);
    EXPECT_EQ(succeed("ffprobe -v error -show_entries stream=r_frame_rate,nb_frames -of csv=p=0 clip.mp4"), "5/1,10\n");
}

TEST_F(Flags, TextureFolderFindsATextureGoneAstray) {
    QImage texture(2, 2, QImage::Format_RGB32);
    texture.fill(green);
    std::filesystem::create_directories("archive/old");
    ASSERT_TRUE(texture.save("archive/old/paint.png"));
    write("work/model/square.gltf",
          squareGltf(parseJson(R"({"images": [{"uri": "paint.png"}], "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})")));
    EXPECT_EQ(info("work/model/square.gltf")["missingTextures"], Json({"paint.png"}));
    EXPECT_EQ(boundsOf(render("work/model/square.gltf --texture-folder archive" + chart), green), onChart(0, 0, 1, 1));
}

TEST_F(Flags, GridLinesLieOnWholeUnitsOfTheFloor) {
    const std::string above = "room.obj --isolate box5 --projection orthographic --box -2.025,2.025,2.025,-2.025 "
                              "--position 0,9,0 --angles -90,0,0 --size 81" +
                              exact;
    const QImage plain = render(above);
    const QImage ruled = render(above + "--grid");
    constexpr int row = 30; // At z = −0.5.
    for (const int x : {20, 60}) {
        EXPECT_EQ(plain.pixel(x, row), black);
        EXPECT_GT(difference(ruled.pixel(x, row), black), 10) << x;
        EXPECT_LT(difference(ruled.pixel(x + 5, row), black), 3) << x;
    }
}

} // namespace oriel::test
