#include "core/export/page/legend.h"
#include "core/scene/query/mesh_facts.h"
#include "core/view/picking.h"
#include "core/view/snapping.h"
#include "tests/support/blocks.h"
#include "tests/support/point_grids.h"

#include <gmock/gmock.h>

#include <cmath>

namespace oriel::test::cloud_values {

/// The square from −1 to 1 fills 1000 pixels.
Frame faceOn(const Scenes& scenes, const std::string& flags = {}) {
    return frameWithFlags(scenes, "--projection orthographic --position 0,0,5 --target 0,0,0 --extent 2 " + flags,
                          {1000, 1000});
}

Look lookFor(const Mesh& mesh, const std::string& flags = {}) {
    return faceOn({sceneOfMeshes({mesh})}, flags).look;
}

glm::dvec2 pixelOf(double x, double y) {
    return {500 + 500 * x, 500 - 500 * y};
}

TEST(CloudValues, WhatIsAutomaticFollowsTheCloud) {
    const Mesh plain = pointGrid(101);
    Mesh scan = withField(plain, "intensity", [](glm::vec3 point) { return point.x; });
    EXPECT_EQ(lookFor(plain).colourBy, "rgb");
    EXPECT_EQ(lookFor(plain).eyeDome, true);
    EXPECT_EQ(lookFor(plain).closesPoints, true);
    EXPECT_EQ(lookFor(plain, "--point-size 3").closesPoints, false);
    EXPECT_EQ(lookFor(pointGrid(5)).eyeDome, false);
    EXPECT_EQ(lookFor(pointGrid(5)).pointSize, 3 * lookFor(plain).pointSize.value());
    EXPECT_EQ(lookFor(pointGrid(5), "--close-points off").pointSize, lookFor(plain).pointSize);
    EXPECT_EQ(lookFor(scan).colourBy, "intensity");
    EXPECT_EQ(lookFor(withField(plain, "intensity", [](glm::vec3) { return 0.0F; })).colourBy, "height");

    scan.colours = std::vector<glm::u8vec4>(scan.positions.size(), glm::u8vec4(200));
    EXPECT_EQ(lookFor(scan).colourBy, "rgb");
    EXPECT_EQ(lookFor(scan).eyeDome, false);
    EXPECT_EQ(lookFor(scan, "--colour-by height").eyeDome, true);

    Mesh splats = plain;
    splats.splats.scales = plain.positions;
    EXPECT_EQ(lookFor(splats).eyeDome, false);
}

TEST(CloudValues, TheRangePassesOverStraysAndMissingValues) {
    const auto rangeOf = [](const std::function<float(glm::vec3)>& valueAt) {
        return lookFor(withField(pointGrid(201), "f", valueAt), "--colour-by f").colourRange;
    };
    EXPECT_EQ(
        rangeOf([](glm::vec3 point) { return point.y == 1 ? 1e6F : (point.y < -0.5F ? NAN : 150 + 50 * point.x); }),
        glm::dvec2(100, 200));
    EXPECT_EQ(rangeOf([](glm::vec3 point) { return point == glm::vec3(0) ? 40.0F : 0.0F; }), glm::dvec2(0, 40));
    EXPECT_EQ(rangeOf([](glm::vec3) { return NAN; }), glm::dvec2(-1, 1));
}

TEST(CloudValues, TheLegendNamesValuesAndClasses) {
    const Scenes scenes = {
        sceneOfMeshes({withField(pointGrid(11), "class", [](glm::vec3 point) { return point.y < 0 ? 6.0F : 70.0F; })})};
    const Legend classes = Legend::of(faceOn(scenes, "--colour-by class")).value_or(Legend());
    ASSERT_EQ(classes.swatches.size(), 2);
    EXPECT_EQ(classes.swatches[0].label, "6  Building");
    EXPECT_EQ(classes.swatches[1].label, "70  User defined");

    const Legend heights = Legend::of(faceOn(scenes, "--colour-by height --colour-range 0,0.4")).value_or(Legend());
    EXPECT_EQ(heights.title, "Height (m)");
    ASSERT_EQ(heights.ticks.size(), 5);
    EXPECT_EQ(heights.ticks[4].label, "0.3");
    EXPECT_DOUBLE_EQ(heights.ticks[4].share, 0.75);
    EXPECT_FALSE(Legend::of(faceOn(scenes, "--colour-by rgb")));
    EXPECT_FALSE(Legend::of(faceOn(scenes, "--colour-by class --shading normals")));
}

TEST(CloudValues, WidthsFollowTheLocalSpacingAndAStrayGetsNoWider) {
    std::vector<glm::vec3> points = pointGrid(101).positions.toVector();
    const Mesh coarse = pointGrid(101, [](float x, float y) { return glm::vec3(4 * x + 8, 4 * y, 0); });
    points.insert(points.end(), coarse.positions.begin(), coarse.positions.end());
    points.emplace_back(0, 0, 900);
    const auto cloud = sceneOfMeshes({{.primitive = Primitive::Points, .positions = std::move(points)}})->meshes[0];
    const PointWidths widths = pointWidthsOf(cloud);
    for (size_t point = 0; point + 1 < cloud->positions.size(); point += 97) {
        const double diagonal = std::sqrt(2) * (point < 10201 ? 0.02 : 0.08);
        ASSERT_THAT(widths.of(point) / diagonal, testing::AllOf(testing::Ge(1), testing::Le(2.5))) << point;
    }
    EXPECT_LT(widths.of(cloud->positions.size() - 1), 2);
}

TEST(CloudValues, PickingFindsTheVeryPointOnTheForemostSurface) {
    const Mesh slope = pointGrid(101, [](float x, float y) { return glm::vec3(x, y, x); });
    const Mesh behind = pointGrid(150, [](float x, float y) { return glm::vec3(x, y, -2); });
    const Frame frame = faceOn({sceneOfMeshes({behind, slope})});
    // Points lie 10 pixels apart, and this is 4 from the nearest.
    const Snap snapped = snap(frame, pixelOf(0.408, 0.2), 2).value_or(Snap());
    EXPECT_LT(glm::distance(snapped.point, glm::dvec3(0.4, 0.2, 0.4)), 1e-6);
    EXPECT_EQ(snapped.kind, SnapKind::Corner);

    const Frame hidden = faceOn({sceneOfMeshes({slope}), sceneOf({{"block", {0, 0, 2}}})});
    EXPECT_NEAR(pick(hidden, pixelOf(0.4, 0.2)).value_or(Hit()).point.z, 3, 1e-9);
}

TEST(CloudValues, PickingKeepsToTheSlice) {
    std::vector<Mesh> layers;
    for (const float z : {-1.0F, 0.005F, 0.3F, 1.0F})
        layers.push_back(pointGrid(51, [z](float x, float y) { return glm::vec3(x, y, z); }));
    const Scenes scenes = {sceneOfMeshes(layers)};
    const auto depthPicked = [&](const std::string& flags) {
        const auto found = snap(faceOn(scenes, flags), pixelOf(0.4, 0.2));
        return found ? found->point.z : 99;
    };
    EXPECT_NEAR(depthPicked("--section z=0"), -1, 1e-6);
    EXPECT_NEAR(depthPicked("--section z=0 --shading profile"), 0.005, 1e-6);
    EXPECT_NEAR(depthPicked("--section z=0.25 --slice 0.2"), 0.3, 1e-6);
    EXPECT_EQ(depthPicked("--section z=0.6 --slice 0.2"), 99);
}

TEST(CloudValues, AViewKeepsItsSliceWithItsCut) {
    const Scenes scenes = {sceneOfMeshes({pointGrid(5)})};
    Shot shot;
    NamedView::of("Cut", jobWithFlags(scenes, "--section z=0 --slice 5cm").shot, {Keep::Cut}).applyTo(shot);
    EXPECT_EQ(shot.staging.slice, 0.05);
}

} // namespace oriel::test::cloud_values
