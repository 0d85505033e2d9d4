#include "tests/support/sandbox.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>

namespace oriel::test {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> filesIn(const fs::path& folder) {
    std::set<fs::path> files(fs::directory_iterator(folder), {});
    EXPECT_FALSE(files.empty()) << folder;
    return files;
}

/// From `--help=words`: each flag with its choices.
std::map<std::string, std::set<std::string>> choicesIn(const std::string& help) {
    std::map<std::string, std::set<std::string>> choices;
    std::istringstream words(help);
    for (std::string word, flag; words >> word;)
        if (word.starts_with("--"))
            choices.try_emplace(flag = word);
        else
            choices[flag].insert(word);
    return choices;
}

/// From `--help=markdown`: each flag with its default. A flag of two projections may have two.
std::set<std::pair<std::string, std::string>> defaultsIn(const std::string& help) {
    std::set<std::pair<std::string, std::string>> defaults;
    const QRegularExpression row(R"(\| `(--[a-z-]+)` \|[^|]*\| ([^|]*) \|)");
    for (const QRegularExpressionMatch& match : row.globalMatch(QString::fromStdString(help)))
        defaults.emplace(match.captured(1).toStdString(), match.captured(2).toStdString());
    return defaults;
}

/// Objects may have gained keys, and a version may have risen. A reference such as @2#3 may be spelt another way.
void expectKept(const Json& frozen, const Json& now, const std::string& path) {
    if (frozen.is_object()) {
        for (const auto& [key, value] : frozen.items())
            if (!now.contains(key))
                ADD_FAILURE() << path << " has lost " << key;
            else if (key == "version")
                EXPECT_GE(now[key], value) << path;
            else
                expectKept(value, now[key], path + "/" + key);
    } else if (frozen.is_array()) {
        ASSERT_TRUE(now.is_array() && now.size() == frozen.size()) << path << " was " << frozen << " and is " << now;
        for (size_t index = 0; index < frozen.size(); ++index)
            expectKept(frozen[index], now[index], path + "/" + std::to_string(index));
    } else if (path.ends_with("/exposure") && frozen == 0) {
        EXPECT_EQ(now, "auto") << path; // Which is 0 for every picture that the release could make.
    } else if (frozen.is_number() && now.is_number()) {
        EXPECT_NEAR(now.get<double>(), frozen.get<double>(), 1e-5 * std::max(1.0, std::abs(frozen.get<double>())))
            << path;
    } else if (!QString::fromStdString(frozen.dump()).contains(QRegularExpression(R"(@\d+#\d+"$)"))) {
        EXPECT_EQ(now, frozen) << path;
    }
}

/// Premultiplied, as the colour of a transparent pixel means nothing.
std::array<int, 4> channelsAt(const QImage& picture, int x, int y) {
    const QRgb colour =
        qPremultiply(picture.pixel(std::clamp(x, 0, picture.width() - 1), std::clamp(y, 0, picture.height() - 1)));
    return {qRed(colour), qGreen(colour), qBlue(colour), qAlpha(colour)};
}

/// The share of pixels that no blend of the other picture's pixels around them explains. Anti-aliasing only blends.
double shareUnexplained(const QImage& picture, const QImage& other) {
    constexpr int tolerance = 8;
    int count = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) {
            bool isExplained = true;
            for (size_t channel = 0; channel < 4; ++channel) {
                int lowest = 255;
                int highest = 0;
                for (int neighbour = 0; neighbour < 9; ++neighbour) {
                    const int value = channelsAt(other, x + neighbour % 3 - 1, y + neighbour / 3 - 1)[channel];
                    lowest = std::min(lowest, value);
                    highest = std::max(highest, value);
                }
                const int value = channelsAt(picture, x, y)[channel];
                isExplained = isExplained && value >= lowest - tolerance && value <= highest + tolerance;
            }
            count += isExplained ? 0 : 1;
        }
    return double(count) / picture.width() / picture.height();
}

} // namespace

/// Works in a copy of what release 0.1.0 wrote.
class Released : public Sandbox {
protected:
    Released() { fs::copy(fs::path(ORIEL_RELEASED_DATA) / "0.1.0", ".", fs::copy_options::recursive); }

    static QImage decoded(const fs::path& file) {
        if (file.extension() != ".tif")
            return load(file);
        // Qt reads TIFF only with a plug-in.
        succeed("ffmpeg -v error -y -i " + file.string() + " decoded.png");
        return load("decoded.png");
    }

