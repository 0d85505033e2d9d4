#include "core/base/error.h"
#include "core/drawing/vessel_drawing.h"
#include "core/scene/finds/vessel.h"
#include "tests/support/blocks.h"
#include "tests/support/finds.h"
#include "tests/support/sandbox.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::test {
namespace {

double jarRadius(double height) {
    return 45 + 30 * std::sin(height / 35) + 0.002 * height * height;
}

double globeRadius(double height) {
    return std::sqrt(100 * 100 - (height - 90) * (height - 90));
}

glm::dmat4 potPose(int seed) {
    return glm::rotate(glm::translate(glm::dmat4(1), {40.0 * seed, -300, 7}), 0.9 + 1.3 * seed,
                       {std::sin(seed), 1, std::cos(3 * seed)});
}

Stage stageOfPot(const ThrownPot& pot, const glm::dmat4& pose = glm::dmat4(1)) {
    return Stage({sceneOfFacets(movedFacets(pot.facets(), pose))});
}

double degreesOffAxis(const Vessel& vessel, const glm::dmat4& pose) {
    return glm::degrees(std::acos(std::min(glm::dot(vessel.axis().direction, glm::dvec3(pose[2])), 1.0)));
}

Drawing drawingOfPot(const ThrownPot& pot, Box& inDrawing) {
    const auto stage = std::make_shared<const Stage>(Scenes{sceneOfFacets(movedFacets(pot.facets(), potPose(2)))});
    const Frame frame = makeFrame(stage, {.vessel = {.isDrawn = true}}, {}, {400, 300});
    const DrawingPlane plane = DrawingPlane::of(frame, 200);
    // With the middle of the rim as origin.
    const glm::dvec2 origin = plane.place(transformed(potPose(2), {0, 0, pot.height})).value();
    for (const glm::dvec3& point : frame.stage->outline())
        inDrawing.add({plane.place(point).value() - origin, 0});
    Drawing drawing = vesselDrawingOf(frame, plane);
    for (DrawnLine& line : drawing.lines)
        for (glm::dvec2& point : line.points)
            point -= origin;
    for (glm::dvec2& point : drawing.areas.at(0).loops.at(0))
        point -= origin;
    return drawing;
}

} // namespace

TEST(Vessels, AWholePotInAnyPoseGivesItsAxisRimAndCapacity) {
    for (int seed = 0; seed < 3; ++seed) {
        const ThrownPot pot{
            .radius = jarRadius, .height = 150, .noise = 0.05 * seed, .hasHandle = seed > 0, .rows = 60};
        const auto vessel = vesselOf(stageOfPot(pot, potPose(seed)));
        EXPECT_LT(degreesOffAxis(*vessel, potPose(seed)), 0.03);
        EXPECT_LT(glm::distance(vessel->axis().point, glm::dvec3(potPose(seed)[3])), 0.02 + 3 * pot.noise);
        EXPECT_NEAR(vessel->rim.value().diameter, pot.rimDiameter(), 0.1 + pot.noise);
        EXPECT_EQ(vessel->rim->share, 1);
        EXPECT_NEAR(vessel->capacity.value() / pot.capacity(), 1, 0.003);
        EXPECT_NEAR(vessel->error, 0.7 * pot.noise, 0.015);
        EXPECT_EQ(vessel->capacityNote, "");
        EXPECT_THAT(vessel->doubts, testing::IsEmpty());
    }
}

TEST(Vessels, ARimSherdGivesTheDiameterAndItsShare) {
    const std::vector<ThrownPot> sherds = {
        {.radius = jarRadius, .height = 150, .arc = 54, .depth = 50, .noise = 0.05},
        {.radius = jarRadius, .height = 150, .arc = 72, .depth = 90, .noise = 0.1, .hasHandle = true},
        {.radius = globeRadius, .height = 80, .arc = 90, .depth = 50, .noise = 0.05},
        {.arc = 45, .depth = 60, .noise = 0.03}};
    int seed = 0;
    for (const ThrownPot& sherd : sherds) {
        SCOPED_TRACE(++seed);
        const auto vessel = vesselOf(stageOfPot(sherd, potPose(seed)));
        EXPECT_LT(degreesOffAxis(*vessel, potPose(seed)), 0.4);
        EXPECT_NEAR(vessel->rim.value().diameter, sherd.rimDiameter(), 0.5);
        EXPECT_NEAR(vessel->rim->share, sherd.arc / 360, 0.007);
        EXPECT_FALSE(vessel->capacity);
        EXPECT_THAT(vessel->capacityNote, HasSubstr("base"));
    }
}

TEST(Vessels, AnOvalBowlKeepsTheAxisOfItsRim) {
    const ThrownPot bowl{.radius = globeRadius, .height = 80, .noise = 0.05, .ovality = 0.015};
    const auto vessel = vesselOf(stageOfPot(bowl, potPose(7)));
    EXPECT_LT(degreesOffAxis(*vessel, potPose(7)), 0.2);
    EXPECT_NEAR(vessel->rim.value().diameter, bowl.rimDiameter(), 0.3);
    EXPECT_GT(vessel->error, 0.5);
}

