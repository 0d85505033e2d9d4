#include "core/base/text.h"
#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class FileStandards : public Sandbox {
protected:
    FileStandards() { writeRoom(); }

    static Json tags(const std::string& file) { return parseJson(succeed("exiftool -j -n -all -validate " + file))[0]; }
    static inline const std::string sphere =
        "room.obj --projection equirectangular --position 0,0,0 --size 8 --shading unlit ";
};

TEST_F(FileStandards, AWebpPanoramaIsTaggedAndKeepsItsPixels) {
    const std::string outside = "room.obj --projection equirectangular --position 0,0,20 --size 62 --shading unlit ";
    for (const std::string flags : {"--quality 100", "--quality 90", "--quality 100 --background transparent",
                                    "--quality 90 --background transparent"}) {
        succeed("oriel render " + outside + flags +
                " -o a.webp && ffmpeg -y -v error -i a.webp -pix_fmt rgba back.png");
        const Json found = tags("a.webp");
        EXPECT_EQ(found["ProjectionType"], "equirectangular");
        EXPECT_EQ(Json({found["FullPanoWidthPixels"], found["ImageWidth"], found["ImageHeight"]}), Json({62, 62, 31}));
        EXPECT_EQ(found["Validate"], "0 0 0");
        EXPECT_EQ(found["WebP_Flags"], flags.ends_with("transparent") ? 0x14 : 0x04);
        const auto seen = [](const QImage& picture) {
            return picture.convertToFormat(QImage::Format_ARGB32_Premultiplied).convertToFormat(QImage::Format_ARGB32);
        };
        EXPECT_LT(shareDiffering(seen(load("back.png")), seen(render("room.obj --view-from a.webp")), 40), 0.03)
            << flags;
    }
}

TEST_F(FileStandards, ThePoseOfAPanoramaIsTheCamerasOwn) {
    const auto pose = [](const std::string& flags) {
        succeed("oriel render -o a.jpg " + sphere + flags);
        const Json found = tags("a.jpg");
        return Json(
            {found["PoseHeadingDegrees"], found.value("PosePitchDegrees", 0), found.value("PoseRollDegrees", 0)});
    };
    EXPECT_EQ(pose("--target 0,0,-1"), Json({0, 0, 0}));
    EXPECT_EQ(pose("--target 1,0,0"), Json({90, 0, 0}));
    EXPECT_EQ(pose("--angles 0,0.001,0"), Json({0, 0, 0}));
    EXPECT_EQ(pose("--angles 20,22.5,10"), Json({337.5, 20, -10}));
    EXPECT_EQ(pose("--up-axis z --target -1,-1,0"), Json({225, 0, 0}));
}

TEST_F(FileStandards, EachPictureOfAnMpoStartsWithExif) {
    succeed("oriel render room.obj --position 0,0,0 --size 80x60 --units cm --eye-separation 6.5 --dpi 300 -o a.mpo && "
            "exiftool -b -MPImage2 a.mpo >second.jpg");
    for (const char* file : {"a.mpo", "second.jpg"}) {
        const std::string bytes = read(file);
        EXPECT_EQ(bytes.substr(0, 4) + bytes.substr(6, 4), "\xFF\xD8\xFF\xE1" + std::string("Exif"));
        const Json found = tags(file);
        EXPECT_EQ(Json({found["ExifImageWidth"], found["ExifImageHeight"], found["XResolution"], found["ColorSpace"]}),
                  Json({80, 60, 300, 1}));
        EXPECT_EQ(found["Validate"], "0 0 0");
    }
    EXPECT_EQ(tags("second.jpg")["MPIndividualNum"], 2);
    EXPECT_EQ(tags("second.jpg")["BaselineLength"], 0.065);
}

TEST_F(FileStandards, AGifKeepsItsSpeedWithDelaysThatPlayersHonour) {
    for (const int rate : {24, 50, 60, 120}) {
        const Outcome outcome = shell("oriel render room.obj --sequence turntable --size 8x8 --shading unlit -o a.gif "
                                      "--fps " +
                                      std::to_string(rate) + " --frame-count " + std::to_string(rate / 2));
        EXPECT_EQ(outcome.error.find("frames were left out") != std::string::npos, rate > 50) << outcome.error;
        const std::string listed =
            succeed("ffprobe -v error -min_delay 0 -show_entries packet=duration -of csv=p=0 a.gif");
        double hundredths = 0;
        for (const double delay : parseNumbers(trimmed(listed), '\n').value_or(std::vector<double>())) {
            EXPECT_GE(delay, 2) << rate;
            hundredths += delay;
        }
        EXPECT_NEAR(hundredths, 50, 2) << rate;
    }
}

} // namespace oriel::test
