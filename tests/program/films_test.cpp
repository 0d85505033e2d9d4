#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

#include <set>

namespace oriel::test {

class Films : public Sandbox {
protected:
    Films() {
        writeRoom();
        write("square.gltf", squareGltf());
    }

    static Json probe(const std::string& file) {
        EXPECT_EQ(shell("ffmpeg -v error -i " + file + " -f null -").error, "") << file;
        return parseJson(succeed("ffprobe -v error -count_frames -show_streams -of json " + file))["streams"];
    }
    static Json film(const std::string& flags, const std::string& file = "a.mp4") {
        succeed("oriel render room.obj --shading unlit --samples 1 --sequence turntable --frame-count 3 " + flags +
                " -o " + file);
        return probe(file)[0];
    }
    static Json sideData(const Json& stream, const std::string& type) {
        for (const Json& entry : stream.value("side_data_list", Json::array()))
            if (entry["side_data_type"] == type)
                return entry;
        return {};
    }
    static void saveApproach() {
        succeed("oriel save square.gltf --position 0,0,40 --target 0,0,0 --save-view far -o s.oriel && "
                "oriel save s.oriel --position 0,0,1 --save-view near --save-flight in --flight-key far@3,1 "
                "--flight-key near -o "
                "s.oriel");
    }
};

TEST_F(Films, PlayersAreToldOfSpheresAndStereo) {
    const Json mono = film("--preset 360 --size 128");
    EXPECT_EQ(sideData(mono, "Spherical Mapping")["projection"], "equirectangular");
    EXPECT_TRUE(sideData(mono, "Stereo 3D").is_null());
    for (const char* tag : {"color_space", "color_transfer", "color_primaries"})
        EXPECT_EQ(mono[tag], "bt709");
    EXPECT_EQ(succeed("exiftool -s3 -XMP-GSpherical:StitchingSoftware a.mp4"), "Oriel\n");
    EXPECT_LT(read("a.mp4").find("moov"), read("a.mp4").find("mdat"));

    EXPECT_EQ(sideData(film("--preset vr360 --size 128 --codec h265"), "Stereo 3D")["type"], "top and bottom");
    const Json half = film("--preset vr180 --size 128", "a.mov");
    EXPECT_EQ(sideData(half, "Stereo 3D")["type"], "side by side");
    EXPECT_EQ(sideData(half, "Spherical Mapping")["projection"], "tiled equirectangular");
    EXPECT_NEAR(sideData(half, "Spherical Mapping")["bound_left"], 128, 1);
    EXPECT_EQ(sideData(film("--projection cubemap --cube-layout 3x2 --size 96"), "Spherical Mapping")["projection"],
              "cubemap");

    const Json flat = film("--stereo half-side-by-side --size 128");
    EXPECT_EQ(sideData(flat, "Stereo 3D")["type"], "side by side");
    EXPECT_TRUE(sideData(flat, "Spherical Mapping").is_null());
}

TEST_F(Films, CodecsAndRatesAreThoseAskedFor) {
    EXPECT_EQ(film("--size 64 --fps 29.97")["r_frame_rate"], "30000/1001");
    const Json hevc = film("--size 128 --fps 59.94 --codec h265 --bit-depth 16");
    EXPECT_EQ(Json({hevc["codec_name"], hevc["pix_fmt"], hevc["r_frame_rate"]}),
              Json({"hevc", "yuv420p10le", "60000/1001"}));
    const Json prores = film("--size 64 --background transparent", "a.mov");
    EXPECT_EQ(Json({prores["codec_name"], prores["profile"], prores["nb_read_frames"]}), Json({"prores", "4444", "3"}));
    for (const std::string flags : {"--codec prores -o a.mp4", "--codec h264 -o a.gif", "--bit-depth 16 -o a.mp4",
                                    "--resume -o a.mp4", "--bit-depth 16 -o a.jpg"})
        EXPECT_EQ(shell("oriel render room.obj --sequence turntable " + flags).status, 2) << flags;
}

TEST_F(Films, ASoundIsCutOrPaddedToTheFilm) {
    succeed("ffmpeg -f lavfi -i sine=duration=2 './a: tone.wav'");
    for (const int frames : {5, 40}) {
        film("--preset 360 --size 32 --fps 10 --sound 'a: tone.wav' --frame-count " + std::to_string(frames));
        const Json streams = probe("a.mp4");
        EXPECT_EQ(streams[0]["nb_read_frames"], std::to_string(frames));
        EXPECT_NEAR(std::stod(streams[1]["duration"].get<std::string>()), frames / 10.0, 0.05);
    }
    for (const std::string sound : {"room.mtl", "missing.wav"}) {
        const Outcome outcome =
            shell("oriel render room.obj --sequence turntable --frame-count 2 --size 32 -o b.mp4 --sound " + sound);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.error, HasSubstr("oriel: " + sound));
        EXPECT_FALSE(std::filesystem::exists("b.mp4"));
    }
}

