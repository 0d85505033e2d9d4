#include "core/export/export.h"
#include "core/import/import.h"
#include "core/raster/detail/detail_levels.h"
#include "core/raster/headless_rasteriser.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class Tiles : public Sandbox {};

TEST_F(Tiles, TiledAndWholePicturesAgree) {
    HeadlessRasteriser renderer;
    write("points.obj", "v 0 1 0\nv 1 2 -2\nv -2 1.5 1\nv 3 1 2\np 1 2 3 4\nl 1 2 3 4\n");
    const Scenes scenes = {demoScene(), importModel("points.obj")};
    for (const AnyProjection& projection : AnyProjection::all())
        for (const char* stereo : {"off", "checkerboard"}) {
            if (projection->traits().sharesNoEye)
                continue;
            ExportJob job{.scenes = scenes, .options = {.size = PictureSize{240, 120}}};
            applyAssignments(job.shot,
                             {{"projection", std::string(projection->name())},
                              {"stereo", stereo},
                              {"position", "2,1.6,4"},
                              {"mirror-size", "32"},
                              {"point-size", "9"},
                              {"line-width", "3"}},
                             Stage(scenes));
            std::vector<QImage> pictures;
            for (const glm::ivec2 tile : {glm::ivec2(2048, 1088), glm::ivec2(94, 50)}) {
                ExportPlan plan = planExport(job);
                plan.tileSize = tile;
                const Pixels pixels = renderPixels(plan, renderer);
                pictures.push_back(QImage(pixels.rgba.data(), 240, 120, QImage::Format_RGBA8888).copy());
            }
            EXPECT_LT(shareDiffering(pictures[0], pictures[1], 8), 0.004) << projection->name() << ' ' << stereo;
        }
}

TEST_F(Tiles, StandInsKeepTheShape) {
    write("ball.obj", sphereObj(1, 60));
    const auto coarse = simplified(*importModel("ball.obj")->meshes.at(0), 2000);
    EXPECT_THAT(coarse->primitiveCount(), testing::AllOf(testing::Gt(1000), testing::Le(2000)));
    for (size_t triangle = 0; triangle < coarse->primitiveCount(); ++triangle) {
        const auto corner = [&](size_t index) { return coarse->positions[coarse->vertex(triangle, index)]; };
        ASSERT_GT(glm::length(corner(0) + corner(1) + corner(2)) / 3, 0.97);
    }
}

TEST_F(Tiles, ThinnedCloudsKeepTheirExtent) {
    std::vector<glm::vec3> row(9000);
    for (size_t index = 0; index < row.size(); ++index)
        row[index].x = float(index);
    const auto thin = simplified({.primitive = Primitive::Points, .positions = std::move(row)}, 100);
    EXPECT_EQ(thin->primitiveCount(), 100);
    EXPECT_GT(thin->bounds().size().x, 8800);
}

} // namespace oriel::test
