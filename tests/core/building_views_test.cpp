#include "core/base/error.h"
#include "core/view/building_views.h"
#include "core/view/framing/framing.h"
#include "core/view/upright_views.h"
#include "core/workspace/scene_json.h"
#include "core/workspace/workspace.h"
#include "tests/support/blocks.h"
#include "tests/support/sandbox.h"

#include <nlohmann/json.hpp>

namespace oriel::test {
namespace {

/// In millimetres: a foundation, and two storeys of one name with a bedroom each.
Scenes twoStoreys() {
    Scene scene = *sceneOf({{"Footing", {0, -900, 0}, {8000, 700, 6000}},
                            {"Floor", {0, -200, 0}, {8000, 200, 6000}},
                            {"Floor", {0, 2800, 0}, {8000, 200, 6000}},
                            {"space", {}, {1, 1, 1}, 2, "id-1"},
                            {"space", {0, 3000, 0}, {1, 2500, 1}, 3, "id-2"}});
    scene.metresPerUnit = 0.001;
    scene.building = {{{1, -900}, {2, 0}, {3, 3000}},
                      {{4, "101 Bedroom", 12e6, {2000, 0, 1500}}, {5, "201 Bedroom", 9e6, {1000, 3000, 1500}}}};
    return {std::make_shared<Scene>(scene)};
}

} // namespace

TEST(BuildingViews, EachStoreyGetsAPlanWhereTheModelNowStands) {
    const Stage raised(twoStoreys(), {.transforms = {{"@1", {0, 500, 0}}}});
    Workspace workspace;
    EXPECT_EQ(workspace.addStoreyPlans(raised), 3);
    Texts plans;
    for (const NamedView& plan : workspace.savedViews)
        plans.push_back(plan.name + " " + plan.staging.sections.at(0).text());
    EXPECT_EQ(plans, (Texts{"Plan Footing y=140", "Plan Floor y=1700", "Plan Floor (2) y=4700"}));
    workspace.savedViews[1].staging.sections[0].offset = 1500;
    EXPECT_EQ(workspace.addStoreyPlans(raised), 0);
    EXPECT_EQ(workspace.savedViews[1].staging.sections[0].offset, 1500);
}

TEST(BuildingViews, ANumberFromTheFirstReleaseHidesNoOtherElement) {
    const Json stored = parseJson(R"({"version": 1, "models": [{"file": "a.ifc"}], "staging": {"hide": ["@1#2"]}})");
    const Stage stage(twoStoreys(), sceneFromJson(stored, "/").workspace.staging);
    EXPECT_EQ(stage.instances().size(), 5);
    EXPECT_THAT(stage.lostEdits(), testing::ElementsAre(HasSubstr("part #2")));
}

TEST(BuildingViews, WithoutStoreysTheFloorsCountButNotTheRoof) {
    const Stage house({sceneOf({{"slab", {0, -0.2, 0}, {8, 0.2, 6}},
                                {"slab", {0, 2.8, 0}, {8, 0.2, 6}},
                                {"roof", {0, 5.8, 0}, {8, 0.2, 6}}})});
    const std::vector<NamedView> plans = storeyPlans(house);
    ASSERT_EQ(plans.size(), 2);
    EXPECT_EQ(plans[1].staging.sections.at(0).text(), "y=4.2");
    EXPECT_THROW(storeyPlans(Stage({sceneOf({{"find"}})})), Error);
}

TEST(BuildingViews, RoomsAreFoundByNumberOrIdAndFollowTheModel) {
    const Stage doubled(twoStoreys(), {.transforms = {{"@1", {}, {}, 2, glm::dvec3(0)}}});
    EXPECT_EQ(findRoom(doubled, "201").standpoint, glm::dvec3(2000, 6000, 3000));
    EXPECT_NEAR(findRoom(doubled, "id-1").squareMetres, 48, 1e-9);
    EXPECT_THAT([&] { findRoom(doubled, "bedroom"); }, testing::ThrowsMessage<Error>(HasSubstr("2 rooms")));
    EXPECT_THROW(findRoom(doubled, "20"), Error);
}

TEST(BuildingViews, ElevationsFaceTheirCompassPointsAndNoSectionRunsInsideAWall) {
    const Scenes house = {sceneOf({{"north", {0, 0, 0}, {10, 3, 0.3}},
                                   {"south", {0, 0, 5.7}, {10, 3, 0.3}},
                                   {"party", {4.8, 0, 0}, {0.4, 3, 6}}})};
    const Stage turned(house, {.transforms = {{"@1", {}, {0, 10, 0}}}});
    const std::vector<NamedView> views = elevationsAndSections(turned, {});
    ASSERT_EQ(views.size(), 6);
    const glm::dmat3 turn = glm::rotate(glm::dmat4(1), glm::radians(10.0), {0, 1, 0});
    for (const auto& [name, sight] : {std::pair("South Elevation", glm::dvec3(0, 0, -1)),
                                      {"East Elevation", {-1, 0, 0}},
                                      {"North Elevation", {0, 0, 1}},
                                      {"West Elevation", {1, 0, 0}},
                                      {"Section B", {-1, 0, 0}}}) {
        const auto view = std::ranges::find(views, name, &NamedView::name);
        ASSERT_NE(view, views.end()) << name;
        EXPECT_LT(glm::distance(cameraFor(view->view, turned, 1).placement.forward(), turn * sight), 1e-6) << name;
    }
    const double fromMiddle = glm::dot(views[5].staging.sections.at(0).keptSide(), {5, 0, 3, 1});
    EXPECT_THAT(std::abs(fromMiddle), testing::AllOf(testing::Gt(0.3), testing::Lt(1.5)));

    Look eastIsUp;
    eastIsUp.daylight.north = 270;
    EXPECT_EQ(elevationsAndSections(Stage(house), eastIsUp)[0].name, "West Elevation");
}

} // namespace oriel::test
