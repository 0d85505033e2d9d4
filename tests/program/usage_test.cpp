#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class Usage : public Sandbox {
protected:
    Usage() { writeRoom(); }

    static void expectFailure(const std::string& line, int status, const std::string& named) {
        const Outcome outcome = shell(line);
        EXPECT_EQ(outcome.status, status) << line;
        EXPECT_THAT(outcome.error, HasSubstr(named)) << line;
    }
};

TEST_F(Usage, OptionTextsAreOfferedForTranslation) {
    const std::string source = shell("oriel --help=texts").out;
    for (const std::string text : {"Background", "Fisheye", "anaglyph"})
        EXPECT_THAT(source, HasSubstr("QT_TRANSLATE_NOOP(\"Options\", \"" + text + "\");"));
}

TEST_F(Usage, HelpIsShortAndItsTopicsCoverEveryFlag) {
    EXPECT_LT(std::ranges::count(succeed("oriel --help"), '\n'), 36);
    const std::string flagsOnly = " | grep '^  --' | sort -u";
    EXPECT_EQ(succeed("for topic in $(oriel --help | awk '/^  [a-z]/ { print $1 }'); do oriel --help=$topic; done" +
                      flagsOnly),
              succeed("oriel --help=all" + flagsOnly));
    EXPECT_THAT(succeed("oriel --help=--fov"), HasSubstr("With --projection fisheye\n  --fov degrees"));
    expectFailure("oriel --help=sterio", 2, "sterio");
}

TEST_F(Usage, NoFlagHasTwoMeanings) {
    std::istringstream reference(shell("oriel --help=markdown").out);
    std::set<std::string> flags;
    bool isOfLens = false; // Projections share flags.
    for (std::string line; std::getline(reference, line);) {
        isOfLens = line.starts_with('#') ? line.find("--projection") != std::string::npos : isOfLens;
        if (line.starts_with("| `--") && !isOfLens) {
            EXPECT_TRUE(flags.insert(line.substr(0, line.find('`', 3))).second) << line;
        }
    }
    EXPECT_GT(flags.size(), 100);
}

TEST_F(Usage, WrongFlagsAreNamed) {
    for (const auto& [flags, named] : std::vector<std::pair<std::string, std::string>>{
             {"--fov 180", "--fov"},
             {"--fov=nan", "--fov"},
             {"--span 90,90", "--span"},
             {"--projection sphere", "--projection"},
             {"--sterio left", "--stereo?"},
             {"--position 1,1,1 --target 1,1,1", "--target"},
             {"--position 0,0,0 --target 0,1,0 --up 0,2,0", "--up"},
             {"--near 2 --far 1", "--far"},
             {"--size 0x5", "--size"},
             {"--size 900000x900000", "--size"},
             {"--size", "--size"},
             {"--view top --projection orthographic --coordinate-grid --size 60000x60000", "2 gigapixels"},
             {"--mirror nothing", "--mirror"},
             {"--camera 3", "--camera"},
             {"--scale 1:5 --projection fisheye", "--scale"},
             {"--depth d.png", "--depth"},
             {"--camera-json a.png", "--camera-json"},
             {"--scale 1:5 --extent 2", "--extent"},
             {"--views front,top --view left", "--views"},
             {"--projection orthographic --extent 1 --box 0,1,1,0", "--extent"},
             {"-o a.jpg --size 70000x2", "65500"},
             {"-o a.bmp", "a.bmp"}})
        expectFailure("oriel render room.obj -o a.png " + flags, 2, named);
    EXPECT_FALSE(std::filesystem::exists("a.png"));
}

TEST_F(Usage, UnreadableFilesAreNamed) {
    write("empty.stl", "");
    write("noise.fbx", "not a model");
    succeed("mkfifo pipe.obj; mkdir folder.obj");
    for (const std::string file : {"absent.obj", "empty.stl", "noise.fbx", "pipe.obj", "folder.obj"})
        expectFailure("oriel render -o a.png " + file, 1, file);
    expectFailure("oriel render room.obj -o room.obj/a.png", 1, "room.obj/a.png");
}