TEST_F(Films, ResumingLeavesWholeFramesAlone) {
    const std::string command =
        "oriel render room.obj --sequence turntable --frame-count 4 --size 32 --frame-digits 5 -o 'Name_{frame}.png' ";
    succeed(command + "--frames 2-");
    EXPECT_FALSE(std::filesystem::exists("Name_00001.png"));
    const std::string second = read("Name_00002.png");
    const std::string third = read("Name_00003.png");
    write("Name_00003.png", third.substr(0, third.size() / 2));
    write("Name_00004.png", second);
    succeed(command + "--resume --camera-json all.json");
    EXPECT_EQ(load("Name_00001.png").width(), 32);
    EXPECT_EQ(read("Name_00003.png"), third);
    EXPECT_EQ(read("Name_00004.png"), second);
    EXPECT_EQ(parseJson(read("all.json"))["pictures"].size(), 4);
    EXPECT_EQ(shell(command + "--frames 5-").status, 2);
}

TEST_F(Films, SixteenBitsHoldTheSamePictureInFinerSteps) {
    for (const std::string flags :
         {"--demo --size 96 --mirror-size 16 --labels", "square.gltf --size 96 --background transparent",
          "room.obj --size 48 --trace on --trace-quality draft"}) {
        const QImage shallow = render(flags);
        for (const std::string file : {"deep.png", "deep.tif"}) {
            succeed("oriel render " + flags + " --bit-depth 16 -o " + file + " && ffmpeg -y -i " + file +
                    " -pix_fmt rgba back.png");
            EXPECT_THAT(probe(file)[0]["pix_fmt"].get<std::string>(), testing::ContainsRegex("48|64"));
            EXPECT_LT(shareDiffering(shallow, load("back.png"), 3), 0.02) << flags << file;
        }
    }
    succeed("oriel render --demo --size 96 --mirror-size 16 --bit-depth 16 -o deep.png");
    const QImage deep = QImage("deep.png").convertToFormat(QImage::Format_RGBA64);
    std::set<int> greens;
    for (const QRgba64 pixel :
         std::span(reinterpret_cast<const QRgba64*>(deep.constBits()), size_t(deep.width() * deep.height())))
        greens.insert(pixel.green());
    EXPECT_GT(greens.size(), 600);
}

