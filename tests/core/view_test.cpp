#include "core/camera/projections/cylindrical.h"
#include "core/camera/projections/fisheye.h"
#include "core/camera/projections/orthographic.h"
#include "core/render/composer.h"
#include "core/view/framing/framing.h"
#include "core/view/framing/sections.h"
#include "core/view/overrides.h"
#include "core/view/plan/plan.h"
#include "tests/support/blocks.h"

#include <gmock/gmock.h>

#include <random>

namespace oriel::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const Stage& house() {
    static const Stage stage({sceneOf({{"floor", {0, -0.2, 0}, {6, 0.2, 5}},
                                       {"roof", {0, 2.8, 0}, {6, 0.2, 5}},
                                       {"west", {0, 0, 0}, {0.2, 2.8, 5}},
                                       {"east", {5.8, 0, 0}, {0.2, 2.8, 5}},
                                       {"north", {0, 0, 0}, {6, 2.8, 0.2}},
                                       {"south", {0, 0, 4.8}, {6, 2.8, 0.2}}})});
    return stage;
}

Shot shotWith(const Assignments& flags, Shot shot = {}) {
    Overrides(flags).applyTo(shot, house());
    return shot;
}

Tile plainTile(glm::u8vec4 colour) {
    Tile tile({2, 2}, Output::Display);
    std::ranges::fill(std::span(reinterpret_cast<glm::u8vec4*>(tile.data()), 4), colour);
    return tile;
}

} // namespace

TEST(ViewUnit, FlagsMeanTheSameInAnyOrderAndAsTheirOwnText) {
    Assignments flags = {{"preset", "vr360"},   {"projection", "fisheye"},     {"fov", "200"},
                         {"position", "1,1,1"}, {"angles", "10,20,0"},         {"hide", "roof"},
                         {"section", "y=1"},    {"background", "0.2,0.4,0.6"}, {"stereo", "rows"}};
    const Shot first = shotWith(flags);
    EXPECT_EQ(dynamic_cast<const Fisheye&>(*first.view.projection).fov, 200);
    EXPECT_EQ(first.view.stereo.mode, StereoMode::Rows);
    std::mt19937 random(1);
    for (int trial = 0; trial < 20; ++trial) {
        std::ranges::shuffle(flags, random);
        EXPECT_TRUE(shotWith(flags) == first);
        EXPECT_TRUE(shotWith(Overrides(flags).flags()) == first);
    }
    EXPECT_TRUE(shotWith(assignmentsFor(first)) == first);
}

TEST(ViewUnit, AFlagCountsOverTheStoredValueThatWouldOverrideIt) {
    const Shot stored = shotWith({{"projection", "cylindrical"}, {"span", "90,60"}});
    const Shot changed = shotWith({{"vertical-angle", "40"}}, stored);
    EXPECT_FALSE(dynamic_cast<const Cylindrical&>(*changed.view.projection).span);
    EXPECT_THAT(
        [&] {
            shotWith({{"span", "90,60"}, {"vertical-angle", "40"}}, stored);
        },
        ThrowsMessage<FieldError>(HasSubstr("together")));
    EXPECT_THAT([] { shotWith({{"tilt", "5"}}); }, ThrowsMessage<FieldError>(HasSubstr("needs --projection fisheye")));
}

TEST(ViewUnit, PanesCoverEveryPackedPictureOnce) {
    for (int mode = 0; mode < int(StereoMode::QuadBuffer); ++mode) {
        Frame frame{.eyeSize = {7, 5}, .stereo = {.mode = StereoMode(mode)}};
        for (int pixel = 0; pixel < frame.size().x * frame.size().y; ++pixel) {
            const glm::ivec2 at(pixel % frame.size().x, pixel / frame.size().x);
            EXPECT_EQ(std::ranges::count_if(frame.panes(), [&](const Pane& pane) { return pane.area.contains(at); }), 1)
                << mode;
            EXPECT_TRUE(frame.paneAt(glm::dvec2(at) + 0.5).area.contains(at)) << mode;
        }
    }
}

TEST(ViewUnit, AnyNumberOfEyesCanBeComposed) {
    const std::array eyes = {plainTile({255, 0, 0, 255}), plainTile({0, 255, 0, 255}), plainTile({0, 0, 255, 255})};
    const Tile woven = composeEyes(eyes, {.turns = {1, 2}}, {5, 4}, {-7, 1});
    for (int y = 0; y < 4; ++y)
        for (int x = 0; x < 5; ++x)
            EXPECT_EQ(woven.row(y)[4 * x + (x - 7 + 2 * (y + 1) + 9) % 3], 255) << x << ' ' << y;
    // A half, a quarter and none of the light are 188, 137 and 0 in sRGB.
    const Tile mixed = composeEyes(eyes, {.filters = {glm::mat3(0.5), glm::mat3(0.25), glm::mat3(0)}}, {2, 2}, {0, 0});
    EXPECT_THAT(std::vector(mixed.row(1), mixed.row(1) + 4), testing::ElementsAre(188, 137, 0, 255));
}

TEST(ViewUnit, PatchesCoverEachPixelOfATileOnceAndSeeItsRay) {
    std::mt19937 random(2);
    for (const AnyProjection& projection : AnyProjection::all()) {
        if (!projection->traits().surrounds)
            continue;
        const glm::ivec2 size(int(240 * projection->traits().naturalAspect.value()), 240);
        PlanRequest request{{.projection = projection, .aspect = double(size.x) / size.y}, {}, size};
        request.tile = {{random() % 100, random() % 100}, {130, 130}};
        const std::vector<Patch> patches = plan(request);
        for (int trial = 0; trial < 400; ++trial) {
            const glm::ivec2 pixel = request.tile.origin + glm::ivec2(random() % 130, random() % 130);
            const Ray ray = request.camera.ray(PixelRect{{0, 0}, size}.uvAt(glm::dvec2(pixel) + 0.5));
            const auto covers = [&](const Patch& patch) { return patch.area.contains(pixel); };
            if (ray.isEmpty())
                continue;
            ASSERT_EQ(std::ranges::count_if(patches, covers), 1) << projection->name();
            const Patch& patch = *std::ranges::find_if(patches, covers);
            const glm::dvec2 uv = patch.frustum.project(ray.direction * patch.axes).value();
            EXPECT_LE(std::max(std::abs(uv.x), std::abs(uv.y)), 1) << projection->name();
        }
    }
}

TEST(ViewUnit, AnAutomaticCameraShowsAllOfTheModelAndLittleElse) {
    std::mt19937 random(3);
    for (int trial = 0; trial < 40; ++trial) {
        View view{.aim = {.angles = glm::dvec3(int(random() % 160) - 80, random() % 360, 0)}};
        if (trial % 2 == 0)
            view.projection = Orthographic();
        const Camera camera = cameraFor(view, house(), 0.4 + double(random() % 20) / 10);
        double reach = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec2 uv = glm::abs(camera.projectWorld(house().bounds().corner(corner)).value());
            reach = std::max({reach, uv.x, uv.y});
        }
        EXPECT_THAT(reach, testing::AllOf(testing::Gt(0.85), testing::Lt(0.95))) << trial;
    }
}

TEST(ViewUnit, SectionsAreCutWherePlansAndElevationsAre) {
    EXPECT_EQ(planSection(house()).text(), "y=1.2");
    EXPECT_EQ(nextSection(house(), {1, 0, 0}).text(), "-x=3");
    const Stage cut(house().scenes(), {.sections = {planSection(house())}});
    EXPECT_EQ(nextSection(cut, glm::normalize(glm::dvec3(1))).text(), "z=2.5");
}

} // namespace oriel::test
