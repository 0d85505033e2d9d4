#include "core/import/import.h"
#include "core/raster/headless_rasteriser.h"
#include "core/view/overrides.h"
#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace oriel::test {

/// A tile is a function of its frame, whatever the renderer drew before.
class Order : public Sandbox {
protected:
    struct Job {
        Frame frame;
        PixelRect area;
        Quality quality;
        std::string flags;
    };

    /// One flag from each list.
    static Assignments randomFlags(std::mt19937& random) {
        const std::vector<Assignments> choices = {
            {{"projection", "perspective"},
             {"projection", "orthographic"},
             {"projection", "equirectangular"},
             {"projection", "fisheye"}},
            {{"shading", "lit"},
             {"shading", "lit"},
             {"shading", "wireframe"},
             {"shading", "clay"},
             {"shading", "edges"}},
            {{"position", "0,0,3"}, {"position", "2,1,-3"}, {"position", "-3,1,0"}},
            {{"light-follows-camera", "on"}, {"light-follows-camera", "off"}},
            {{"stereo", "off"}, {"stereo", "left"}},
            {{"line-width", "1"}, {"line-width", "3"}}};
        Assignments flags = {{"sun", "on"}, {"ground", "on"}, {"mirror-size", "16"}};
        for (const Assignments& some : choices)
            flags.push_back(some[random() % some.size()]);
        return flags;
    }

    static std::string drawn(TileRenderer& renderer, const Job& job) {
        Tile tile = renderer.draw(job.frame, job.frame.panes()[0].eyes[0], job.frame.eyeSize, job.area, job.quality);
        return {tile.data(), tile.data() + tile.rowBytes() * size_t(tile.size().y)};
    }
};

TEST_F(Order, AnyOrderOfViewsFramesAndTilesGivesTheSamePixels) {
    writeRoom();
    write(
        "panes.gltf",
        squareGltf(parseJson(
            R"({"scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0, "translation": [0, 0, -1]}, {"mesh": 0, "translation": [0, 0, -0.5]}],
        "materials": [{"doubleSided": true, "alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 0.5]}}]})")));
    write("moving.gltf", morphingGltf());
    const Scenes scenes = {importModel("room.obj"), importModel("panes.gltf"), importModel("moving.gltf")};
    std::vector<std::shared_ptr<const Stage>> stages;
    for (const double time : {0.0, 1.0})
        stages.push_back(std::make_shared<Stage>(
            scenes, Staging{.hidden = {"box0"}, .mirrors = {"box1"}, .glass = {"box4"}, .time = time}));

    std::mt19937 random(12);
    std::vector<Job> jobs;
    for (int view = 0; view < 20; ++view) {
        const auto& stage = stages[random() % 4 == 0 ? 1 : 0];
        const Assignments flags = randomFlags(random);
        Shot shot;
        Overrides(flags).applyTo(shot, *stage);
        const glm::ivec2 size = random() % 3 == 0 ? glm::ivec2(200, 140) : glm::ivec2(60, 40);
        const Quality quality{.samples = random() % 4 == 0 ? 1 : 4};
        std::string text;
        for (const Assignment& flag : flags)
            text += " --" + flag.key + " " + flag.value;
        for (const int side : {0, 1})
            jobs.push_back(
                {makeFrame(stage, shot.view, shot.look, size), PixelRect{{0, 0}, size}.half(0, side), quality, text});
    }

    std::vector<size_t> order(jobs.size());
    std::iota(order.begin(), order.end(), 0);
    std::map<size_t, std::string> first;
    for (int round = 0; round < 3; ++round) {
        HeadlessRasteriser renderer;
        for (const size_t index : order) {
            if (random() % 5 == 0) // As the window does between exact pictures.
                drawn(renderer, {jobs[index].frame, jobs[index].area, {.samples = 1, .draftPrimitives = 10}});
            const std::string pixels = drawn(renderer, jobs[index]);
            EXPECT_TRUE(first.try_emplace(index, pixels).first->second == pixels) << jobs[index].flags;
        }
        std::ranges::shuffle(order, random);
    }
}

} // namespace oriel::test
