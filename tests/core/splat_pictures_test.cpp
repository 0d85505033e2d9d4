#include "core/base/colour.h"
#include "core/import/import.h"
#include "core/raster/detail/splat_thinner.h"
#include "core/raster/headless_rasteriser.h"
#include "core/view/overrides.h"
#include "tests/support/gaussians.h"
#include "tests/support/sandbox.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>

#include <bit>
#include <cstring>
#include <functional>

namespace oriel::test {

class SplatPictures : public Sandbox {
protected:
    SplatPictures() { open(shellOfGaussians(120)); }

    void open(std::vector<FileGaussian> some) {
        gaussians = std::move(some);
        write("capture.ply", gaussiansPly(gaussians));
        scenes = {importModel("capture.ply")};
    }

    /// From inside the shell, unless the flags say otherwise.
    Frame frameOf(const Assignments& flags, glm::ivec2 size = {96, 48}) const {
        Shot shot;
        applyAssignments(shot, {{"position", "0.1,0.2,0.3"}, {"target", "0.4,0,-3"}, {"background", "#336699"}},
                         Stage(scenes));
        applyAssignments(shot, flags, Stage(scenes));
        return makeFrame(std::make_shared<Stage>(scenes, shot.staging), shot.view, shot.look, size);
    }

    Tile drawn(const Frame& frame, const Quality& quality = {}) {
        return renderer.draw(frame, frame.panes()[0].eyes[0], frame.eyeSize, {{0, 0}, frame.eyeSize}, quality);
    }

    template <class Pixel>
    static Pixel pixelOf(const Tile& tile, glm::ivec2 at) {
        Pixel pixel{};
        std::memcpy(&pixel, tile.row(at.y) + size_t(at.x) * sizeof(Pixel), sizeof(Pixel));
        return pixel;
    }

    static glm::dvec3 displayed(const Tile& tile, glm::ivec2 at) {
        return glm::dvec3(pixelOf<glm::u8vec4>(tile, at)) / 255.0;
    }

    static glm::dvec3 over(glm::dvec4 front, glm::dvec3 behind) { return glm::dvec3(front) + (1 - front.a) * behind; }

    static bool agree(glm::dvec3 found, glm::dvec3 wanted, double levels) {
        return glm::all(glm::lessThan(glm::abs(found - glm::min(wanted, 1.0)), glm::dvec3(levels / 255)));
    }

    /// Of every fifth pixel that has a ray.
    static double shareWhere(const Frame& frame, const std::function<bool(glm::ivec2, const Ray&)>& holds) {
        double all = 0;
        double some = 0;
        for (int y = 0; y < frame.eyeSize.y; ++y)
            for (int x = 2 * y % 5; x < frame.eyeSize.x; x += 5)
                if (const Ray ray = frame.rayAt(glm::dvec2(x, y) + 0.5); ray.inset > 0.05) {
                    ++all;
                    some += holds({x, y}, ray) ? 1 : 0;
                }
        return some / all;
    }

    double shareAsTraced(const Frame& frame, double levels, const glm::dmat4& moved = glm::dmat4(1)) {
        const Tile tile = drawn(frame);
        const GaussianTracer tracer(gaussians, frame, moved * upright);
        double cover = 0;
        const double share = shareWhere(frame, [&](glm::ivec2 at, const Ray& ray) {
            const glm::dvec4 seen = tracer.along(ray).colour;
            cover += seen.a;
            return agree(displayed(tile, at), over(seen, backdrop), levels);
        });
        EXPECT_GT(cover, 30) << "the picture shows too little to tell anything";
        return share;
    }