    static void expectSamePicture(const fs::path& frozenFile, const fs::path& file) {
        const QImage frozen = decoded(frozenFile);
        const QImage now = decoded(file);
        ASSERT_EQ(now.size(), frozen.size()) << frozenFile;
        // Lettering is finer than a pixel here, and depends on the machine's fonts.
        const bool hasLettering = frozenFile.stem() == "demo" || frozenFile.stem() == "plate";
        EXPECT_LE(std::max(shareUnexplained(now, frozen), shareUnexplained(frozen, now)), hasLettering ? 0.02 : 0.005)
            << frozenFile;
    }

    static Json recipeIn(const fs::path& picture) {
        const QRegularExpression property("<oriel:Recipe>(.*)</oriel:Recipe>");
        return parseJson(
            property.match(QString::fromLatin1(QByteArray::fromStdString(read(picture)))).captured(1).toStdString());
    }
};

TEST_F(Released, FlagsChoicesAndDefaultsAreStillListed) {
    auto choices = choicesIn(succeed("oriel --help=words"));
    for (const auto& [flag, frozen] : choicesIn(read("help/words.txt"))) {
        EXPECT_TRUE(choices.contains(flag)) << flag;
        EXPECT_THAT(choices[flag], testing::IsSupersetOf(frozen)) << flag;
    }
    const auto defaults = defaultsIn(succeed("oriel --help=markdown"));
    const auto frozenDefaults = defaultsIn(read("help/options.txt"));
    EXPECT_GT(frozenDefaults.size(), 90U);
    for (const auto& frozen : frozenDefaults)
        EXPECT_TRUE(defaults.contains({frozen.first, frozen.first == "--exposure" ? "auto" : frozen.second}))
            << frozen.first << " had the default " << frozen.second;
}

TEST_F(Released, FlagsAndChoicesAreStillAccepted) {
    const std::string save = "oriel save models/yard.gltf -o s.oriel ";
    const std::string draw = "oriel render models/yard.gltf -o drawn/a.png --shading unlit ";
    // Flags that need a command, a projection or a value of their own; all others are given their default.
    const std::map<std::string, std::string> ownLines = {
        {"--demo", "oriel info --demo"},
        {"--help", "oriel --help"},
        {"--version", "oriel --version"},
        {"--json", "oriel info models/yard.gltf --json"},
        {"--output", "oriel save models/yard.gltf --output s.oriel"},
        {"--view-from", save + "--view-from pictures/lens.png"},
        {"--texture-folder", save + "--texture-folder artwork"},
        {"--save-view", save + "--save-view Hall"},
        {"--camera", save + "--camera Door"},
        {"--transform", save + "--transform 1,2,3:Crate"},
        {"--section", save + "--section y=1"},
        {"--fov", save + "--fov 40"},
        {"--span", save + "--projection cylindrical --span auto"},
        {"--depth", draw + "--size 8 --depth depth.tif"},
        {"--camera-json", draw + "--size 8 --camera-json camera.json"},
        {"--views", draw + "--size 8 --views standard,cameras,viewports,active"}};
    std::map<std::string, std::string> commands = {{"--paper", draw + "--dpi 10 "},
                                                   {"--sequence", draw + "--size 8 --fps 0.5 --views cameras "}};
    for (const auto& [projection, flags] : std::map<std::string, std::vector<std::string>>{
             {"orthographic", {"--extent", "--box"}},
             {"view-plane", {"--view-plane", "--screen", "--shift"}},
             {"cylindrical", {"--vertical-angle"}},
             {"fisheye", {"--mapping", "--crop", "--sensor", "--lens", "--tilt"}},
             {"cubemap", {"--cube-layout"}}})
        for (const std::string& flag : flags)
            commands[flag] = save + "--projection " + projection + " ";

    const std::string reference = read("help/options.txt");
    const auto defaultPairs = defaultsIn(reference);
    const std::map<std::string, std::string> defaults(defaultPairs.begin(), defaultPairs.end());
    const std::string pictureSections = reference.substr(reference.find("## Pictures"));
    std::string pictureFlags;
    std::string sceneFlags;
    for (const auto& [flag, choices] : choicesIn(read("help/words.txt"))) {
        const std::string command = commands.contains(flag) ? commands[flag] : save;
        for (const std::string& choice : choices)
            succeed(command + flag + " " + choice);
        if (!choices.empty())
            continue;
        if (ownLines.contains(flag))
            succeed(ownLines.at(flag));
        else if (defaults.at(flag).empty())
            succeed(command + flag + " Crate"); // What is left without a default names a node.
        else if (commands.contains(flag))
            succeed(command + flag + "=" + defaults.at(flag));
        else
            (pictureSections.find('`' + flag + '`') == std::string::npos ? sceneFlags : pictureFlags) +=
                flag + "=" + defaults.at(flag) + " ";
    }
    succeed(save + sceneFlags);
    succeed(draw + pictureFlags + "--size 8");
}

