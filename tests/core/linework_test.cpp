#include "core/drawing/lines/flat_geometry.h"
#include "core/drawing/linework.h"
#include "core/import/import.h"
#include "tests/support/blocks.h"
#include "tests/support/point_grids.h"
#include "tests/support/sandbox.h"

#include <numbers>
#include <random>

namespace oriel::test {

class Linework : public Sandbox {
protected:
    /// On 200 mm of paper.
    Drawing drawn(const std::shared_ptr<const Scene>& scene, const std::string& flags, EyePlace eye = middleEye) {
        const Frame frame = frameWithFlags({scene}, "--shading lines " + flags, {400, 400});
        plane = DrawingPlane::of(frame, 200, eye);
        return lineworkOf(frame, plane);
    }

    static std::vector<FlatLine> piecesOf(const Drawing& drawing, DrawingLayer layer) {
        std::vector<FlatLine> pieces;
        for (const DrawnLine& line : drawing.lines)
            for (size_t index = line.isClosed ? 0 : 1; line.layer == layer && index < line.points.size(); ++index)
                pieces.emplace_back(line.points[(index + line.points.size() - 1) % line.points.size()],
                                    line.points[index]);
        return pieces;
    }

    static double lengthOf(const Drawing& drawing, DrawingLayer layer) {
        double length = 0;
        for (const FlatLine& piece : piecesOf(drawing, layer))
            length += piece.length;
        return length;
    }

    static double areaOf(const DrawnArea& area) {
        double sum = 0;
        for (const FlatPath& loop : area.loops)
            for (size_t index = 2; index < loop.size(); ++index)
                sum += flatCross(loop[index - 1] - loop[0], loop[index] - loop[0]) / 2;
        return sum;
    }

    /// Of a ray from `from` to `to`, the share at which it first enters a block.
    static double entryInto(const std::vector<Block>& blocks, glm::dvec3 from, glm::dvec3 to) {
        double first = infinity;
        for (const Block& block : blocks) {
            const glm::dvec3 one = (block.corner - from) / (to - from);
            const glm::dvec3 other = (block.corner + block.size - from) / (to - from);
            const glm::dvec3 in = glm::min(one, other);
            const glm::dvec3 out = glm::max(one, other);
            if (const double entry = std::max({in.x, in.y, in.z}); entry < std::min({out.x, out.y, out.z}))
                first = std::min(first, entry);
        }
        return first;
    }

    /// 5 by 4 outside and 0.25 thick; two overlap the others, and two only touch them.
    static std::vector<Block> fourWalls(glm::dvec3 at = glm::dvec3(0)) {
        return {{"south", at + glm::dvec3(0, 0, 3.75), {5, 3, 0.25}},
                {"north", at, {5, 3, 0.25}},
                {"west", at, {0.25, 3, 4}},
                {"east", at + glm::dvec3(4.75, 0, 0.25), {0.25, 3, 3.5}}};
    }