TEST_F(Usage, OpenGlIsNeededOnlyForPictures) {
    expectFailure("__EGL_VENDOR_LIBRARY_FILENAMES=/absent oriel render room.obj -o a.png", 1, "OpenGL 3.3");
    expectFailure("oriel room.obj", 1, "display");
    const Json facts = parseJson(succeed("__EGL_VENDOR_LIBRARY_FILENAMES=/absent oriel info room.obj --json"));
    EXPECT_EQ(facts["triangles"], 72);
    EXPECT_EQ(facts["bounds"]["min"], Json({-4, -1.5, -5}));
    for (const char* key : {"points", "cameras", "animations", "warnings"})
        EXPECT_TRUE(facts.contains(key));
}

TEST_F(Usage, OldDriversAndOtherLocalesGiveTheSamePicture) {
    const QImage usual = render("--demo --size 120 --mirror-size 32");
    succeed("MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 LC_ALL=de_DE.UTF-8 oriel render --demo --size "
            "120 --mirror-size 32 -o old.png");
    EXPECT_EQ(shareDiffering(usual, load("old.png"), 1), 0);
}

TEST_F(Usage, SceneFilesKeepTheirViewWhenMoved) {
    const std::string flags = " --projection fisheye --position 0,0,0 --exposure 0.5 --hide box1";
    succeed("mkdir a; cp room.* a; oriel save a/room.obj -o a/s.oriel --layout quad" + flags + "; mv a b");
    EXPECT_EQ(shareDiffering(render("b/s.oriel --size 90"), render("room.obj --size 90" + flags), 0), 0);
    EXPECT_EQ(
        shareDiffering(render("b/s.oriel --size 90 --fov 120"), render("room.obj --size 90 --fov 120" + flags), 0), 0);
    write("newer.oriel", R"({"version": 99})");
    expectFailure("oriel info newer.oriel", 1, "version 99");
    expectFailure("rm b/room.obj; oriel render b/s.oriel -o a.png", 1, "room.obj");
}

TEST_F(Usage, TheFirstSceneFormatStillOpens) {
    write(
        "one.oriel",
        R"({"version": 1, "models": [{"file": "room.obj"}], "look": {"background": "#ffffff"}, "staging": {"hide": ["box0"]},
        "viewports": [{"id": 3, "view": {"projection": "orthographic", "view": "top"}, "linked": false, "grid": false, "hiddenModels": []}],
        "layout": 3, "activeViewport": 3, "views": [{"name": "A", "view": {"fov": 70}}], "measurements": [[[0, 0, 0], [1, 0, 0]]]})");
    EXPECT_EQ(shareDiffering(
                  render("one.oriel --size 80"),
                  render("room.obj --size 80 --background white --hide box0 --projection orthographic --view top"), 0),
              0);
    EXPECT_EQ(info("one.oriel")["views"], Json({"A"}));
}

TEST_F(Usage, FlagsOverrideWhatIsStored) {
    const auto same = [](const std::string& one, const std::string& other) {
        const std::string flags = " --size 60 --mirror-size 16";
        EXPECT_EQ(shareDiffering(render(one + flags), render(other + flags), 2), 0) << one;
    };
    const std::string pitched = " --position 0,0,0 --target 0,0.5,-1";
    succeed("oriel save room.obj -o s.oriel --section x=0.5 --plain box1" + pitched);
    same("s.oriel --section y=1 --mirror box1", "room.obj --section y=1 --mirror box1" + pitched);
    same("s.oriel --projection equirectangular",
         "room.obj --section x=0.5 --projection equirectangular --position 0,0,0");

    write("a.gltf",
          squareGltf(parseJson(
              R"({"scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 5]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}]})")));
    same("a.gltf --camera 0 --fov 50 --position 2,0,4", "a.gltf --fov 50 --position 2,0,4 --target 2,0,0");
}

TEST_F(Usage, AReadOnlyFolderIsNamed) {
    for (const std::string line : {"render room.obj -o /proc/a.png", "save room.obj -o /proc/a.oriel"})
        expectFailure("oriel " + line, 1, "/proc/a.");
}

TEST_F(Usage, ASectionThatMissesTheModelIsNamed) {
    write("ball.obj", sphereObj(1, 8));
    const std::string command = "oriel render ball.obj --size 8x8 -o ball.png --section ";
    for (const std::string missing : {"y=-3", "y=3 --shading profile"})
        EXPECT_THAT(shell(command + missing).error, HasSubstr("misses the model")) << missing;
    EXPECT_EQ(shell(command + "y=3").error, "");
}

} // namespace oriel::test