TEST_F(Films, MotionBlurSpreadsAnEdgeOverTheOpenShutter) {
    // The square moves by 1 in a frame, which is 20 pixels.
    write("morph.gltf", morphingGltf());
    const std::string flags =
        "oriel render morph.gltf --projection orthographic --position 5,0,5 --angles 0,0,0 --box -5,1,5,-1 --size "
        "200x40 "
        "--shading unlit --tone-mapping off --background transparent --sequence animation --fps 1 --frames 5 ";
    const auto partlyCovered = [&](const std::string& more) {
        succeed(flags + more + " -o a.png");
        const QImage picture = load("a-0005.png");
        int count = 0;
        double cover = 0;
        for (int x = 0; x < picture.width(); ++x) {
            const int alpha = qAlpha(picture.pixel(x, 15));
            count += alpha > 3 && alpha < 252 ? 1 : 0;
            cover += alpha / 255.0;
        }
        return std::pair(count, cover);
    };
    const auto [sharpCount, sharpCover] = partlyCovered("");
    const auto [count, cover] = partlyCovered("--motion-blur 20");
    EXPECT_LE(sharpCount, 2);
    EXPECT_NEAR(count, 2 * 10, 2);
    EXPECT_NEAR(cover, sharpCover, 0.3);
}

TEST_F(Films, ASavedFlightKeepsItsTimingUnderAnyProjection) {
    saveApproach();
    EXPECT_EQ(info("s.oriel")["flights"], Json({"in"}));
    succeed("oriel save s.oriel --save-export 'in/{frame}.png' --flight in --preset dome --fps 5 --size 8 "
            "--camera-json in.json -o s.oriel && "
            "oriel render s.oriel --exports all -o out");
    const Json pictures = parseJson(read("out/in.json"))["pictures"];
    ASSERT_EQ(pictures.size(), 20);
    EXPECT_EQ(pictures[4]["worldFromCamera"][2][3], 40);
    EXPECT_LT(pictures[5]["worldFromCamera"][2][3], 40);
    EXPECT_EQ(pictures[19]["worldFromCamera"][2][3], 1);
    EXPECT_EQ(pictures[9]["lens"]["lens"], "up");
    EXPECT_THAT(shell("oriel render s.oriel --flight out -o a.mp4").error,
                HasSubstr("--flight: the scene has no flight 'out'"));
    EXPECT_THAT(shell("oriel save s.oriel --save-flight b --flight-key nowhere -o s.oriel").error,
                HasSubstr("--flight-key"));
}

TEST_F(Films, EyesFollowTheDepthSmoothlyAndTheWorstFrameIsTold) {
    saveApproach();
    const std::string command =
        "oriel render s.oriel --flight in --fps 10 --size 16x8 --samples 1 --camera-json a.json -o a.png ";
    const Outcome outcome = shell(command + "--stereo anaglyph --parallax 1,2 --environment daylight");
    EXPECT_THAT(outcome.error,
                testing::ContainsRegex("note: stereo is strongest in frame [0-9]+.*within the budget of -1% to 2%"));
    double before = 0;
    const Json pictures = parseJson(read("a.json"))["pictures"];
    for (const Json& picture : pictures) {
        const double separation = picture["eyeSeparation"];
        const Json& eyes = picture["eyes"];
        const double sky = (double(eyes[1]["intrinsics"]["cx"]) - double(eyes[0]["intrinsics"]["cx"])) / 16;
        const double square =
            sky - separation * double(eyes[0]["intrinsics"]["fx"]) / double(picture["worldFromCamera"][2][3]) / 16;
        EXPECT_NEAR(sky, 0.02, 1e-6);
        EXPECT_GE(square, -0.010001);
        EXPECT_NEAR(before > 0 ? separation / before : 1, 1, 0.25);
        before = separation;
    }
    EXPECT_NEAR(before, 0.03 * 4 * std::tan(glm::radians(20.0)), 1e-3);

    EXPECT_THAT(shell(command + "--stereo anaglyph --eye-separation 1.19").error,
                testing::ContainsRegex("warning: stereo is strongest in frame (3.|40), with eyes 1.19 m apart"));
    succeed(command + "--preset vr360");
    EXPECT_EQ(parseJson(read("a.json"))["pictures"][0]["eyeSeparation"], 0.064);
    succeed("oriel render s.oriel --flight in --frames 1 --projection cubemap --stereo top-bottom --size 24 "
            "--camera-json a.json -o a.png");
    EXPECT_EQ(parseJson(read("a.json"))["pictures"][0]["eyeSeparation"], 0.064);
}

