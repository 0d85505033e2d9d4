#include "core/export/page/label_placer.h"
#include "core/scene/marks/measuring.h"
#include "core/view/framing/framing.h"
#include "core/view/picking.h"
#include "core/view/shot.h"
#include "core/view/snapping.h"
#include "tests/support/blocks.h"
#include "tests/support/sandbox.h"

#include <numbers>
#include <random>

namespace oriel::test {
namespace {

/// A room 4.05 m wide between walls of 0.2 m, and a pane of 6 mm on its right.
Scenes roomAndPane() {
    return {sceneOf({{"left", {-0.2, 0, 0}, {0.2, 3, 4}},
                     {"right", {4.05, 0, 0}, {0.2, 3, 4}},
                     {"pane", {5, 0, 0}, {0.006, 3, 4}},
                     {"floor", {-1, -0.3, -1}, {7, 0.3, 6}}})};
}

Frame frameOf(const Scenes& scenes, const Assignments& flags) {
    Shot shot;
    applyAssignments(shot, flags, Stage(scenes, {}));
    return makeFrame(std::make_shared<const Stage>(scenes, shot.shownStaging()), shot.view, shot.look, {800, 600});
}

Snap snapNear(const Frame& frame, glm::dvec3 point, glm::dvec2 slip) {
    return snap(frame, positionIn(frame, frame.panes()[0], point).value() + slip).value();
}

std::string valueOf(const std::string& mark, const MarkStyle& style) {
    const Stage stage(roomAndPane(), {});
    return MeasureFormat(style, stage).valueOf(Mark::parse(mark).value());
}

} // namespace

TEST(Marking, CutLinesGiveARoomAndAThinPaneExactly) {
    const Assignments plan = {{"section", "y=1.2"}, {"view", "top"}, {"projection", "orthographic"}};
    const Frame whole = frameOf(roomAndPane(), plan);
    const Snap left = snapNear(whole, {0, 1.2, 2}, {4, 0});
    const Snap right = snapNear(whole, {4.05, 1.2, 2}, {-5, 0});
    EXPECT_EQ(left.kind, SnapKind::CutLine);
    EXPECT_NEAR(glm::distance(left.point, right.point), 4.05, 1e-6);
    // The pane is half a pixel thick, and each side is taken from its own side.
    const Snap inside = snapNear(whole, {5, 1.2, 2}, {-3, 0});
    const Snap outside = snapNear(whole, {5.006, 1.2, 2}, {3, 0});
    EXPECT_NEAR(glm::distance(inside.point, outside.point), 0.006, 1e-6);

    const Snap corner = snapNear(whole, {0, 1.2, 4}, {3, 3});
    EXPECT_EQ(corner.kind, SnapKind::CutCorner);
    EXPECT_LT(glm::distance(corner.point, {0, 1.2, 4}), 1e-6);
}

TEST(Marking, CornersEdgesAndFacesInEveryProjection) {
    const Scenes cube = {sceneOf({{"cube"}})};
    for (const char* projection : {"perspective", "orthographic", "fisheye", "equirectangular"}) {
        const Frame frame =
            frameOf(cube, {{"projection", projection}, {"position", "1.6,1.5,1.9"}, {"target", "0.5,0.5,0.5"}});
        const Snap corner = snapNear(frame, {1, 1, 1}, {3, -2});
        EXPECT_EQ(corner.kind, SnapKind::Corner) << projection;
        EXPECT_EQ(corner.point, glm::dvec3(1)) << projection;
        const Snap edge = snapNear(frame, {1, 0.5, 1}, {3, 0});
        EXPECT_EQ(edge.kind, SnapKind::Edge) << projection;
        EXPECT_LT(glm::distance(edge.point, {1, edge.point.y, 1}), 1e-9) << projection;
        // On the diagonal between the face's two triangles.
        EXPECT_EQ(snapNear(frame, {0.5, 0.5, 1}, {0, 0}).kind, SnapKind::Face) << projection;
    }
}

TEST(Marking, AHiddenCornerIsNotTaken) {
    const Frame frame = frameOf({sceneOf({{"wall", {-2, -2, 2}, {4, 4, 0.1}}, {"cube"}})},
                                {{"position", "0,0,8"}, {"target", "0,0,0"}});
    EXPECT_NEAR(snapNear(frame, {1, 1, 1}, {1, 1}).point.z, 2.1, 1e-6);
}

TEST(Marking, EachKindHasItsValue) {
    const MarkStyle metres{MarkUnit::Metre, 2};
    EXPECT_EQ(valueOf("distance:0,0,0:3,4,0", metres), "5.00 m");
    EXPECT_EQ(valueOf("path:0,0,0:3,4,0:3,4,2", metres), "7.00 m");
    EXPECT_EQ(valueOf("angle:1,0,0:0,0,0:-1,1,0", metres), "135.0°");
    EXPECT_EQ(valueOf("radius:7,1,0:1,1,6:-5,1,0", metres), "R 6.00 m");
    EXPECT_EQ(valueOf("area:4,0,2:2,0,2:2,0,4:0,0,4:0,0,0:4,0,0", metres), "12.00 m²"); // An L.
    EXPECT_EQ(valueOf("height:0,2,0:5,0.5,5", metres), "-1.50 m");
    EXPECT_EQ(valueOf("distance:0,0,0:4.05,0,0", {MarkUnit::FeetAndInches, 3}), "13′ 3 1/2″");
    EXPECT_EQ(valueOf("distance:0,0,0:0.3047,0,0", {MarkUnit::FeetAndInches, 3}), "1′ 0″");
    EXPECT_EQ(valueOf("area:0,0,0:0.3048,0,0:0.3048,0.6096,0", {MarkUnit::Inch, 0}), "144 in²");
    EXPECT_FALSE(Mark::parse("angle:0,0,0:1,1,1"));
}

TEST(Marking, MarksMoveAndScaleWithTheirModel) {
    const Scenes cube = {sceneOf({{"cube"}})};
    Mark mark = Mark::parse("distance:0,0,0:1,0,0").value();
    mark.attach(Stage(cube, {}));
    const Stage moved(cube, {.transforms = {{"@1", {10, 0, 0}, {}, 3}}});
    const std::vector<glm::dvec3> points = mark.worldPoints(moved);
    EXPECT_LT(glm::distance(points[0], moved.bounds().min), 1e-9);
    EXPECT_NEAR(measureOf(mark.kind, points, moved.upAxis()), 3, 1e-9);
}

TEST(Marking, LabelsKeepApart) {
    std::mt19937 random(3);
    LabelPlacer placer({0, 0}, {800, 600});
    std::vector<glm::dvec2> centres;
    for (int label = 0; label < 30; ++label) {
        const glm::dvec2 centre = placer.place({380 + random() % 40, 280 + random() % 40}, {70, 18});
        for (const glm::dvec2 other : centres)
            EXPECT_TRUE(std::abs(other.x - centre.x) >= 70 || std::abs(other.y - centre.y) >= 18) << label;
        centres.push_back(centre);
    }
}

} // namespace oriel::test