    const glm::dmat4 upright = glm::scale(glm::dmat4(1), {1, -1, -1});
    const glm::dvec3 backdrop{0.2, 0.4, 0.6};
    std::vector<FileGaussian> gaussians;
    Scenes scenes;
    HeadlessRasteriser renderer;
};

TEST_F(SplatPictures, EveryProjectionAndEyeFollowsExactRays) {
    for (const AnyProjection& projection : AnyProjection::all())
        for (const char* stereo : {"off", "left"}) {
            if (projection->traits().sharesNoEye)
                continue;
            Assignments flags = {{"projection", std::string(projection->name())}, {"stereo", stereo}};
            if (stereo != std::string("off"))
                flags.push_back({"eye-separation", "0.2"});
            const Frame frame = frameOf(flags, {144, 72});
            // A warp resamples the picture, and stands in for stereo rays within a part of a pixel.
            EXPECT_GT(shareAsTraced(frame, frame.camera.isFlat() ? 2 : 12), frame.camera.isFlat() ? 0.995 : 0.97)
                << projection->name() << ' ' << stereo;
        }
}

TEST_F(SplatPictures, TilesMeetWithoutSeams) {
    for (const AnyProjection& projection : AnyProjection::all()) {
        if (projection->traits().sharesNoEye)
            continue;
        const Frame frame = frameOf({{"projection", std::string(projection->name())}, {"stereo", "right"}});
        const Tile whole = drawn(frame);
        const Tile tiled = drawn(frame, {.tileSize = {38, 22}});
        EXPECT_GT(shareWhere(frame, [&](glm::ivec2 at,
                                        const Ray&) { return agree(displayed(tiled, at), displayed(whole, at), 2.5); }),
                  0.998)
            << projection->name();
    }
}

TEST_F(SplatPictures, TransformsCarryShapesAndSheenAndSectionsCut) {
    EXPECT_GT(shareAsTraced(frameOf({{"transform", "0.2,0,0,0,0,180,1.5,0,0,0:capture.ply"}}), 2,
                            glm::scale(glm::translate(glm::dmat4(1), {0.2, 0, 0}), {-1.5, -1.5, 1.5})),
              0.995);
    EXPECT_GT(shareAsTraced(frameOf({{"section", "y=0.3"}}), 2), 0.99);
}

TEST_F(SplatPictures, ModelsAreSortedTogether) {
    const std::vector<FileGaussian> all = gaussians;
    write("other.ply", gaussiansPly({all.begin() + 30, all.end()}));
    open({all.begin(), all.begin() + 30});
    scenes.push_back(importModel("other.ply"));
    gaussians = all;
    EXPECT_GT(shareAsTraced(frameOf({}), 2), 0.995);
}

TEST_F(SplatPictures, SurfacesHideWhatIsBehindThemAndGlassTintsIt) {
    for (const double opacity : {1.0, 0.5}) {
        Json wall = parseJson(R"({"nodes": [{"mesh": 0, "translation": [-20, -20, -2.8], "scale": [40, 40, 1]}],
            "materials": [{"extensions": {"KHR_materials_unlit": {}}}]})");
        wall["materials"][0]["alphaMode"] = opacity < 1 ? "BLEND" : "OPAQUE";
        wall["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = {0, 1, 0, opacity};
        write("wall.gltf", squareGltf(wall));
        scenes = {scenes[0], importModel("wall.gltf")};
        const Frame frame = frameOf({});
        const GaussianTracer tracer(gaussians, frame, upright);
        for (const int samples : {1, 4}) {
            const Tile tile = drawn(frame, {.samples = samples});
            const auto isRight = [&](glm::ivec2 at, const Ray& ray) {
                const double atWall = (-2.8 - ray.origin.z) / ray.direction.z;
                const glm::vec3 beyond = glm::min(over(tracer.along(ray, atWall).colour, backdrop), 1.0);
                const glm::vec3 light = glm::mix(linearFromSrgb(beyond), glm::vec3(0, 1, 0), float(opacity));
                return agree(displayed(tile, at), over(tracer.along(ray, 0, atWall).colour, srgbFromLinear(light)), 3);
            };
            EXPECT_GT(shareWhere(frame, isRight), 0.98) << opacity << ' ' << samples;
        }
    }
}

TEST_F(SplatPictures, LinearLightOnNothingAndDepths) {
    const Frame frame = frameOf({{"background", "transparent"}});
    const GaussianTracer tracer(gaussians, frame, upright);
    const Tile light = drawn(frame, {.output = Output::Linear});
    const auto hasLight = [&](glm::ivec2 at, const Ray& ray) {
        const glm::vec4 seen = tracer.along(ray).colour;
        const glm::vec4 wanted = seen.a * glm::vec4(linearFromSrgb(glm::vec3(seen) / std::max(seen.a, 1e-9F)), 1);
        return glm::distance(glm::unpackHalf4x16(pixelOf<uint64_t>(light, at)), wanted) < 0.01F;
    };
    EXPECT_GT(shareWhere(frame, hasLight), 0.995);

    const Tile depths = drawn(frame, {.output = Output::Depth});
    const auto hasDepth = [&](glm::ivec2 at, const Ray& ray) {
        const GaussianTracer::Seen seen = tracer.along(ray);
        return std::abs(pixelOf<float>(depths, at) - (seen.colour.a < 0.5 ? 0 : seen.depth / seen.colour.a)) < 0.01;
    };
    EXPECT_GT(shareWhere(frame, hasDepth), 0.995);
    EXPECT_GT(shareWhere(frame, [&](glm::ivec2 at, const Ray&) { return pixelOf<float>(depths, at) > 1; }), 0.05);
}

TEST_F(SplatPictures, DraftsKeepToTheirBudgetAndLeaveNoHoles) {
    std::vector<FileGaussian> wall;
    for (int row = -60; row < 60; ++row)
        for (int column = -60; column < 60; ++column)
            wall.push_back({.centre = {column * 0.1, row * 0.1, 3}, .scales = {0.15, 0.15, 0.001}});
    open(wall);
    const Frame frame = frameOf({{"position", "0,0,5"}});
    int chosen = 0;
    for (const SplatRun& run : SplatThinner().runsFor(*frame.stage, {.position = {0, 0, 5}, .budget = 1000}))
        chosen += std::popcount(run.members);
    EXPECT_NEAR(chosen, 1000, 100);

    const Tile draft = drawn(frame, {.samples = 1, .draftPrimitives = 3000});
    const Tile full = drawn(frame);
    const auto isAlike = [&](glm::ivec2 at, const Ray&) {
        return !agree(displayed(full, at), glm::dvec3(0.5), 3) || agree(displayed(draft, at), glm::dvec3(0.5), 35);
    };
    EXPECT_TRUE(agree(displayed(full, frame.eyeSize / 2), glm::dvec3(0.5), 3));
    EXPECT_GT(shareWhere(frame, isAlike), 0.95);
}

TEST_F(SplatPictures, FramingPassesOverStraysAndBoundsDoNot) {
    std::vector<FileGaussian> some = shellOfGaussians(100);
    some[3].centre = {900, 0, 0};
    some[50].centre = {0, -700, 0};
    open(some);
    write("far.obj", "v 0 0 20\nv 1 0 20\nv 0 1 20\nf 1 2 3\n");
    const Stage stage({scenes[0], importModel("far.obj")});
    Box framed;
    for (const glm::dvec3& point : stage.outline())
        framed.add(point);
    EXPECT_NEAR(framed.max.x, 3.3, 0.7);
    EXPECT_NEAR(framed.max.y, 3.3, 0.7);
    EXPECT_EQ(framed.max.z, 20);
    EXPECT_EQ(stage.exactBounds().max, glm::dvec3(900, 700, 20));
}

} // namespace oriel::test
