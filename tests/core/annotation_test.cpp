#include "core/drawing/annotation.h"
#include "core/drawing/notes/note_sheet.h"
#include "tests/support/blocks.h"
#include "tests/support/point_grids.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

using testing::ElementsAre;
using testing::IsSupersetOf;

/// Two storeys of 8 by 6 m on a wide site. The lower has a window and a door in its front, and an inner wall behind
/// the door.
class BuildingAnnotation : public testing::Test {
protected:
    BuildingAnnotation() {
        scene = *sceneOf({{"Ground", {0, -0.25, 0}, {8, 0.25, 6}},
                          {"Upper", {0, 2.75, 0}, {8, 0.25, 6}},
                          {"site", {-6, -1, -6}, {20, 0.75, 18}},
                          {"space", {0.25, 0, 0.25}, {5, 2.75, 5.5}, 1},
                          {"space", {5.5, 0, 0.25}, {0.5, 2.75, 0.5}, 1},
                          {"space", {6, 0, 0.25}, {0.5, 2.75, 0.5}, 1},
                          {"space", {0.25, 3, 0.25}, {7.5, 2.5, 5.5}, 2},
                          {"back", {0, 0, 0}, {8, 5.5, 0.25}},
                          {"left", {0, 0, 0}, {0.25, 5.5, 6}},
                          {"right", {7.75, 0, 0}, {0.25, 5.5, 6}},
                          {"front", {0, 0, 5.75}, {1.5, 2.75, 0.25}},
                          {"front", {3.5, 0, 5.75}, {1.25, 2.75, 0.25}},
                          {"front", {5.75, 0, 5.75}, {2.25, 2.75, 0.25}},
                          {"inner", {5.25, 0, 0}, {0.25, 2.75, 4}}});
        for (size_t node = 1; node < scene.nodes.size(); ++node) {
            scene.nodes[node].category = node < 3 ? "IfcSlab" : (node == 3 ? "IfcSite" : "IfcWall");
            scene.nodes[node].startsHidden = scene.nodes[node].name == "space";
        }
        scene.building = {{{1, 0}, {2, 3}},
                          {{4, "Living room", 27.5, {2.75, 0, 3}},
                           {5, "Cupboard one", 0.25, {5.75, 0, 0.5}},
                           {6, "Cupboard two", 0.25, {6.25, 0, 0.5}},
                           {7, "Loft", 41.25, {4, 3, 3}}}};
    }

    /// At 1:100.
    Drawing annotated(const std::string& flags, const Marks& marks = {}, const std::vector<NamedSection>& cuts = {}) {
        const Frame frame =
            frameWithFlags({std::make_shared<Scene>(scene)},
                           "--projection orthographic --extent 24 --shading lines " + flags, {400, 400});
        return annotationOf(frame, DrawingPlane::of(frame, 240), marks, {}, cuts);
    }

    static Texts wordsOf(const Drawing& drawing) {
        Texts words;
        for (const DrawnText& text : drawing.texts)
            words.push_back(text.text);
        return words;
    }

    static void expectNoCollisions(Drawing drawing) {
        for (size_t one = 0; one < drawing.texts.size(); ++one) {
            drawing.texts[one].position *= 10;
            const Box bounds = NoteSheet::boundsOf(drawing.texts[one]);
            for (size_t other = 0; other < one; ++other) {
                const Box taken = NoteSheet::boundsOf(drawing.texts[other]);
                const glm::dvec3 shared = glm::min(bounds.max, taken.max) - glm::max(bounds.min, taken.min);
                EXPECT_LT(std::min(shared.x, shared.y), 1e-6)
                    << drawing.texts[one].text << ", " << drawing.texts[other].text;
            }
        }
    }

    const std::string plan = "--view top --section y=1.2 ";
    Scene scene;
};

TEST_F(BuildingAnnotation, ADoorSwingsOnlyOnThePlansThatCutAndShowIt) {
    scene.building.doorSwings = {{11, {4.75, 0, 5.75}, {1, 0, 0}, {0, 0, -1}, {0, 2, 0}}};
    const Drawing drawing = annotated(plan + "--annotations door-swings");
    ASSERT_EQ(drawing.lines.size(), 1);
    const std::vector<glm::dvec2>& line = drawing.lines[0].points;
    EXPECT_LT(glm::distance(line[1] - line[0], {0, 1}), 1e-9);
    EXPECT_LT(glm::distance(line.back() - line[0], {1, 0}), 1e-9);
    EXPECT_NEAR(glm::distance(line[7], line[0]), 1, 1e-9);
    for (const std::string flags :
         {"--view top --section y=2.2", "--view front", "--view top --section y=1.2 --hide front"})
        EXPECT_TRUE(annotated(flags + " --annotations door-swings").empty()) << flags;
}