TEST(Vessels, WhatIsUncertainIsSaid) {
    EXPECT_THAT(vesselOf(stageOfPot({.arc = 24, .depth = 30, .noise = 0.05}))->doubts,
                testing::Contains(HasSubstr("arc is short")));

    const ThrownPot half{.arc = 180};
    const auto halved = vesselOf(stageOfPot(half));
    EXPECT_NEAR(halved->capacity.value() / half.capacity(), 1, 0.003);
    EXPECT_THAT(halved->capacityNote, HasSubstr("missing"));

    // The scanner saw nothing of the inside.
    FindFacets skin;
    const FindFacets whole = ThrownPot().facets();
    for (auto first = whole.begin(); first != whole.end(); first += 3)
        if (std::all_of(first, first + 3, [](glm::dvec3 at) { return at.z == 0 || std::hypot(at.x, at.y) > 56.9; }))
            skin.insert(skin.end(), first, first + 3);
    EXPECT_THAT(vesselOf(Stage({sceneOfFacets(skin)}))->capacityNote, HasSubstr("only one face"));

    EXPECT_THROW(vesselOf(Stage({sceneOf({{"plank", {0, 0, 0}, {9, 2, 5}}})})), Error);
    EXPECT_THROW(vesselOf(Stage({sceneOfFacets(tabletFacets([](glm::dvec2) { return 0.0; }, 5))})), Error);
    EXPECT_THROW(vesselOf(Stage({})), Error);
}

TEST(Vessels, TheAxisMovesWithItsModelAndStandsItUp) {
    const ThrownPot sherd{.radius = jarRadius, .height = 150, .arc = 60, .depth = 50};
    const Stage lying = stageOfPot(sherd, potPose(4));
    Staging staging = withAxisStored(lying);
    EXPECT_EQ(VesselAxis::parse(staging.axes.at(0).text()), staging.axes[0]);
    staging.transforms = {{"@1", {5, 6, 7}, {30, 40, 50}, 2}};
    const Stage moved(lying.scenes(), staging);
    EXPECT_LT(degreesOffAxis(*vesselOf(moved), glm::scale(moved.worldFromModel(0), glm::dvec3(0.5)) * potPose(4)),
              0.05);
    EXPECT_NEAR(vesselOf(moved)->rim.value().diameter, 2 * sherd.rimDiameter(), 0.3);

    const Stage standing(lying.scenes(), standingOnAxis(moved));
    const auto onRim = [&](double degrees) {
        const double radius = sherd.rimDiameter() / 2;
        return transformed(standing.worldFromModel(0) * potPose(4),
                           {radius * std::cos(glm::radians(degrees)), radius * std::sin(glm::radians(degrees)), 150});
    };
    EXPECT_NEAR(onRim(0).z, onRim(60).z, 0.05);
    EXPECT_NEAR(onRim(30).y, -sherd.rimDiameter(), 0.3); // In front.
    EXPECT_NEAR(standing.exactBounds().min.z, 0, 0.2);

    staging.forgetModel(0);
    EXPECT_TRUE(staging.axes.empty());
}

TEST(Vessels, TheDrawingHasTheSectionOnTheLeftAndTheHandleOnTheRight) {
    Box shown;
    const Drawing drawing = drawingOfPot({.hasHandle = true}, shown);
    Box wall;
    double area = 0;
    const std::vector<glm::dvec2>& loop = drawing.areas[0].loops[0];
    for (size_t index = 0; index < loop.size(); ++index) {
        const glm::dvec2 next = loop[(index + 1) % loop.size()];
        area += (loop[index].x * next.y - loop[index].y * next.x) / 2;
        wall.add({next, 0});
    }
    EXPECT_LT(glm::distance(wall.min, {-60, -100, 0}), 0.1);
    EXPECT_LT(glm::length(wall.max), 0.1);
    EXPECT_NEAR(std::abs(area), 6 * 97 + 54 * 6 + 4.5 * glm::pi<double>(), 2);
    EXPECT_NEAR(shown.max.x, 89, 0.3); // The handle's facets fall short of its curve.
    const auto hasLine = [&](glm::dvec2 from, glm::dvec2 to) {
        return std::ranges::any_of(drawing.lines, [&](const DrawnLine& line) {
            return glm::distance(line.points.front(), from) < 0.1 && glm::distance(line.points.back(), to) < 0.1;
        });
    };
    EXPECT_TRUE(hasLine({0, -100}, {0, 0}));
    EXPECT_TRUE(hasLine({-57, 0}, {57, 0}));
    EXPECT_EQ(drawing.texts.at(0).text, "Rim Ø 12 cm (100%)");
}

TEST(Vessels, ASherdIsSetOutAtItsRadius) {
    Box shown;
    const Drawing drawing = drawingOfPot({.arc = 45, .depth = 50}, shown);
    for (const glm::dvec2& point : drawing.areas[0].loops[0])
        EXPECT_NEAR(point.x, -57, 3.1);
    EXPECT_TRUE(std::ranges::any_of(drawing.lines, [](const DrawnLine& line) {
        return line.points.size() > 2 && std::abs(line.points.back().x - 60) < 0.1 && line.points.back().y < -45;
    }));
    EXPECT_GT(shown.max.x, 40);
    EXPECT_THAT(drawing.texts.at(0).text, testing::MatchesRegex("Rim Ø 12 cm \\(1[23]%\\)"));
}

} // namespace oriel::test
