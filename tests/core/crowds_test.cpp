#include "core/import/import.h"
#include "core/raster/detail/parts/part_crowds.h"
#include "core/raster/headless_rasteriser.h"
#include "core/view/overrides.h"
#include "tests/support/blocks.h"
#include "tests/support/sandbox.h"

#include <random>

namespace oriel::test {

class Crowds : public Sandbox {
protected:
    static constexpr int side = 40;
    static constexpr int pixelsPerBlock = 4;

    /// A board of blocks. Each is covered, flush with its top, by a later one of any colour and finish.
    Crowds() {
        write("blocks.mtl", "newmtl 0\nKd 1 0 0\nNs 10\nnewmtl 1\nKd 0 1 0\nNs 10\nnewmtl 2\nKd 0 0 1\nNs 500\n");
        std::mt19937 random(5);
        std::vector<Block> blocks;
        for (int index = 0; index < side * side; ++index) {
            const int row = index / side;
            for (const double thickness : {1.0, 0.5}) {
                m_channels[size_t(index)] = int(random() % 3);
                blocks.push_back({"b" + std::to_string(blocks.size()),
                                  {index % side, row, -thickness},
                                  {1, 1, thickness},
                                  0,
                                  std::to_string(m_channels[size_t(index)])});
            }
        }
        write("blocks.obj", objOf(blocks));
        stage = std::make_shared<const Stage>(Scenes{importModel("blocks.obj")});
    }

    Frame frameOf(const Assignments& flags) const {
        Shot shot;
        Overrides(flags).applyTo(shot, *stage);
        return makeFrame(stage, shot.view, shot.look, glm::ivec2(side * pixelsPerBlock));
    }
    Frame fromFront() const {
        return frameOf({{"position", "20,20,20"},
                        {"target", "20,20,0"},
                        {"fov", "90"},
                        {"shading", "unlit"},
                        {"background", "#000000"}});
    }
    static Tile drawn(const Frame& frame, const Quality& quality) {
        return HeadlessRasteriser().draw(frame, middleEye, frame.eyeSize, {{0, 0}, frame.eyeSize}, quality);
    }
    static glm::ivec3 colourOfBlock(const Tile& tile, int index) {
        const uint8_t* pixel = tile.row((side - 1 - index / side) * pixelsPerBlock + 2) +
                               ptrdiff_t(4) * (index % side * pixelsPerBlock + 2);
        return {pixel[0], pixel[1], pixel[2]};
    }
    int channelOf(int index) const { return m_channels[size_t(index)]; }

    std::shared_ptr<const Stage> stage;

private:
    std::array<int, size_t(side) * side> m_channels{};
};

TEST_F(Crowds, JoinedPartsKeepTheirColoursAndTheirTurns) {
    const JoinedParts joined(*stage);
    size_t triangles = 12 * joined.parts().singles.size();
    for (const PartGroup* group : joined.parts().groups)
        triangles += group->triangleCount();
    EXPECT_EQ(triangles, 12 * stage->instances().size());
    EXPECT_LT(joined.parts().singles.size() + joined.parts().groups.size(), stage->instances().size() / 2);

    const Tile tile = drawn(fromFront(), {.samples = 1});
    for (int index = 0; index < side * side; ++index) {
        glm::ivec3 expected(0);
        expected[channelOf(index)] = 255;
        ASSERT_EQ(colourOfBlock(tile, index), expected) << index;
    }
}

TEST_F(Crowds, ADraftKeepsItsBudgetAndLosesNothing) {
    const Frame frame = fromFront();
    const DrawnParts parts = PartTree(*stage).within(20'000, frame.camera, {});
    EXPECT_LT(parts.singles.size() + parts.groups.size(), 100);

    const Tile tile = drawn(frame, {.samples = 1, .draftPrimitives = 20'000});
    glm::dvec3 light(0);
    int covered = 0;
    for (int index = 0; index < side * side; ++index) {
        light += linearFromSrgb(glm::vec3(colourOfBlock(tile, index)) / 255.0F);
        covered += colourOfBlock(tile, index) == glm::ivec3(0) ? 0 : 1;
    }
    EXPECT_GT(covered, 0.95 * side * side);
    for (int channel = 0; channel < 3; ++channel)
        EXPECT_NEAR(light[channel] / covered, 1.0 / 3, 0.05);
}

TEST_F(Crowds, WhatIsNearIsDrawnItself) {
    const Frame frame = frameOf({{"position", "0.5,0.5,1"}, {"target", "0.5,0.5,0"}});
    const DrawnParts parts = PartTree(*stage).within(60'000, frame.camera, {});
    EXPECT_THAT(parts.singles, testing::Contains(stage->instances().data()));
    EXPECT_THAT(parts.singles, testing::Not(testing::Contains(&stage->instances().back())));
}

} // namespace oriel::test