TEST_F(BuildingAnnotation, AStairsArrowClimbsTheTreadsThatThePlanShows) {
    std::vector<Block> blocks = {{"stair", {0, -0.01, 0}, {0.01, 0.01, 0.01}}, {"slab", {-1, 1.9, -1}, {2.5, 0.1, 3}}};
    for (int step = 0; step < 10; ++step)
        blocks.push_back({"", {0.3 * step, 0, 0}, {0.3, 0.2 * (step + 1), 1}, 1});
    scene = *sceneOf(blocks);
    scene.nodes[1].category = "IfcStair";
    const auto wayAt = [&](const std::string& height) {
        const Drawing drawing = annotated("--view top --annotations stair-arrows --section y=" + height);
        const std::vector<glm::dvec2>& line = drawing.lines.at(2).points;
        return line.back() - line.front();
    };
    EXPECT_LT(glm::distance(wayAt("1.3"), {1.5, 0}), 1e-6); // Six treads lie under the cut.
    EXPECT_LT(glm::distance(wayAt("3"), {1.2, 0}), 1e-6);   // The slab hides the first five.
}

TEST_F(BuildingAnnotation, APlanIsMeasuredFromOpeningToOpeningHoweverItIsTurned) {
    const Texts figures = {"6.000 m", "1.500", "2.000", "1.250", "1.000", "2.250", "8.000 m"};
    EXPECT_THAT(wordsOf(annotated(plan + "--annotations dimensions")), testing::UnorderedElementsAreArray(figures));
    EXPECT_THAT(wordsOf(annotated(plan + "--annotations dimensions --transform 0,0,0,0,27,0:@1")),
                testing::UnorderedElementsAreArray(figures));

    std::vector<double> ticks;
    for (const DrawnLine& line : annotated(plan + "--annotations dimensions").lines)
        if (const glm::dvec2 middle = (line.points[0] + line.points[1]) / 2.0;
            line.weight > 0.3 && std::abs(middle.y + 7.2) < 1e-4)
            ticks.push_back(middle.x);
    std::ranges::sort(ticks);
    EXPECT_THAT(ticks, testing::Pointwise(testing::DoubleNear(1e-4), {0.0, 1.5, 3.5, 4.75, 5.75, 8.0}));
}

TEST_F(BuildingAnnotation, OnlyTheRoomsThatAreCutAreNamedAndNoTwoLabelsCollide) {
    const Drawing lower = annotated(plan + "--annotate");
    EXPECT_THAT(wordsOf(lower), IsSupersetOf({"Living room", "27.50 m²", "one", "two", "N"}));
    EXPECT_THAT(wordsOf(lower), testing::Not(testing::Contains("Loft")));
    expectNoCollisions(lower);
    EXPECT_THAT(wordsOf(annotated("--view top --section y=4.2 --annotations room-names")),
                ElementsAre("Loft", "41.25 m²"));
    EXPECT_TRUE(annotated("--view top --section y=9 --annotations room-names").empty());
    EXPECT_TRUE(annotated(plan).empty());
}

TEST_F(BuildingAnnotation, AnElevationHasLevelsAndHeights) {
    const Drawing front = annotated("--view front --annotate");
    EXPECT_THAT(wordsOf(front), testing::UnorderedElementsAre("8.000 m", "0.250", "3.000", "2.500", "5.750 m",
                                                              "±0.000 m", "Ground", "+3.000 m", "Upper"));
    ASSERT_EQ(front.areas.size(), 2);
    EXPECT_NEAR(front.areas[1].loops[0][0].y, 3, 1e-9);
}

TEST_F(BuildingAnnotation, NorthAndSectionMarksPointTheRightWay) {
    const Drawing north = annotated(plan + "--annotations north-arrow --north 90");
    const FlatPath& needle = north.areas.at(0).loops[0];
    EXPECT_LT(glm::distance(glm::normalize(needle[0] - needle[2]), glm::dvec2(1, 0)), 1e-9);

    const Drawing marked = annotated(plan + "--annotations section-marks", {},
                                     {{"Section B", *Section::parse("x=3")}, {"Plan", *Section::parse("y=4")}});
    EXPECT_THAT(wordsOf(marked), ElementsAre("B", "B"));
    for (const DrawnArea& arrow : marked.areas) {
        EXPECT_NEAR(arrow.loops[0][0].x, 3, 1e-9);
        EXPECT_LT(arrow.loops[0][2].x, 3); // It looks at what is kept.
    }
}

TEST_F(BuildingAnnotation, MarksOfEachKindAreWrittenApart) {
    Marks marks;
    for (const char* text : {"distance:0,0,6:8,0,6", "distance:0,0,6:8,0,6=again", "distance:0,0,0:3,4,0",
                             "pin:1,0,1=Find <1>", "pin:1,0,1=Find 2", "angle:2,0,2:4,0,2:4,0,4",
                             "area:0,0,0:2,0,0:2,0,2", "radius:5,0,3:7,0,3:6,0,4", "pin:90,0,0=far off"})
        marks.push_back(Mark::parse(text).value());
    const Drawing drawing = annotated(plan, marks);
    EXPECT_THAT(wordsOf(drawing), ElementsAre("8.000 m", "again: 8.000 m", "5.000 m (3.000 m as seen)", "Find <1>",
                                              "Find 2", "90.0°", "2.000 m²", "R 1.000 m"));
    expectNoCollisions(drawing);
}

} // namespace oriel::test