    const std::string parallel = "--projection orthographic --extent 10 ";
    DrawingPlane plane;
};

TEST_F(Linework, ABoxIsOneRectangleFromTheFrontAndNineEdgesAtASlant) {
    const auto box = sceneOf({{"box", {1, 2, 0}, {4, 3, 2}}});
    const Drawing front = drawn(box, parallel + "--view front");
    ASSERT_EQ(front.lines.size(), 1);
    EXPECT_TRUE(front.lines[0].isClosed);
    ASSERT_EQ(front.lines[0].points.size(), 4);
    for (const glm::dvec2& corner : front.lines[0].points)
        EXPECT_LT(glm::length(glm::abs(corner - glm::dvec2(3, 3.5)) - glm::dvec2(2, 1.5)), 1e-9);

    const double foreshortened = std::sqrt(2.0 / 3) * (4 + 3 + 2);
    const Drawing slanted = drawn(box, parallel + "--view iso --hidden-lines");
    EXPECT_NEAR(lengthOf(slanted, DrawingLayer::Visible), 3 * foreshortened, 1e-3);
    EXPECT_NEAR(lengthOf(slanted, DrawingLayer::Hidden), foreshortened, 1e-2);
    EXPECT_EQ(piecesOf(slanted, DrawingLayer::Visible).size(), 9);
    for (const DrawnLine& line : slanted.lines)
        EXPECT_EQ(line.pattern == LinePattern::Dashed, line.layer == DrawingLayer::Hidden);
}

TEST_F(Linework, FlushSolidsHaveNoSeamsUnlessTheirColoursDiffer) {
    std::vector<Block> blocks = {{"tall", {0, 0, 0}, {2, 3, 1}},
                                 {"low", {2, 0, 0}, {2, 1.25, 1}},
                                 {"overlapping", {1.5, 1.25, 0}, {2.5, 1.75, 1}},
                                 {"twin", {0, 0, 0}, {2, 3, 1}}};
    EXPECT_EQ(piecesOf(drawn(sceneOf(blocks), parallel + "--view front"), DrawingLayer::Visible).size(), 4);
    EXPECT_EQ(piecesOf(drawn(sceneOf(blocks), "--position 7,5,9 --target 2,1,0"), DrawingLayer::Visible).size(), 9);

    for (Block& block : blocks)
        block.id = block.name == "low" ? "red" : "grey";
    write("blocks.mtl", "newmtl red\nKd 1 0 0\nnewmtl grey\nKd .5 .5 .5\n");
    write("blocks.obj", objOf(blocks));
    EXPECT_NEAR(lengthOf(drawn(importModel("blocks.obj"), parallel + "--view front"), DrawingLayer::Visible),
                14 + 2 + 1.25, 1e-3);
}

TEST_F(Linework, SolidsThatPassThroughEachOtherShowWhereTheyMeet) {
    const auto post = sceneOf({{"slab", {0, 0, 0}, {4, 1, 4}}, {"post", {1.5, -0.25, 1.5}, {1, 1.5, 1}}});
    // The slab's nine edges; the post's top, three uprights, and two at its foot.
    EXPECT_NEAR(lengthOf(drawn(post, parallel + "--view iso"), DrawingLayer::Visible),
                std::sqrt(2.0 / 3) * (3 * 9 + 4 + 3 * 0.25 + 2), 1e-3);
}

TEST_F(Linework, EdgesShowExactlyWhereARayReachesThem) {
    std::mt19937 random(7);
    const auto anywhere = [&](double most) {
        return glm::dvec3{double(random() % 1000), double(random() % 1000), double(random() % 1000)} * most / 1024.0;
    };
    const glm::dvec3 site(431'000, 120, -5'412'000);
    std::vector<Block> blocks(25);
    for (Block& block : blocks)
        block = {"block", site + anywhere(6), 0.5 + anywhere(2)};
    for (const auto& [flags, eye] : {std::pair("--projection orthographic --angles -25,35,0", middleEye),
                                     {"--angles -30,200,10", middleEye},
                                     {"--stereo side-by-side --eye-separation 2", leftEye},
                                     {"--projection orthographic --stereo side-by-side", rightEye}}) {
        const std::vector<FlatLine> pieces = piecesOf(drawn(sceneOf(blocks), flags, eye), DrawingLayer::Visible);
        const auto isSeen = [&](glm::dvec3 point) {
            const Ray ray = plane.camera.worldRay(plane.uvOf(plane.place(point).value()), plane.eye);
            return entryInto(blocks, ray.origin, point) > 1 - 1e-7;
        };
        const auto millimetresToLine = [&](glm::dvec3 point) {
            double least = infinity;
            for (const FlatLine& piece : pieces)
                least = std::min(least, piece.distanceTo(plane.place(point).value()));
            return least / plane.unitsPerMillimetre;
        };
        std::array<int, 2> counts{};
        int drawnThoughHidden = 0;
        for (const Block& block : blocks)
            for (int edge = 0; edge < 24; ++edge)
                for (double share = 0.03; (edge / 3 >> edge % 3 & 1) == 0 && share < 1; share += 0.1) {
                    glm::dvec3 point = Box{block.corner, block.corner + block.size}.corner(edge / 3);
                    point[edge % 3] += share * block.size[edge % 3];
                    ++counts.at(isSeen(point));
                    if (isSeen(point))
                        ASSERT_LT(millimetresToLine(point), 0.1) << flags;
                    else
                        drawnThoughHidden += millimetresToLine(point) < 0.002 ? 1 : 0;
                }
        EXPECT_GT(std::min(counts[0], counts[1]), 500) << flags;
        EXPECT_LT(drawnThoughHidden, 6) << flags; // Where a line that is seen happens to cross.
    }
}

TEST_F(Linework, ABallIsOneCircleToATenthOfAMillimetre) {
    write("ball.obj", sphereObj(4, 120));
    const Drawing drawing = drawn(importModel("ball.obj"), parallel + "--angles -20,30,0");
    ASSERT_EQ(drawing.lines.size(), 1);
    EXPECT_TRUE(drawing.lines[0].isClosed);
    for (const FlatLine& piece : piecesOf(drawing, DrawingLayer::Visible))
        ASSERT_NEAR(glm::length(piece.at(piece.length / 2)), 4, 0.1 * plane.unitsPerMillimetre);
}

TEST_F(Linework, WallsThatJoinAreOneRegionAtSurveyCoordinates) {
    std::vector<Block> blocks = fourWalls({500'000, 0, -4'000'000});
    blocks.push_back({"table", {500'001, 0, -3'999'999}, {1, 0.75, 0.5}});
    const Drawing plan = drawn(sceneOf(blocks), parallel + "--view top --section y=1.2 --cut-fill hatch");
    ASSERT_EQ(plan.areas.size(), 1);
    EXPECT_TRUE(plan.areas[0].hatchSpacing);
    EXPECT_NEAR(areaOf(plan.areas[0]), 5 * 4 - 4.5 * 3.5, 1e-5);
    EXPECT_EQ(piecesOf(plan, DrawingLayer::Cut).size(), 8);
    EXPECT_NEAR(lengthOf(plan, DrawingLayer::Cut), 18 + 16, 1e-5);
    EXPECT_NEAR(lengthOf(plan, DrawingLayer::Visible), 3, 1e-5);
    for (const DrawnLine& line : plan.lines)
        EXPECT_EQ(line.weight, line.layer == DrawingLayer::Cut ? 0.5 : 0.18);
    const Drawing profile = drawn(sceneOf(blocks), parallel + "--view top --section y=1.2 --shading profile");
    EXPECT_EQ(profile.lines.size(), 2);
}

TEST_F(Linework, ACutDoorIsLightAndUnfilled) {
    Scene scene = *sceneOf({{"wall", {0, 0, 0}, {2, 3, 0.25}}, {"door", {2, 0, 0.125}, {1, 2, 0.0625}}});
    scene.nodes[1].category = "IfcWallStandardCase";
    scene.nodes[2].category = "IfcDoor";
    const Drawing plan = drawn(std::make_shared<Scene>(scene), parallel + "--view top --section y=1");
    EXPECT_NEAR(areaOf(plan.areas.at(0)), 0.5, 1e-6);
    ASSERT_EQ(plan.lines.size(), 2);
    EXPECT_NE(plan.lines[0].weight, plan.lines[1].weight);
    EXPECT_NEAR(lengthOf(plan, DrawingLayer::Cut), 4.5 + 2.0625, 1e-3);
}

TEST_F(Linework, TheCropAndTheRangeLeaveNoFalseLines) {
    const auto walls = sceneOf(fourWalls());
    const Drawing half = drawn(walls, "--projection orthographic --view top --section y=1 --box -4,4,0,-4");
    EXPECT_NEAR(areaOf(half.areas.at(0)), (5 * 4 - 4.5 * 3.5) / 2, 1e-5);
    EXPECT_NEAR(lengthOf(half, DrawingLayer::Cut), (18 + 16) / 2.0, 1e-3);

    const auto row = sceneOf({{"near", {0, 0, 4}}, {"middle", {2, 0, 0}}, {"far", {4, 0, -4}}});
    const Drawing ranged = drawn(row, parallel + "--position 2,0,10 --target 2,0,0 --near 7 --far 12");
    EXPECT_NEAR(lengthOf(ranged, DrawingLayer::Visible), 4, 1e-6);
}

TEST_F(Linework, AProfileKeepsWithinItsTolerance) {
    write("ball.obj", sphereObj(4, 300));
    const auto ball = importModel("ball.obj");
    const double radius = std::sqrt(16 - 0.01);
    for (const double tolerance : {0.05, 0.5}) {
        const Drawing profile =
            drawn(ball, parallel + "--view top --section y=0.1 --shading profile --line-tolerance " +
                            formatNumber(tolerance));
        const std::vector<FlatLine> pieces = piecesOf(profile, DrawingLayer::Cut);
        const double fewest = std::numbers::pi / std::acos(1 - tolerance * plane.unitsPerMillimetre / radius);
        EXPECT_LT(pieces.size(), 2.1 * fewest);
        for (const FlatLine& piece : pieces)
            ASSERT_NEAR(glm::length(piece.at(piece.length / 2)), radius,
                        (tolerance + 0.003) * plane.unitsPerMillimetre);
    }
}

TEST_F(Linework, ACloudsSliceBecomesALineThroughItsPoints) {
    const auto tower = sceneOfMeshes({pointGrid(400, [](float turn, float height) {
        return glm::vec3(3 * std::cos(3.14159F * turn), height, 3 * std::sin(3.14159F * turn));
    })});
    const Drawing slice = drawn(tower, parallel + "--view top --section y=0 --slice 0.05");
    ASSERT_EQ(slice.lines.size(), 1);
    EXPECT_TRUE(slice.lines[0].isClosed);
    EXPECT_NEAR(lengthOf(slice, DrawingLayer::Cut), 6 * std::numbers::pi, 0.02);
}

} // namespace oriel::test