TEST_F(Released, WhatASceneLeavesOutHasTheSameDefaults) {
    const Json frozen = parseJson(read("scenes/defaults.oriel"));
    Json bare = {{"version", 1}, {"models", frozen["models"]}, {"viewports", parseJson(R"([{"id": 0}])")}};
    for (const Json& saved : frozen["views"])
        bare["views"].push_back({{"name", saved["name"]}, {"view", {{"projection", saved["view"]["projection"]}}}});
    write("scenes/bare.oriel", bare.dump());
    succeed("oriel save scenes/bare.oriel -o scenes/bare.oriel");
    expectKept(frozen, parseJson(read("scenes/bare.oriel")), "defaults");
}

TEST_F(Released, InfoKeepsItsKeysAndValues) {
    for (const fs::path file : {"models/yard.gltf", "models/signs.obj", "scenes/workspace.oriel"}) {
        const std::string frozen = "info/" + file.stem().string() + ".json";
        expectKept(parseJson(read(frozen)), info(file), frozen);
    }
}

TEST_F(Released, CameraFilesKeepTheirKeysAndValues) {
    for (const auto& [name, flags] :
         std::map<std::string, std::string>{{"flat", "--fov 50 --viewport -0.5,1,1.5,1.5"},
                                            {"parallel", "--projection orthographic --box -4,3,2,-1"},
                                            {"curved", "--projection fisheye --fov 200"},
                                            {"stereo", "--stereo side-by-side --eye-separation 0.2 --convergence 5"},
                                            {"curved-stereo", "--preset vr360 --eye-separation 0.1"}}) {
        succeed("oriel render models/yard.gltf --size 48x32 --position 1,2,6 --angles -10,15,5 --near 0.5 --far 40 "
                "-o x.png --camera-json camera.json " +
                flags);
        expectKept(parseJson(read("cameras/" + name + ".json")), parseJson(read("camera.json")), name);
    }
}

TEST_F(Released, ScenesGiveTheSamePictures) {
    fs::create_directory("now");
    for (const std::string arguments :
         {"cameras.oriel --views saved --size 64 -o now/cameras-{view}.png", "look.oriel --size 96x72 -o now/look.png",
          "staging.oriel --size 96x72 -o now/staging.png", "isolated.oriel --size 96x72 -o now/isolated.png",
          "demo.oriel --size 96x72 -o now/demo.png",
          "workspace.oriel --views layout --size 128x96 -o now/workspace-layout.png",
          "workspace.oriel --views viewports --size 64x48 -o now/workspace-viewport-{view}.png"})
        succeed("oriel render scenes/" + arguments);
    for (const fs::path& reference : filesIn("references"))
        expectSamePicture(reference, "now" / reference.filename());
}

TEST_F(Released, ScenesLoseNothingWhenSavedAgain) {
    for (const fs::path& scene : filesIn("scenes")) {
        const Json frozen = parseJson(read(scene));
        succeed("oriel save " + scene.string() + " -o " + scene.string());
        Json now = parseJson(read(scene));
        // Version 1 had its measurements in the world's coordinates, which is how `info` lists marks.
        now["measurements"] = Json::array();
        for (const Json& mark : info(scene).value("marks", Json::array()))
            now["measurements"].push_back(mark["points"]);
        expectKept(frozen, now, scene);
    }
    // References by number are compared by what they show.
    succeed("oriel render scenes/staging.oriel --size 96x72 -o staging.png");
    expectSamePicture("references/staging.png", "staging.png");
}

TEST_F(Released, PicturesAreMadeAgainFromTheirRecipes) {
    const std::set<fs::path> withSigns = {"look", "staging", "isolated"};
    for (const fs::path& picture : filesIn("pictures")) {
        const std::string again = "again-" + picture.filename().string();
        succeed("oriel render models/yard.gltf --view-from " + picture.string() + " -o " + again +
                (withSigns.contains(picture.stem()) ? " models/signs.obj --texture-folder artwork" : ""));
        expectSamePicture(picture, again);
        expectKept(recipeIn(picture), recipeIn(again), picture);
    }
}

} // namespace oriel::test
