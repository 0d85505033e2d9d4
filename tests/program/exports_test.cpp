#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

#include <set>

namespace oriel::test {

class Exports : public Sandbox {
protected:
    Exports() {
        writeRoom();
        write("square.gltf", squareGltf());
    }

    static Json tags(const std::string& file) { return parseJson(succeed("exiftool -j -n -all -validate " + file))[0]; }
    static constexpr QRgb red = qRgb(255, 0, 0);
};

TEST_F(Exports, EveryFormatHoldsThePicture) {
    const std::string flags = " room.obj --position 0,0,0 --size 200x100 --shading unlit --quality 100";
    const QImage truth = render(flags);
    for (const std::string ending : {"jpg", "tif", "webp", "exr"}) {
        succeed("oriel render" + flags + " -o a." + ending);
        succeed(std::string("ffmpeg -y ") + (ending == "exr" ? "-apply_trc iec61966_2_1" : "") + " -i a." + ending +
                " -pix_fmt rgb24 back.png");
        EXPECT_LT(shareDiffering(truth, load("back.png"), 6), 0.01) << ending;
    }
}

TEST_F(Exports, TransparentEdgesKeepTheirColour) {
    const QImage picture = render("square.gltf --size 100 --shading unlit --background transparent --samples 16");
    std::set<int> alphas;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (const QRgb pixel = picture.pixel(x, y); alphas.insert(qAlpha(pixel)), qAlpha(pixel) > 20) {
                ASSERT_GT(qRed(pixel), 240);
            }
    EXPECT_GT(alphas.size(), 10);
    EXPECT_EQ(qAlpha(picture.pixel(0, 0)), 0);
}

TEST_F(Exports, TrueScaleMeasuresRightOnPaper) {
    const QImage plate = render("square.gltf --scale 1:50 --dpi 254 --shading unlit --scale-bar --background white");
    EXPECT_NEAR(boundsOf(plate, red).width(), 200, 1);
    EXPECT_EQ(tags("rendered.png")["PixelsPerUnitX"], 10000);
    EXPECT_FALSE(boundsOf(plate, qRgb(0, 0, 0)).isEmpty());
    EXPECT_NEAR(boundsOf(render("square.gltf --scale 2:1 --dpi 254 --units cm --shading unlit"), red).height(), 200, 1);
    EXPECT_THAT(shell("oriel render room.obj --scale 1:500 -o a.png").error, HasSubstr("taken to be 1 m"));

    succeed("oriel render square.gltf -o sheet.pdf --paper a3 --scale 1:20 --dpi 100 --shading unlit && pdftoppm -r "
            "127 -png -singlefile sheet.pdf page");
    const QImage page = load("page.png");
    // The square is one-sided, so only the front view shows it.
    EXPECT_NEAR(boundsOf(page, red).width(), 250, 3);
    EXPECT_NEAR(boundsOf(page, red).height(), 250, 3);

    EXPECT_THAT(succeed("pdftotext sheet.pdf -"), testing::AllOf(HasSubstr("Bottom"), HasSubstr("1:20")));
}

TEST_F(Exports, APlateTakesTheLargestUsualScaleThatFitsItsPaper) {
    // 1:5 would make the square of 1 m 200 mm high, and leave no margin.
    const QImage plate = render("square.gltf --paper a4 --dpi 127 --shading unlit");
    EXPECT_EQ(plate.size(), QSize(1485, 1050));
    EXPECT_NEAR(boundsOf(plate, red).width(), 500, 1);
    EXPECT_THAT(shell("oriel render square.gltf --paper a4 --scale 1:2 -o a.png").error, HasSubstr("1:10 does"));
}

TEST_F(Exports, MeasurementsAndProfilesAreDrawnWhereTheyLie) {
    write(
        "s.oriel",
        R"({"version": 1, "models": [{"file": "square.gltf"}], "measurements": [[[0.25, 0.25, 0], [0.75, 0.25, 0]]]})");
    const std::string flags = " --projection orthographic --position 0,0,5 --angles 0,0,0 --background white ";
    const QImage measured = render("s.oriel --measurements --box 0,1,1,0 --size 1200" + flags);
    const QRect line = boundsOf(measured, qRgb(0xff, 0xc5, 0x3d));
    EXPECT_NEAR(line.width(), 600, 16);
    EXPECT_NEAR(line.center().y(), 900, 2);

    // The plane cuts a circle of radius 0.8 from the ball.
    write("ball.obj", sphereObj(1, 64));
    const QImage profile =
        render("ball.obj --section z=0.6 --cut-colour red --shading profile --box -1,1,1,-1 --size 200" + flags);
    EXPECT_NEAR(boundsOf(profile, red).width(), 160, 2);
    EXPECT_EQ(profile.pixel(10, 100), qRgb(255, 255, 255));
}

TEST_F(Exports, AFlightTurnsOnTheSpotWhereItsViewsDo) {
    succeed("oriel save room.obj -o s.oriel --position 0,0,1 --angles 0,0,0 --save-view A && "
            "oriel save s.oriel -o s.oriel --angles 0,90,0 --save-view B && "
            "oriel save s.oriel -o s.oriel --position 2,1,3 --save-view C && "
            "oriel render s.oriel --sequence fly-through --frame-count 5 --size 8 -o fly.png --camera-json fly.json");
    const Json matrix = parseJson(read("fly.json"))["pictures"][1]["worldFromCamera"];
    EXPECT_EQ(Json({matrix[0][3], matrix[1][3], matrix[2][3]}), Json({0, 0, 1}));
}

TEST_F(Exports, PanoramasAndStereoPairsAreTagged) {
    for (const std::string file : {"a.jpg", "a.png"}) {
        succeed("oriel render room.obj --projection equirectangular --span 180,60 --size 300 -o " + file);
        const Json found = tags(file);
        EXPECT_EQ(found["ProjectionType"], "equirectangular");
        EXPECT_EQ(Json({found["FullPanoWidthPixels"], found["FullPanoHeightPixels"], found["CroppedAreaLeftPixels"],
                        found["CroppedAreaTopPixels"]}),
                  Json({600, 300, 150, 100}));
        EXPECT_EQ(found["Validate"], "0 0 0");
    }
    const std::string pair = "oriel render room.obj --position 0,0,0 --size 80x60 --quality 100 ";
    succeed(pair + "-o a.jps && " + pair + "-o a.mpo && " + pair +
            "-o a.png --separate-eyes && exiftool -b -MPImage2 a.mpo >second.jpg");
    EXPECT_EQ(tags("a.jps")["JPSLayout"], 2);
    EXPECT_EQ(tags("a.mpo")["NumberOfImages"], 2);
    EXPECT_EQ(shareDiffering(load("second.jpg"), load("a-right.png"), 6), 0);
    EXPECT_EQ(shareDiffering(load("a.jps").copy(0, 0, 80, 60), load("a-right.png"), 6), 0);
    EXPECT_GT(shareDiffering(load("a-left.png"), load("a-right.png"), 6), 0);
}

TEST_F(Exports, PicturesRememberTheirView) {
    succeed("mkdir secret; oriel render room.obj --size 16 -o secret/sky.exr");
    for (const std::string flags :
         {"--preset vr180 --size 60 --hide box2 --samples 2", "--scale 1:200 --dpi 90 --scale-bar",
          "--size 70x90 --environment secret/sky.exr"}) {
        succeed("oriel render room.obj -o secret/first.jpg " + flags);
        EXPECT_EQ(shareDiffering(render("room.obj " + flags), render("room.obj --view-from secret/first.jpg"), 0), 0)
            << flags;
        EXPECT_THAT(read("secret/first.jpg"), testing::Not(HasSubstr("secret")));
    }
    EXPECT_EQ(shell("oriel render room.obj --size 8 --embed-view off -o bare.png; oriel render room.obj --view-from "
                    "bare.png -o b.png")
                  .status,
              1);
}

TEST_F(Exports, BatchesNameTheirFiles) {
    write("bad.obj", "f 1 2 3\n");
    EXPECT_EQ(shell("oriel render bad.obj room.obj square.gltf --views front,top --size 32 -o 'out/{model}-{view}.png'")
                  .status,
              1);
    succeed("oriel save room.obj --layout quad --save-view '../<b>' -o s.oriel && oriel render s.oriel --views "
            "saved,iso --size 32 -o out/s.png");
    succeed("oriel render room.obj --projection cubemap --separate-faces --size 96 -o 'faces/{face}.png'");
    EXPECT_EQ(succeed("LC_ALL=C ls out | xargs"),
              "room-front.png room-top.png s-_..__b_.png s-iso.png square-front.png square-top.png\n");
    EXPECT_LT(
        shareDiffering(load("faces/up.png"), render("room.obj --projection cubemap --size 96").copy(32, 0, 16, 16), 4),
        0.01);
    EXPECT_LT(shareDiffering(render("s.oriel --views layout --size 200x120").copy(100, 61 - 1, 100, 60),
                             render("room.obj --projection orthographic --view right --size 100x60"), 4),
              0.01);
}

TEST_F(Exports, SequencesCanBeShared) {
    const std::string turn = "oriel render room.obj --hide box0 --size 64x48 --sequence turntable --frame-count 8 ";
    succeed(turn + "-o all.png --camera-json all.json && " + turn + "--frames 3-4 -o 'part{frame}.png' && " + turn +
            "-o a.mp4 && " + turn + "-o a.gif");
    EXPECT_EQ(read("part0003.png"), read("all-0003.png"));
    EXPECT_FALSE(std::filesystem::exists("part0005.png"));
    for (const std::string video : {"a.mp4", "a.gif"})
        EXPECT_EQ(succeed("ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 " + video),
                  "8\n");
    const Json pictures = parseJson(read("all.json"))["pictures"];
    EXPECT_NEAR(pictures[0]["worldFromCamera"][0][2], -double(pictures[4]["worldFromCamera"][0][2]), 1e-9);
    EXPECT_NEAR(pictures[0]["eyes"][0]["intrinsics"]["fy"], 24 / std::tan(glm::radians(20.0)), 1e-9);

    succeed("oriel save room.obj -o s.oriel --position 0,0,1 --save-view A && oriel save s.oriel -o s.oriel --position "
            "1,0,3 --fov 70 --save-view B");
    succeed("oriel render s.oriel --sequence fly-through --frame-count 3 --size 64 -o fly.png");
    EXPECT_LT(shareDiffering(load("fly-0003.png"), render("s.oriel --camera B --size 64"), 2), 0.01);
}

TEST_F(Exports, ASheetOfChosenSidesIsToScale) {
    for (const std::string scale : {"--paper a4 --scale 1:20", "--scale 1:20"}) {
        succeed("oriel render square.gltf --views left,front,top -o s.pdf --dpi 100 --shading unlit " + scale +
                " && pdftoppm -r 127 -png -singlefile s.pdf page");
        EXPECT_NEAR(boundsOf(load("page.png"), red).width(), 250, 3);
        EXPECT_NEAR(boundsOf(load("page.png"), red).height(), 250, 3);
        EXPECT_THAT(succeed("pdftotext s.pdf -"), HasSubstr("Scale 1:20"));
    }
    EXPECT_EQ(shell("oriel render square.gltf --views front --projection perspective --scale 1:20 -o s.pdf").status, 2);
    EXPECT_EQ(shell("oriel render square.gltf --separate-eyes -o s.pdf").status, 2);
}

TEST_F(Exports, CameraJsonFindsAPointInEveryPacking) {
    write("dot.obj", "v 0.3 0.2 0 1 0 0\np 1\n");
    for (const std::string mode : {"side-by-side", "cross-eye", "top-bottom", "half-side-by-side", "half-top-bottom",
                                   "half-side-by-side --swap-eyes"}) {
        const QImage picture = render("dot.obj --position 0,0,2 --target 0,0,0 --size 161x121 --eye-separation 0.2 "
                                      "--convergence 4 --point-size 4 "
                                      "--background black --camera-json c.json --stereo " +
                                      mode);
        const Json camera = parseJson(read("c.json"))["pictures"][0];
        for (const Json& eye : camera["eyes"]) {
            const auto seen = [&](size_t row) {
                const Json& numbers = eye["eyeFromWorld"][row];
                return 0.3 * double(numbers[0]) + 0.2 * double(numbers[1]) + double(numbers[3]);
            };
            const Json& lens = eye["intrinsics"];
            const Json& area = eye.at("area");
            const QRectF dot = boundsOf(picture.copy(area["x"], area["y"], area["width"], area["height"]), red);
            EXPECT_NEAR(dot.center().x(), double(lens["cx"]) + double(lens["fx"]) * seen(0) / -seen(2), 1) << mode;
            EXPECT_NEAR(dot.center().y(), double(lens["cy"]) - double(lens["fy"]) * seen(1) / -seen(2), 1) << mode;
            EXPECT_NEAR(camera["width"], area["width"], 1) << mode;
        }
    }
}

TEST_F(Exports, APictureOfNothingIsNotMadeInSilence) {
    const Outcome plate = shell("timeout 20 oriel render square.gltf --hide @1 --scale 1:1 -o a.png");
    EXPECT_EQ(plate.status, 2);
    EXPECT_THAT(plate.error, HasSubstr("every part is hidden"));
    EXPECT_THAT(shell("oriel render square.gltf --hide @1 --size 8 -o a.png").error, HasSubstr("every part is hidden"));
}

TEST_F(Exports, FlagsWithNoEffectAreNamed) {
    const std::string line = "oriel render square.gltf --size 8 -o a.png --glasses amber-blue --sun-angles 5,5 --fps 9";
    EXPECT_THAT(shell(line).error,
                testing::AllOf(HasSubstr("--glasses has no effect"), HasSubstr("--sun-angles has no effect"),
                               HasSubstr("--fps has no effect")));
    EXPECT_EQ(shell(line + " --stereo anaglyph --sun --sequence turntable --frame-count 1").error, "");
}

} // namespace oriel::test
