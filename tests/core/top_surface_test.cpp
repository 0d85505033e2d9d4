#include "core/scene/query/heights/point_lattice.h"
#include "core/scene/query/heights/top_surface.h"
#include "tests/support/blocks.h"
#include "tests/support/terrains.h"

#include <gmock/gmock.h>

#include <random>

namespace oriel::test {

class TopSurfaces : public testing::Test {
protected:
    static constexpr glm::dvec2 farCorner{412'300, 5'287'650};

    static double slope(double x, double y) { return 100 + 0.3 * x - 0.2 * y; }

    static HeightGrid heightsOf(const Stage& stage, const CellGrid& cells, bool prefersGround = false) {
        return TopSurface(stage, {planFromWorld(stage.upAxis()), prefersGround}).heightsOn(cells);
    }

    /// How many cells pass a test, given their place from `farCorner` and their height.
    static int countOf(const HeightGrid& grid, const std::function<bool(glm::dvec2, double)>& test) {
        int count = 0;
        for (int y = 0; y < grid.cells.size.y; ++y)
            for (int x = 0; x < grid.cells.size.x; ++x)
                count += test(grid.cells.placeOf({x, y}) - farCorner, grid.heightOf(x, y)) ? 1 : 0;
        return count;
    }

    static bool isWithin(glm::dvec2 place, double margin) { return glm::clamp(place, margin, 10 - margin) == place; }

    /// Around a terrain of 10 by 10.
    static CellGrid cellsOf(double step) {
        return {farCorner + glm::dvec2(-1, 11), step, glm::ivec2(std::lround(12 / step))};
    }
};

TEST_F(TopSurfaces, AMeshIsExactToItsEdgesOnEitherUpAxis) {
    for (const UpAxis axis : {UpAxis::Y, UpAxis::Z}) {
        const Stage stage({Terrain{slope, {10, 10}, 0.5, farCorner, axis}.meshScene()});
        // The second grid has its centres on the mesh's edges and corners.
        for (const CellGrid& cells : {cellsOf(0.04), CellGrid{farCorner + glm::dvec2(-0.375, 10.375), 0.25, {44, 44}}})
            EXPECT_EQ(0, countOf(heightsOf(stage, cells), [](glm::dvec2 place, double height) {
                          return isWithin(place, 0) ? !(std::abs(height - slope(place.x, place.y)) < 1e-5)
                                                    : !std::isnan(height);
                      }));
    }
}

TEST_F(TopSurfaces, TheHighestThatIsShownAndNotCutAwayCounts) {
    const Scenes scenes = {sceneOf({{"floor", {0, 0, -4}, {4, 1, 4}}, {"roof", {0, 3, -2}, {2, 1, 2}}})};
    const CellGrid cells{{0, 4}, 2, {2, 2}};
    EXPECT_THAT(heightsOf(Stage(scenes), cells).heights, testing::ElementsAre(1, 1, 4, 1));
    EXPECT_THAT(heightsOf(Stage(scenes, {.hidden = {"roof"}}), cells).heights, testing::Each(1));
    EXPECT_THAT(heightsOf(Stage(scenes, {.sections = {{{0, 1, 0}, 2}}}), cells).heights, testing::Each(1));
}

TEST_F(TopSurfaces, ACloudHasNoHolesBetweenItsPointsAndNoGroundFarFromThem) {
    const auto holed = [](double x, double y) { return std::hypot(x - 5, y - 5) < 1 ? NAN : slope(x, y); };
    const Terrain terrain{holed, {10, 10}, 0.1, farCorner};
    for (const auto& points : {terrain.gridPoints(), terrain.randomPoints()})
        for (const double step : {0.04, 0.1, 0.4}) {
            const HeightGrid grid = heightsOf(Stage({cloudSceneOf(points)}), cellsOf(step));
            EXPECT_EQ(0, countOf(grid,
                                 [](glm::dvec2 place, double height) {
                                     return isWithin(place, 0.4) && glm::length(place - 5.0) > 1.4 &&
                                            !(std::abs(height - slope(place.x, place.y)) < 1e-4);
                                 }))
                << step;
            EXPECT_EQ(0, countOf(grid,
                                 [=](glm::dvec2 place, double height) {
                                     return (!isWithin(place, -0.1 - step) || glm::length(place - 5.0) < 0.8 - step) &&
                                            !std::isnan(height);
                                 }))
                << step;
        }
}

TEST_F(TopSurfaces, PointsAreJoinedAsDelaunayDoes) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> share(0, 1);
    PointLattice lattice({0, 0}, {12, 12});
    std::vector<glm::dvec3> points;
    for (int cell = 0; cell < 144; cell += 5) {
        const glm::dvec2 place =
            glm::dvec2(glm::ivec2(cell % 12, cell / 12)) + glm::dvec2{share(random), share(random)};
        lattice.add(place, points.emplace_back(place, share(random)).z, 20);
    }
    lattice.close(0, 0);
    // The centre of each triangle whose circle is empty must have the mean of its corners' heights.
    int checked = 0;
    for (size_t a = 0; a < points.size(); ++a)
        for (size_t b = 0; b < a; ++b)
            for (size_t c = 0; c < b; ++c) {
                const glm::dvec2 u = points[b] - points[a];
                const glm::dvec2 v = points[c] - points[a];
                const glm::dvec2 radius =
                    glm::dvec2(glm::dot(u, u), glm::dot(v, v)) / 2.0 * glm::inverse(glm::dmat2(u, v));
                const auto isInside = [&](glm::dvec2 point) {
                    return glm::distance(point - glm::dvec2(points[a]), radius) < glm::length(radius) - 1e-9;
                };
                if (glm::length(radius) > 19 || std::ranges::any_of(points, isInside))
                    continue;
                const glm::dvec3 centre = (points[a] + points[b] + points[c]) / 3.0;
                EXPECT_NEAR(lattice.heightAt(centre, 0), centre.z, 1e-4);
                ++checked;
            }
    EXPECT_GT(checked, 35);
}

TEST_F(TopSurfaces, APartOfAGridHasTheHeightsOfTheWhole) {
    const Terrain rough{[](double x, double y) { return std::sin(40 * x * y); }, {10, 10}, 0.2, farCorner};
    const Stage stage({cloudSceneOf(rough.gridPoints())});
    const HeightGrid whole = heightsOf(stage, cellsOf(0.04));
    const HeightGrid part = heightsOf(stage, whole.cells.part({101, 57}, {170, 210}));
    for (int y = 0; y < 210; ++y)
        for (int x = 0; x < 170; ++x)
            ASSERT_NEAR(part.heightOf(x, y), whole.heightOf(x + 101, y + 57), 1e-5);
}

TEST_F(TopSurfaces, AFloorDoesNotShowThroughARoofAndNoiseIsLeftOut) {
    std::vector<glm::dvec3> points = Terrain{[](double, double) { return 0; }, {10, 10}, 0.1, farCorner}.gridPoints();
    std::vector<float> classes(points.size(), 2);
    std::ranges::copy(Terrain{[](double, double) { return 3; }, {4, 4}, 0.1, farCorner + 3.04}.gridPoints(),
                      std::back_inserter(points));
    classes.resize(points.size(), 6);
    points.emplace_back(farCorner + 1.0, 9);
    classes.push_back(18);
    const Stage stage({cloudSceneOf(points, classes)});
    EXPECT_TRUE(hasGroundPoints(stage));
    EXPECT_EQ(0, countOf(heightsOf(stage, cellsOf(0.05)), [](glm::dvec2 place, double height) {
                  return isWithin(place, 3.3) ? !(std::abs(height - 3) < 1e-6) : (!isWithin(place, 2.8) && height > 0);
              }));
    EXPECT_EQ(0, countOf(heightsOf(stage, cellsOf(0.05), true),
                         [](glm::dvec2 place, double height) { return isWithin(place, 0) && height != 0; }));
}

} // namespace oriel::test
