#include "core/scene/query/likeness.h"
#include "core/scene/query/queries.h"
#include "core/view/framing/framing.h"
#include "core/view/framing/open_side.h"
#include "tests/support/blocks.h"
#include "tests/support/sandbox.h"

#include <random>

namespace oriel::test {
namespace {

Texts namesIn(const Stage& stage, const Selection& selection) {
    Texts names;
    for (const NodeId id : selection)
        names.push_back(displayName(stage.scenes(), id));
    return names;
}

} // namespace

TEST(Selections, AKindIsANameWithoutItsNumber) {
    const Stage stage({sceneOf({{"Chair"},
                                {"Chair.002"},
                                {"Chairman"},
                                {"Basic Wall [3120]"},
                                {"Basic Wall [77]"},
                                {"IfcDoor_Front_2O2Fr$t4X"},
                                {"IfcDoor/Back"},
                                {""},
                                {""}})});
    EXPECT_EQ(namesIn(stage, partsOfSameKind(stage, {{0, 2}})), (Texts{"Chair", "Chair.002"}));
    EXPECT_EQ(partsOfSameKind(stage, {{0, 4}, {0, 7}}), (Selection{{0, 4}, {0, 5}, {0, 6}, {0, 7}}));
    EXPECT_EQ(partsOfSameKind(stage, {{0, 8}}), (Selection{{0, 8}}));
}

TEST(Selections, StoreysAreFoundFromTheFloors) {
    const Stage stage({sceneOf({{"slab", {0, -0.2, 0}, {8, 0.2, 6}},
                                {"wall", {0, -0.2, 0}, {8, 3, 0.2}},
                                {"table", {2, 0.7, 2}, {4, 0.05, 2}},
                                {"lamp", {3, 2.5, 3}, {0.3, 0.3, 0.3}},
                                {"upper slab", {0, 2.8, 0}, {8, 0.2, 6}},
                                {"upper wall", {0, 2.8, 0}, {8, 3, 0.2}},
                                {"bed", {2, 3, 2}, {2, 0.5, 1}}})});
    EXPECT_THAT(floorLevels(stage), testing::ElementsAre(testing::DoubleNear(0, 1e-9), testing::DoubleNear(3, 1e-9)));
    EXPECT_EQ(namesIn(stage, partsOfSameStorey(stage, {{0, 3}})), (Texts{"slab", "wall", "table", "lamp"}));
    EXPECT_EQ(namesIn(stage, partsOfSameStorey(stage, {{0, 7}})), (Texts{"upper slab", "upper wall", "bed"}));
}

TEST(Selections, MovesAreInTheWorldWhateverLiesAbove) {
    const Scenes scenes = {sceneOf({{"table", {1, 2, 3}, {4, 1, 2}}, {"cup", {2, 3, 4}, {1, 1, 1}, 1}, {"lamp"}})};
    std::mt19937 random(3);
    const auto number = [&] { return double(random() % 2001) / 1000 - 1; };
    Staging staging;
    for (int round = 0; round < 30; ++round) {
        const glm::dmat4 change = glm::scale(glm::rotate(glm::translate(glm::dmat4(1), {number(), number(), number()}),
                                                         3 * number(), {number(), number(), 1.5}),
                                             glm::dvec3(1 + number() / 4));
        const Selection selection =
            std::array{Selection{{0, 2}}, Selection{{0, 1}, {0, 2}}, Selection{{0, 0}}}[round % 3];
        const Stage before(scenes, staging);
        staging = withMoved(before, selection, change);
        const Stage after(scenes, staging);
        for (size_t part = 0; part < 3; ++part) {
            const glm::dvec3 was = transformed(before.instances()[part].worldFromMesh, glm::dvec3(1, 2, 3));
            EXPECT_LT(glm::distance(transformed(after.instances()[part].worldFromMesh, glm::dvec3(1, 2, 3)),
                                    covers(selection, scenes, before.instances()[part].node) ? transformed(change, was)
                                                                                             : was),
                      1e-8);
        }
    }
    EXPECT_EQ(staging.transforms.size(), 3);
}

TEST(Selections, ManyPartsAreHiddenAndShownByName) {
    std::vector<Block> blocks;
    blocks.reserve(60);
    for (int index = 0; index < 60; ++index)
        blocks.push_back({index < 40 ? "part " + std::to_string(index) : "twin", {2 * index, 0, 0}});
    const Scenes scenes = {sceneOf(blocks)};
    Selection odd;
    for (uint32_t node = 1; node <= 60; node += 2)
        odd.insert({0, node});
    const Stage thinned(scenes, withHidden(Stage(scenes), odd));
    for (uint32_t node = 1; node <= 60; ++node)
        EXPECT_EQ(thinned.isVisible({0, node}), node % 2 == 0);
    EXPECT_EQ(withShown(thinned, odd), Staging());
    const Stage oneTwin(scenes, withShown(Stage(scenes, {.hidden = {"twin"}}), {{0, 50}}));
    EXPECT_EQ(oneTwin.instances().size(), 41);
    EXPECT_TRUE(oneTwin.isVisible({0, 50}));
}

TEST(Selections, AnIfcElementAnswersToTheNameThatTheFirstReleaseGaveIt) {
    const Scenes scenes = {sceneOf({{"Wall"}, {"Wall", {}, {1, 1, 1}, 0, "2O2Fr$t4X7Zf8NOew3FNr2"}})};
    for (const std::string prefix : {"", "@1/"})
        EXPECT_EQ(findNodes(scenes, prefix + "IfcWallStandardCase_Wall_2O2Fr$t4X7Zf8NOew3FNr2"),
                  std::vector{NodeId({0, 2})});
}

TEST(Selections, OnePartOfAMirrorGetsItsOwnMaterialBack) {
    const Scenes scenes = {sceneOf({{"cabinet"}, {"handle", {}, {1, 1, 1}, 1}})};
    const Stage stage(scenes, withFinish(Stage(scenes, {.mirrors = {"cabinet"}}), {{0, 2}}, Finish::Own));
    EXPECT_EQ(stage.instances()[0].reflector, 0);
    EXPECT_EQ(stage.instances()[1].reflector, -1);
}

TEST(Selections, WhatItsFileHidesCanBeShown) {
    Scene scene = *sceneOf({{"collider"}, {"inner", {}, {1, 1, 1}, 1}, {"wall"}});
    scene.nodes[1].startsHidden = true;
    const Stage stage({std::make_shared<Scene>(scene)});
    EXPECT_EQ(stage.instances().size(), 1);
    EXPECT_FALSE(showingOnly(stage, {{0, 2}}));
    const Stage shown(stage.scenes(), withShown(stage, {{0, 2}}));
    EXPECT_EQ(shown.instances().size(), 3);
    EXPECT_EQ(Stage(stage.scenes(), showingOnly(shown, {{0, 2}}).value()).instances().size(), 1);
}

TEST(Selections, FramingTurnsToASideWhereThePartIsSeen) {
    const Scenes scenes = {sceneOf({{"wall", {-9, -9, 0}, {18, 18, 0.2}},
                                    {"picture", {-0.5, -0.5, -0.05}, {1, 1, 0.05}},
                                    {"pipe", {3, 0, 0.05}, {0.1, 0.1, 0.1}},
                                    {"casing", {2.99, -0.01, 0.04}, {0.12, 0.12, 0.12}}})};
    const Stage stage(scenes);
    const auto framed = [&](uint32_t node, StandardView side) {
        return framingFromOpenSide({Aim::from(side)}, stage, Stage(scenes, showingOnly(stage, {{0, node}}).value()),
                                   1.5);
    };
    const Placement turned = placementOf(framed(2, StandardView::Front).value());
    EXPECT_EQ(castRay(stage, {.origin = turned.location, .direction = turned.forward()}).value().instance->node.node,
              2);
    EXPECT_GT(turned.forward().z, 0.8);
    EXPECT_LT(glm::distance(placementOf(framed(2, StandardView::Back).value()).forward(), {0, 0, 1}), 1e-9);
    EXPECT_FALSE(framed(3, StandardView::Front));
}

} // namespace oriel::test