TEST_F(Films, ACinemaKeepsEyesFromDiverging) {
    const Outcome outcome = shell("oriel render square.gltf --position 0,0,3 --environment daylight --stereo "
                                  "side-by-side --stereo-display cinema --size 100 --camera-json a.json -o a.png");
    EXPECT_EQ(outcome.error, "");
    const Json eyes = parseJson(read("a.json"))["pictures"][0]["eyes"];
    EXPECT_NEAR((double(eyes[1]["intrinsics"]["cx"]) - double(eyes[0]["intrinsics"]["cx"])) / 100 * 10, 0.064, 1e-6);
    succeed("oriel render square.gltf --units mm --preset vr180 --stereo-display headset --size 16 --camera-json "
            "a.json -o a.png");
    EXPECT_EQ(parseJson(read("a.json"))["pictures"][0]["eyeSeparation"], 64);
}

TEST_F(Films, AStillThatCannotKeepItsBudgetSaysSo) {
    const std::string command = "oriel render square.gltf --position 0,0,3 --stereo side-by-side --size 16 -o a.png ";
    EXPECT_THAT(shell(command + "--stereo-display television --behind-glass --convergence 20").error,
                HasSubstr("both eyes get the same picture"));
    EXPECT_THAT(shell(command + "--parallax 1,2 --convergence 20 --eye-separation 1").error,
                HasSubstr("beyond the budget of -1% to 2%"));
    EXPECT_EQ(shell(command + "--parallax 1,2 --convergence 20").error, "");
}

TEST_F(Films, FlagsThatCouldDoNothingAreRefused) {
    saveApproach();
    for (const auto& [flag, rest] :
         std::vector<std::pair<std::string, std::string>>{{"--flight", "in --position 3,3,3 -o a.mp4"},
                                                          {"--flight", "in --camera far -o a.mp4"},
                                                          {"--bit-depth", "8 -o a.exr"},
                                                          {"--fov", "30 -o a.html"},
                                                          {"--aspect", "1 -o a.html"},
                                                          {"--swap-eyes", "--preset vr360 -o a.html"},
                                                          {"--stereo-display", "cinema --preset vr360 -o a.html"}}) {
        const Outcome outcome = shell("oriel render s.oriel --size 16 " + flag + " " + rest);
        EXPECT_EQ(outcome.status, 2) << rest;
        EXPECT_THAT(outcome.error, HasSubstr(flag + ": "));
    }
}

TEST_F(Films, AVrPhotoCarriesItsRightEye) {
    const std::string command = "oriel render room.obj --position 0,0,0 --preset vr180 --size 1400 --quality 100 ";
    succeed(
        command + "-o a.vr.jpg && " + command +
        "--stereo-display headset --separate-eyes -o b.jpg && exiftool -b -XMP-GImage:ImageData a.vr.jpg > right.jpg");
    EXPECT_GT(read("right.jpg").size(), 65'536); // So it takes several segments.
    EXPECT_EQ(load("right.jpg"), load("b-right.jpg"));
    EXPECT_EQ(load("a.vr.jpg"), load("b-left.jpg"));
    EXPECT_EQ(succeed("exiftool -s3 -ImageMimeType -FullPanoWidthPixels -CroppedAreaLeftPixels -Warning a.vr.jpg"),
              "image/jpeg\n2800\n700\n");
    EXPECT_EQ(shell("oriel render room.obj -o flat.vr.jpg").status, 2);
}

TEST_F(Films, HintsComeLastInAName) {
    succeed("oriel render room.obj --preset vr180 --swap-eyes --views front,back --size 8 -o 'a{hints}.png' && "
            "oriel render room.obj --quilt portrait --size 48 -o 'b{hints}.png'");
    EXPECT_TRUE(std::filesystem::exists("a-back-180-rl.png"));
    EXPECT_TRUE(std::filesystem::exists("b_qs8x6a0.75.png"));
}

} // namespace oriel::test
