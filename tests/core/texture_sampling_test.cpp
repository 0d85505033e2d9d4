#include "core/import/import.h"
#include "core/raster/headless_rasteriser.h"
#include "core/raster/texture_levels.h"
#include "core/view/overrides.h"
#include "tests/support/sandbox.h"

#include <set>

namespace oriel::test {

class TextureSampling : public Sandbox {
protected:
    /// The unit square, covered by the image.
    static Scene squareWith(Image image) {
        write("a.gltf", squareGltf());
        Scene scene = *importModel("a.gltf");
        scene.images = {std::make_shared<Image>(std::move(image))};
        scene.materials[0].baseColour = glm::vec4(1);
        scene.materials[0].texture(TextureSlot::BaseColour).image = 0;
        return scene;
    }

    static Image painted(glm::ivec2 size, const std::function<bool(int, int)>& isWhite) {
        std::vector<glm::u8vec4> pixels(size_t(size.x) * size_t(size.y), {0, 0, 0, 255});
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                if (isWhite(x, y))
                    pixels[size_t(y) * size_t(size.x) + size_t(x)] = glm::u8vec4(255);
        return {size, std::move(pixels)};
    }

    static Frame frameOf(const Scene& scene, Assignments flags, int side) {
        const Scenes scenes = {std::make_shared<Scene>(scene)};
        Shot shot;
        flags.insert(flags.end(), {{"shading", "unlit"}, {"target", "0.5,0.5,0"}});
        applyAssignments(shot, flags, Stage(scenes));
        return makeFrame(std::make_shared<Stage>(scenes, shot.staging), shot.view, shot.look, {side, side});
    }
    static Frame flatFrame(const Scene& scene, double extent, int side) {
        return frameOf(
            scene, {{"projection", "orthographic"}, {"position", "0.5,0.5,2"}, {"extent", formatNumber(extent)}}, side);
    }

    /// Row by row.
    std::vector<int> greysOf(const Frame& frame) {
        Tile tile = m_renderer.draw(frame, middleEye, frame.eyeSize, {{0, 0}, frame.eyeSize}, {.samples = 1});
        std::vector<int> greys;
        for (size_t offset = 0; offset < tile.rowBytes() * size_t(tile.size().y); offset += 4)
            greys.push_back(tile.data()[offset]);
        return greys;
    }

private:
    HeadlessRasteriser m_renderer;
};

TEST_F(TextureSampling, EachMinificationFiltersAsItSays) {
    Scene scene = squareWith(painted({256, 256}, [](int x, int y) { return (x + y) % 2 == 0; }));
    const auto greysWith = [&](Minification minification) {
        scene.materials[0].texture(TextureSlot::BaseColour).minification = minification;
        const std::vector<int> greys = greysOf(flatFrame(scene, 0.93, 23));
        return std::set(greys.begin(), greys.end());
    };
    EXPECT_THAT(greysWith(Minification::Mipmaps),
                testing::ElementsAre(testing::AllOf(testing::Gt(170), testing::Lt(190))));
    EXPECT_THAT(greysWith(Minification::Nearest), testing::ElementsAre(0, 255));
    EXPECT_GT(greysWith(Minification::Linear).size(), 20);
}

TEST_F(TextureSampling, OnlyLevelsThatAPixelCannotShowAreLeftOut) {
    Scene scene = squareWith({{16384, 16384}, {}});
    const auto firstLevel = [&](const Frame& frame) {
        TextureLevels levels;
        levels.prepare(frame);
        return levels.firstLevel(*scene.images[0]);
    };
    // A pixel spans 16 texels, which is level 4; the one before is kept in hand.
    EXPECT_EQ(firstLevel(flatFrame(scene, 1, 1024)), 3);
    EXPECT_EQ(firstLevel(flatFrame(scene, 1, 16384)), 0);
    EXPECT_EQ(firstLevel(flatFrame(scene, 0.05, 1024)), 0);
    EXPECT_GE(firstLevel(frameOf(scene, {{"position", "0.5,0.5,3"}}, 1024)), 3);
    EXPECT_EQ(firstLevel(frameOf(scene, {{"position", "0.5,0.5,0.05"}}, 1024)), 0);
    TextureUse& use = scene.materials[0].texture(TextureSlot::BaseColour);
    use.transform[1] /= 4;
    EXPECT_EQ(firstLevel(flatFrame(scene, 1, 1024)), 1);
    use.minification = Minification::Linear;
    EXPECT_EQ(firstLevel(flatFrame(scene, 1, 1024)), 0);
}

TEST_F(TextureSampling, ALargeTextureLooksTheSameWhateverWasDrawnBefore) {
    // Single texels alternate in the top half, and the bottom half is black.
    const Scene scene = squareWith(painted({4100, 4101}, [](int x, int y) { return y < 2048 && x % 2 == 0; }));
    const std::vector<int> far = greysOf(flatFrame(scene, 0.9, 16));
    EXPECT_EQ(std::ranges::count(far, 180), 7 * 16); // The two middle rows are blurred.
    EXPECT_EQ(std::ranges::count(far, 0), 7 * 16);
    const std::vector<int> near = greysOf(flatFrame(scene, 16.0 / 4100, 16));
    EXPECT_GE(std::ranges::count_if(near, [](int grey) { return grey > 245; }), 5 * 8);
    EXPECT_EQ(greysOf(flatFrame(scene, 0.9, 16)), far);
}

} // namespace oriel::test
