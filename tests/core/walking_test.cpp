#include "core/view/walking.h"
#include "tests/support/blocks.h"
#include "tests/support/sandbox.h"

namespace oriel::test {
namespace {

/// Ten steps of 19 by 24 cm rise along x to a landing, which a wall ends at x = 8.
Stage hall(double metresPerUnit = 1) {
    std::vector<Block> blocks = {{"floor", {-5, -0.2, -5}, {15, 0.2, 10}}, {"porch", {-8, -0.2, -5}, {2.7, 0.2, 3}},
                                 {"landing", {4.4, 0, -1}, {3.6, 1.9, 2}}, {"wall", {8, 0, -5}, {0.2, 6, 10}},
                                 {"table", {-4, 0.72, 2}, {1, 0.03, 1}},   {"Door 12", {-2, 0, -4}, {0.05, 2.1, 1}}};
    for (int step = 0; step < 10; ++step)
        blocks.push_back({"step", {2 + 0.24 * step, 0, -1}, {0.24, 0.19 * (step + 1), 2}});
    for (Block& block : blocks) {
        block.corner /= metresPerUnit;
        block.size /= metresPerUnit;
    }
    return Stage({sceneOf(blocks)}, {.unit = unitOfSize(metresPerUnit)});
}

} // namespace

TEST(Walking, ClimbsStairsStopsAtTheWallAndComesDown) {
    for (const double unit : {1.0, 0.001}) {
        const Stage stage = hall(unit);
        const Stride up = walked(stage, glm::dvec3(0, 1.6, 0) / unit, glm::dvec3(20, 0, 0) / unit);
        EXPECT_TRUE(up.isBlocked);
        EXPECT_NEAR(up.eye.y * unit, 3.5, 1e-5);
        EXPECT_NEAR(up.eye.x * unit, 7.7, 0.06);
        const Stride down = walked(stage, up.eye, glm::dvec3(-7, 0, 0) / unit);
        EXPECT_FALSE(down.isBlocked);
        EXPECT_NEAR(down.eye.y * unit, 1.6, 1e-5);
    }
}

TEST(Walking, SlidesAlongAWall) {
    const Stride stride = walked(hall(), {7, 1.6, 2}, {2, 0, 2});
    EXPECT_NEAR(stride.eye.z, 4, 1e-6);
    EXPECT_THAT(stride.eye.x, testing::AllOf(testing::Gt(7.6), testing::Lt(7.9)));
}

TEST(Walking, PassesDoorsAndGapsButStopsAtAnEdge) {
    const Stage stage = hall();
    const Stride stride = walked(stage, {0, 1.6, -3.5}, {-12, 0, 0});
    EXPECT_TRUE(stride.isBlocked);
    EXPECT_LT(glm::distance(stride.eye, {-8, 1.6, -3.5}), 0.11);
    EXPECT_LT(glm::distance(walked(stage, {-3.5, 1.6, 2.5}, {2, 0, 0}).eye, {-1.5, 1.6, 2.5}), 1e-6);
}

TEST(Walking, OneWhoFliesIsNotStopped) {
    EXPECT_EQ(walked(hall(), {7, 5, 3}, {3, 0, 0}).eye, glm::dvec3(10, 5, 3));
    EXPECT_FALSE(heightAboveFloor(Stage({sceneOf({{"find", {0, 0, 0}, {0.2, 0.2, 0.2}}})}), {0.1, 1.6, 0.1}));
}

} // namespace oriel::test
