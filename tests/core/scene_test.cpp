#include "core/scene/query/cuts.h"
#include "core/scene/query/distance_field.h"
#include "core/scene/query/queries.h"
#include "tests/support/blocks.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace oriel::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

glm::dvec3 randomPoint(std::mt19937& random, double reach) {
    std::uniform_real_distribution<double> spread(-reach, reach);
    return {spread(random), spread(random), spread(random)};
}

/// With names that repeat, are empty, are not UTF-8, or hold the signs of a reference.
std::vector<Block> randomBlocks(std::mt19937& random, size_t count, glm::dvec3 middle = glm::dvec3(0)) {
    const Texts names = {"", "post", "post", "Tür", "a/b?c", "caf\xe9", " 100% ", "@1#2", "two\nlines"};
    std::vector<Block> blocks(count);
    for (Block& block : blocks)
        block = {names[random() % names.size()], middle + randomPoint(random, 20),
                 random() % 2 == 0 ? glm::dvec3(1) : 2.0 + randomPoint(random, 1)};
    return blocks;
}

/// Where the parts that a reference finds have their corners.
std::vector<glm::dvec3> cornersOf(const std::vector<Block>& blocks, const std::string& reference) {
    std::vector<glm::dvec3> corners;
    for (const NodeId id : findNodes({sceneOf(blocks)}, reference))
        corners.push_back(blocks.at(id.node - 1).corner);
    return corners;
}

} // namespace

