#include "core/drawing/lines/flat_geometry.h"
#include "core/drawing/linework.h"
#include "core/import/import.h"
#include "core/raster/headless_rasteriser.h"
#include "tests/support/blocks.h"
#include "tests/support/point_grids.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class LinePictures : public Sandbox {
protected:
    QImage picture(const Scenes& scenes, const std::string& flags, glm::ivec2 tile = {2048, 1088}) {
        return pictureOfJob(jobWithFlags(scenes, flags), size, renderer, tile);
    }

    /// Pixels of ink, as the sum of their darkness.
    static double inkAlongRow(const QImage& image, int y, int from, int to) {
        double ink = 0;
        for (int x = from; x < to; ++x)
            ink += 1 - qGray(image.pixel(x, y)) / 255.0;
        return ink;
    }

    const glm::ivec2 size{240, 180};
    /// Two halves of a slab, a post through it, and a low step.
    const Scenes yard = {sceneOf({{"slab", {-3, -1, -3}, {3.3, 1, 6}},
                                  {"slab", {0.3, -1, -3}, {2.7, 1, 6}},
                                  {"post", {-1, -0.5, -1}, {1, 2.5, 1}},
                                  {"step", {1, 0, 1}, {1.5, 0.01, 1.5}}})};
    HeadlessRasteriser renderer;
};

TEST_F(LinePictures, InkLiesOnTheExactLinesAndNowhereElse) {
    write("ball.obj", sphereObj(0.9, 40));
    const Scenes scenes = {yard[0], importModel("ball.obj")};
    for (const std::string view : {"--position 6,5,8 --target 0,0,0", "--projection orthographic --view iso",
                                   "--projection orthographic --view top"}) {
        const QImage image = picture(scenes, "--shading lines " + view);
        const Frame frame = frameWithFlags(scenes, "--shading lines " + view, size);
        const DrawingPlane plane = DrawingPlane::of(frame, 200);
        const auto inPixels = [&](glm::dvec2 point) {
            return (plane.uvOf(point) * glm::dvec2(0.5, -0.5) + 0.5) * glm::dvec2(size);
        };
        std::vector<FlatLine> pieces;
        for (const DrawnLine& line : lineworkOf(frame, plane).lines)
            for (size_t index = 0; index + (line.isClosed ? 0 : 1) < line.points.size(); ++index)
                pieces.emplace_back(inPixels(line.points[index]),
                                    inPixels(line.points[(index + 1) % line.points.size()]));
        int stray = 0;
        int missing = 0;
        int onLines = 0;
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x) {
                double nearest = infinity;
                for (const FlatLine& piece : pieces)
                    nearest = std::min(nearest, piece.distanceTo({x + 0.5, y + 0.5}));
                stray += nearest > 2 && qGray(image.pixel(x, y)) < 250 ? 1 : 0;
                missing += nearest < 0.3 && qGray(image.pixel(x, y)) > 160 ? 1 : 0;
                onLines += nearest < 0.3 ? 1 : 0;
            }
        EXPECT_LE(stray, 4) << view;
        EXPECT_LT(missing, 0.03 * onLines) << view;
    }
}

TEST_F(LinePictures, TilesMeetWithoutSeamsInEveryProjection) {
    for (const AnyProjection& projection : AnyProjection::all())
        for (const std::string stereo : {"off", "top-bottom"}) {
            if (projection->traits().sharesNoEye)
                continue;
            const std::string flags =
                "--shading lines --position 2,2.5,4 --target 0,0,0 --section y=1 --cut-fill hatch "
                "--line-width 2 --samples 1 --stereo " +
                stereo + " --projection " + std::string(projection->name());
            const QImage whole = picture(yard, flags);
            EXPECT_FALSE(boundsOf(whole, qRgb(0, 0, 0)).isEmpty()) << flags;
            EXPECT_LT(shareDiffering(whole, picture(yard, flags, {94, 50}), 40), 0.002) << flags;
        }
}

TEST_F(LinePictures, CutsAreHeavyAndFilledOrHatched) {
    const Scenes walls = {sceneOf(
        {{"left", {-3, 0, -2}, {1, 3, 4}}, {"right", {-2, 0, -2}, {1, 3, 4}}, {"table", {1, 0, -2}, {2, 1, 4}}})};
    const std::string plan =
        "--shading lines --projection orthographic --view top --extent 6 --section y=2 --line-width 1.8 ";
    // A metre is 30 pixels; the walls lie from 30 to 90, and the table from 150 to 210.
    const QImage open = picture(walls, plan + "--cut-fill none");
    EXPECT_NEAR(inkAlongRow(open, 90, 20, 40), 5, 0.4);
    EXPECT_NEAR(inkAlongRow(open, 90, 40, 80), 0, 0.01);
    EXPECT_NEAR(inkAlongRow(open, 90, 140, 160), 1.8, 0.3);
    EXPECT_NEAR(inkAlongRow(picture(walls, plan), 90, 20, 100), 65, 0.5);
    EXPECT_NEAR(inkAlongRow(picture(walls, plan + "--cut-fill hatch"), 90, 39, 81), 0.16 * 42, 1);
}

TEST_F(LinePictures, OutlinesLieOverShadingAndLeaveTheRestAlone) {
    const std::string view = "--position 6,5,8 --target 0,0,0 ";
    const QImage lines = picture(yard, view + "--shading lines");
    const QImage plain = picture(yard, view + "--shading normals");
    const QImage both = picture(yard, view + "--shading normals --outlines");
    int darkened = 0;
    int stray = 0;
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const double kept = qGray(lines.pixel(x, y)) / 255.0;
            stray += std::abs(qGreen(both.pixel(x, y)) - kept * qGreen(plain.pixel(x, y))) > 14 ? 1 : 0;
            if (kept == 1) {
                ASSERT_LE(difference(both.pixel(x, y), plain.pixel(x, y)), 14) << x << ' ' << y;
            }
            darkened += kept < 0.5 ? 1 : 0;
        }
    EXPECT_GT(darkened, 400);
    EXPECT_LT(stray, darkened / 50);
}

} // namespace oriel::test
