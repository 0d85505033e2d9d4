#include "core/drawing/map_drawing.h"
#include "core/drawing/maps/contours.h"
#include "core/drawing/maps/map_lines.h"
#include "tests/support/point_grids.h"
#include "tests/support/sandbox.h"
#include "tests/support/terrains.h"

namespace oriel::test {

using testing::Contains;
using testing::IsSupersetOf;

class MapDrawings : public Sandbox {
protected:
    static constexpr glm::dvec2 siteCorner{412'300, 5'287'650};
    static constexpr const char* fromAbove = "--view top --projection orthographic ";

    /// 1 in 2, up to 104.2 at its middle.
    static double cone(double x, double y) { return 104.2 - std::hypot(x - 10, y - 10) / 2; }

    /// On paper 200 mm wide.
    static Drawing drawingOf(const std::shared_ptr<const Scene>& scene, const std::string& flags,
                             const Marks& marks = {}) {
        const Frame frame = frameWithFlags({scene}, flags, {100, 100});
        return mapDrawingOf(frame, DrawingPlane::of(frame, 200), marks, {});
    }

    static Texts wordsOf(const Drawing& drawing) {
        Texts words;
        std::ranges::transform(drawing.texts, std::back_inserter(words), &DrawnText::text);
        return words;
    }
};

TEST_F(MapDrawings, ContoursOfAConeAreCirclesWithinATenthOfAMillimetre) {
    const Terrain terrain{cone, {20, 20}, 0.1, siteCorner, UpAxis::Y};
    const Terrain upright{cone, {20, 20}, 0.1, siteCorner};
    for (const auto& scene : {terrain.meshScene(), cloudSceneOf(upright.gridPoints())}) {
        const Drawing drawing =
            drawingOf(scene, fromAbove + std::string("--extent 20 --contours on --contour-interval 0.5"));
        std::map<double, int> loops;
        for (const DrawnLine& line : drawing.lines) {
            const double radius = 2 * (104.2 - line.elevation.value());
            for (size_t index = 1; index < line.points.size() && radius > 1 && radius < 10; ++index)
                for (const double share : {0.0, 0.5})
                    ASSERT_NEAR(
                        glm::distance(glm::mix(line.points[index], line.points[index - 1], share), siteCorner + 10.0),
                        radius, 0.01);
            EXPECT_EQ(line.weight > 0.3, std::fmod(*line.elevation, 2.5) == 0);
            EXPECT_EQ(line.isClosed, radius < 10);
            EXPECT_LT(line.points.size(), 300); // Of the 800 and more grid lines that the widest crosses.
            loops[*line.elevation] += line.isClosed ? 1 : 0;
        }
        for (int half = 199; half <= 208; ++half)
            EXPECT_EQ(loops[half / 2.0], 1) << half / 2.0;
        EXPECT_THAT(wordsOf(drawing), IsSupersetOf({"100.0", "102.5", "Heights in m, contours every 0.5 m"}));
        EXPECT_THAT(wordsOf(drawing), testing::Not(Contains("101.0")));
    }
}

TEST_F(MapDrawings, ContoursAgreeWithGdal) {
    HeightGrid grid({{0, 30}, 1, {30, 30}});
    std::string text = "ncols 30\nnrows 30\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for (int cell = 0; cell < 900; ++cell) {
        const glm::dvec2 place = grid.cells.placeOf(glm::ivec2(cell % 30, cell / 30));
        const double height =
            3.3 * std::sin(place.x / 3) * std::sin(place.y / 4) * std::exp(-glm::dot(place - 15.0, place - 15.0) / 60);
        text += formatNumber(grid.heights[size_t(cell)] = height + 0.5) + " ";
    }
    write("hills.asc", text);
    const Json peer = parseJson(succeed("gdal_contour -q -i 1 -a z -f GeoJSON hills.asc /vsistdout/"));
    const std::vector<Contour> ours = contoursOf(grid, 1);
    ASSERT_EQ(ours.size(), peer["features"].size());
    for (const Json& feature : peer["features"])
        for (const Json& point : feature["geometry"]["coordinates"]) {
            double nearest = infinity;
            for (const Contour& contour : ours)
                for (const glm::dvec2& own :
                     contour.level == feature["properties"]["z"] ? contour.points : std::vector<glm::dvec2>())
                    nearest = std::min(nearest, glm::distance(own, {point[0].get<double>(), point[1].get<double>()}));
            ASSERT_LT(nearest, 0.01);
        }
}

TEST_F(MapDrawings, AFloorAtAContoursHeightIsNotCrossedAndLinesEndAtThePicturesEdge) {
    const auto ramp = [](double x, double) { return 100.1 + std::max(x - 10, 0.0) / 10; };
    const Drawing drawing = drawingOf(Terrain{ramp, {20, 20}, 1, siteCorner}.meshScene(),
                                      fromAbove + std::string("--extent 9 --contours on --contour-interval 0.1"));
    ASSERT_EQ(drawing.lines.size(), 4);
    for (const DrawnLine& line : drawing.lines) {
        ASSERT_EQ(line.points.size(), 2);
        EXPECT_NEAR(line.points[0].x - siteCorner.x, 10 + 10 * (*line.elevation - 100.1), 1e-3);
        EXPECT_NEAR(std::abs(line.points[0].y - line.points[1].y), 9, 1e-6);
    }
}

TEST_F(MapDrawings, OnPaperAContourIsBrokenForItsLabel) {
    Drawing drawing{
        .lines = {{DrawingLayer::Contours, {{0, 0}, {40, 0}, {40, 40}}, true}, {DrawingLayer::Grid, {{0, 0}, {40, 0}}}},
        .texts = {{DrawingLayer::Contours, "100", {20, -1}}}};
    openGapsForLabels(drawing, 1);
    ASSERT_EQ(drawing.lines.size(), 2);
    const std::vector<glm::dvec2>& points = drawing.lines[0].points;
    ASSERT_EQ(points.size(), 5);
    EXPECT_FALSE(drawing.lines[0].isClosed);
    EXPECT_NEAR(points.front().x, 22.7, 0.1);
    EXPECT_NEAR(points.back().x, 17.3, 0.1);
}

TEST_F(MapDrawings, TheGridHasRoundCoordinatesAlsoInSurveyFeet) {
    Scene feet = *Terrain{cone, {20, 20}, 10, {2'000'003, 700'003}}.meshScene();
    feet.metresPerUnit = 1200.0 / 3937;
    const Drawing drawing = drawingOf(std::make_shared<const Scene>(feet),
                                      fromAbove + std::string("--coordinate-grid on --coordinate-interval 10"));
    EXPECT_THAT(wordsOf(drawing), testing::ElementsAre("2000010 E", "2000020 E", "700010 N", "700020 N"));
    ASSERT_EQ(drawing.lines.size(), 4);
    EXPECT_NEAR(drawing.lines[0].points[0].x, 2'000'010, 1e-6);
    EXPECT_NEAR(drawing.lines[3].points[1].y, 700'020, 1e-6);
}

TEST_F(MapDrawings, SpotHeightsAtPinsAndOnTops) {
    const auto scene = Terrain{cone, {20, 20}, 0.5}.meshScene();
    const Marks marks = {Mark::parse("pin:3,4,77.125=Peg").value(), Mark::parse("distance:1,1,1:2,2,2").value()};
    EXPECT_THAT(wordsOf(drawingOf(scene, fromAbove + std::string("--spot-heights marks"), marks)),
                testing::ElementsAre("Heights in m", testing::StartsWith("77.1")));
    const Drawing all = drawingOf(scene, fromAbove + std::string("--spot-heights all"));
    EXPECT_GT(all.texts.size(), 12);
    EXPECT_THAT(wordsOf(all), Contains(testing::AnyOf("104.19", "104.20")));
    for (const DrawnLine& arm : all.lines) {
        const glm::dvec2 place = (arm.points[0] + arm.points[1]) / 2.0;
        EXPECT_NEAR(arm.elevation.value(), cone(place.x, place.y), 0.05);
    }
    EXPECT_TRUE(drawingOf(scene, "--view front --projection orthographic --spot-heights all --contours on").empty());
}

TEST_F(MapDrawings, ASectionIsSeenSquareWithItsDatumAndEnds) {
    for (const UpAxis axis : {UpAxis::Y, UpAxis::Z}) {
        const auto scene = Terrain{cone, {20, 20}, 0.5, siteCorner, axis}.meshScene();
        // A degree off an axis, which a section must not be squared up from.
        const std::string flags = "--section-line 412316,5287660.1,412304,5287659.9 --section-datum 99";
        const Frame frame = frameWithFlags({scene}, flags, {100, 100});
        const glm::dvec3 first = worldFromLevel(axis) * glm::dvec3(412'316, 99, -5'287'660.1);
        const glm::dvec3 second = worldFromLevel(axis) * glm::dvec3(412'304, 99, -5'287'659.9);
        ASSERT_EQ(frame.stage->sections().size(), 1);
        for (const glm::dvec3& end : {first, second})
            EXPECT_NEAR(glm::dot(frame.stage->sections()[0].keptSide(), glm::dvec4(end, 1)), 0, 1e-6);
        EXPECT_LT(glm::dot(frame.stage->sections()[0].keptSide(), glm::dvec4(frame.camera.placement.location, 1)), 0);

        const DrawingPlane plane = DrawingPlane::of(frame, 200);
        const Drawing drawing = mapDrawingOf(frame, plane, {}, {});
        EXPECT_LT(glm::distance(drawing.lines.at(0).points[0], plane.place(first).value()), 1e-6);
        EXPECT_LT(glm::distance(drawing.lines[0].points[1] - drawing.lines[0].points[0], {std::hypot(12, 0.2), 0}),
                  1e-6);
        EXPECT_THAT(wordsOf(drawing), IsSupersetOf({"412316.00 E", "5287660.10 N", "412304.00 E", "5287659.90 N",
                                                    "Datum 99.00 m", "104.0"}));

        Box profile;
        for (const DrawnLine& line : lineworkOf(frame, plane, {}).lines)
            for (const glm::dvec2& point : line.points)
                profile.add({point, 0});
        EXPECT_NEAR(profile.min.x, plane.place(first).value().x, 1e-3);
        EXPECT_NEAR(profile.max.x, plane.place(second).value().x, 1e-3);
    }
}

} // namespace oriel::test