TEST(SceneUnit, AReferenceFindsItsPartInAnyRevisionOrElseNothing) {
    std::mt19937 random(8);
    for (int trial = 0; trial < 200; ++trial) {
        const glm::dvec3 middle = trial % 2 == 0 ? glm::dvec3(0) : glm::dvec3(500'000, 5'400'000, 0);
        std::vector<Block> blocks = randomBlocks(random, 12, middle);
        const Block part = blocks[0];
        const std::string reference = referenceTo({sceneOf(blocks)}, {0, 1});
        ASSERT_TRUE(isUtf8(reference) && withoutControls(reference) == reference) << reference;

        blocks.push_back({"new", middle});
        std::ranges::shuffle(blocks, random);
        EXPECT_THAT(cornersOf(blocks, reference), ElementsAre(part.corner)) << reference;
        std::erase_if(blocks, [&](const Block& block) { return block.corner == part.corner; });
        EXPECT_THAT(cornersOf(blocks, reference), IsEmpty()) << reference;
    }
}

TEST(SceneUnit, AMovedPartIsKnownByItsIdItsPathOrItsOwnSize) {
    const std::vector<Block> before = {{"hall"},
                                       {"door", {1, 0, 0}, {1, 2, 1}, 1},
                                       {"door", {2, 0, 0}},
                                       {"post", {3, 0, 0}},
                                       {"post", {4, 0, 0}, {1, 3, 1}},
                                       {"wall", {5, 0, 0}, {1, 1, 1}, 0, "W-17"}};
    std::vector<Block> after = before;
    for (Block& block : after)
        block.corner.z = 7;
    after.back().name = "renamed";
    for (uint32_t node = 1; node <= before.size(); ++node)
        EXPECT_THAT(cornersOf(after, referenceTo({sceneOf(before)}, {0, node})), ElementsAre(after[node - 1].corner))
            << node;
    EXPECT_EQ(referenceTo({sceneOf(before)}, {0, 2}), "@1:hall/door");
    EXPECT_EQ(referenceTo({sceneOf(before)}, {0, 6}), "@1=W-17");
}

TEST(SceneUnit, PartsThatCoincideAreStillTwo) {
    const Scenes scenes = {sceneOf({{"slab"}, {"slab"}})};
    for (const uint32_t node : {1U, 2U})
        EXPECT_THAT(findNodes(scenes, referenceTo(scenes, {0, node})), ElementsAre(NodeId{0, node}));
}

TEST(SceneUnit, StagingHidesMovesAndRemembersWhatIsGone) {
    const Scenes scenes = {sceneOf({{"a"}, {"below", {2, 0, 0}, {1, 1, 1}, 1}, {"b", {4, 0, 0}}}),
                           sceneOf({{"c", {0, 9, 0}}})};
    Staging staging{.hidden = {"a", "@1/lost"}, .transforms = {{"@1#3", {0, 0, 5}, {}, 2}, {"@2/c"}}};
    staging.makeLasting(scenes);
    EXPECT_EQ(staging.transforms[0].node, "@1~b");
    const Stage stage(scenes, staging);
    EXPECT_FALSE(stage.isVisible({0, 2}));
    EXPECT_THAT(
        stage.lostEdits(),
        ElementsAre(
            "'lost' is no longer in the model, or cannot be told from a namesake, so --hide is not applied to it"));
    EXPECT_FALSE(stage.hasGeometry());
    EXPECT_EQ(stage.boundsOf({0, 0}).min, glm::dvec3(3.5, -0.5, 4.5));
    EXPECT_EQ(stage.boundsOf({0, 0}).size(), glm::dvec3(2));

    staging.forgetModel(0);
    EXPECT_THAT(staging.hidden, ElementsAre("a"));
    EXPECT_THAT(staging.transforms, ElementsAre(NodeTransform{"@1/c"}));
}

TEST(SceneUnit, RaysAndClearancesAgreeWithTheBlocksOwnGeometry) {
    std::mt19937 random(9);
    const std::vector<Block> blocks = randomBlocks(random, 60);
    const Stage stage({sceneOf(blocks)});
    for (int trial = 0; trial < 300; ++trial) {
        const glm::dvec3 origin = 60.0 * glm::normalize(randomPoint(random, 1));
        const glm::dvec3 direction =
            glm::normalize(blocks[size_t(trial) % blocks.size()].corner + randomPoint(random, 1) - origin);
        double entry = infinity;
        double nearest = infinity;
        for (const Block& block : blocks) {
            const glm::dvec3 low = (block.corner - origin) / direction;
            const glm::dvec3 high = (block.corner + block.size - origin) / direction;
            const glm::dvec3 in = glm::min(low, high);
            const glm::dvec3 out = glm::max(low, high);
            if (std::max({in.x, in.y, in.z}) < std::min({out.x, out.y, out.z}))
                entry = std::min(entry, std::max({in.x, in.y, in.z}));
            nearest =
                std::min(nearest, glm::distance(origin, glm::clamp(origin, block.corner, block.corner + block.size)));
        }
        const auto hit = castRay(stage, {.origin = origin, .direction = direction});
        ASSERT_EQ(hit.has_value(), entry < infinity) << trial;
        EXPECT_NEAR(hit ? hit->distance - entry : 0, 0, 1e-4) << trial;
        EXPECT_NEAR(clearance(stage, origin), nearest, 1e-5) << trial;
    }
}

TEST(SceneUnit, ACutThroughAPrismHasItsAreaOverTheCosine) {
    std::mt19937 random(10);
    const Stage stage({sceneOf({{"pillar", {0, -50, 0}, {2, 100, 3}}})});
    for (int trial = 0; trial < 50; ++trial) {
        const glm::dvec3 normal = glm::normalize(glm::dvec3(0, 2, 0) + randomPoint(random, 1));
        const Cut cut = cutThrough(stage, {normal, 1});
        ASSERT_EQ(cut.loops.size(), 1);
        const std::vector<glm::dvec3>& loop = cut.loops[0];
        double area = 0;
        for (size_t index = 0; index < loop.size(); ++index)
            area += glm::dot(glm::cross(loop[index], loop[(index + 1) % loop.size()]), normal) / 2;
        EXPECT_NEAR(area, 6 / normal.y, 1e-9);
    }
}

TEST(SceneUnit, TheDistanceFieldIsTrueToAFractionOfACell) {
    const Box block{{0, 0, 0}, {4, 1, 2}};
    const DistanceField field = distanceField(Stage({sceneOf({{"", block.min, block.size()}})}));
    for (size_t index = 0; index < field.distances.size(); index += 97) {
        const glm::ivec3 cell(int(index) % field.size.x, int(index) / field.size.x % field.size.y,
                              int(index) / field.size.x / field.size.y);
        if (const double truth = block.distanceTo(field.corner + glm::dvec3(cell) * field.spacing); truth > 0) {
            ASSERT_NEAR(field.distances[index], truth / field.spacing, 0.25) << index;
        }
    }
}

} // namespace oriel::test
