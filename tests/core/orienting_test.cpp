#include "core/base/error.h"
#include "core/scene/stage/orienting.h"
#include "core/view/overrides.h"
#include "tests/support/blocks.h"
#include "tests/support/sandbox.h"

#include <random>

namespace oriel::test {
namespace {

const glm::dvec3 survey(512345.678, 123.456, 5401234.5);

Stage tumbled(const Scenes& scenes, std::mt19937& random, UpAxis upAxis) {
    const auto angle = [&] { return double(random() % 3600) / 10 - 180; };
    return Stage(scenes, {.upAxis = upAxis, .transforms = {{"@1", survey, {angle(), angle(), angle()}, 2}}});
}

glm::dvec3 placed(const Stage& stage, glm::dvec3 own) {
    return stage.worldFromModel(0) * glm::dvec4(own, 1);
}

} // namespace

TEST(Orienting, PrincipalAxesStandAnyTumbledBlockUp) {
    std::mt19937 random(7);
    const Scenes blade = {sceneOf({{"blade", {0, 0, 0}, {5, 1, 3}}})};
    const Scenes dish = {sceneOf({{"dish", {0, 0, 0}, {1, 4, 4}}})};
    for (int round = 0; round < 20; ++round) {
        const Stage upright(blade, Orienter(tumbled(blade, random, UpAxis::Y), {}).onPrincipalAxes());
        EXPECT_LT(glm::distance(upright.exactBounds().size(), {6, 10, 2}), 1e-6);
        const Stage flat(dish, Orienter(tumbled(dish, random, UpAxis::Z), {}).onPrincipalAxes());
        EXPECT_NEAR(flat.exactBounds().size().z, 2, 1e-6);
    }
}

TEST(Orienting, LevellingScalingAndTheOriginAddUp) {
    std::mt19937 random(8);
    const Scenes block = {sceneOf({{"block", {0, 0, 0}, {4, 3, 2}}})};
    for (int round = 0; round < 20; ++round) {
        const Stage start = tumbled(block, random, UpAxis::Y);
        const Stage atOrigin(block, Orienter(start, {}).withOriginAt(placed(start, {0, 0, 0})));
        const std::array floor = {placed(atOrigin, {0, 0, 0}), placed(atOrigin, {4, 0, 0}),
                                  placed(atOrigin, {0, 0, 2})};
        const Stage level(block, Orienter(atOrigin, {}).levelled(floor));
        const Stage scaled(block, Orienter(level, 0).scaled(0.25));
        EXPECT_LT(glm::length(placed(scaled, {0, 0, 0})), 1e-7);
        EXPECT_NEAR(placed(scaled, {4, 0, 2}).y, 0, 1e-7);
        EXPECT_NEAR(scaled.exactBounds().size().y, 1.5, 1e-6);
    }
    const Stage stage(block);
    EXPECT_THROW(Orienter(stage, {}).levelled(std::array{glm::dvec3(0), glm::dvec3(1), glm::dvec3(2)}), Error);
}

TEST(Orienting, ARevisionLandsWhereTheModelWas) {
    const Scenes block = {sceneOf({{"block", {0, 0, 0}, {4, 3, 2}}})};
    const Stage plain(block);
    const Stage turned(block, Orienter(plain, {}).upsideDown());
    Staging stored;
    stored.transforms = {NodeTransform::parse(turned.staging().transforms.at(0).text()).value()};
    const Stage extended({sceneOf({{"block", {0, 0, 0}, {40, 30, 2}}})}, stored);
    EXPECT_LT(glm::distance(placed(extended, {1, 1, 1}), placed(turned, {1, 1, 1})), 1e-9);
}

TEST(Orienting, TheOriginAndTheCutStayWithTheModelWhateverIsShown) {
    const Scenes parts = {sceneOf({{"large", {0, 0, 0}, {40, 30, 2}}, {"small", {39, 29, 0}}})};
    const Stage stage(parts, {.isolated = {"small"}, .sections = {{{0, 1, 0}, 6}}});
    const Stage scaled(parts, Orienter(stage, 0).scaled(0.5));
    EXPECT_LT(glm::length(placed(scaled, {0, 0, 0})), 1e-12);
    EXPECT_EQ(scaled.sections().at(0).offset, 3);
}

TEST(Orienting, AnyViewBecomesTheFront) {
    const Scenes block = {sceneOf({{"block", {0, 0, 0}, {4, 3, 2}}, {"other"}})};
    const Stage stage(block);
    // From above, where two of a transform's angles coincide; and from the right.
    for (const glm::dmat3& camera : {glm::dmat3(0, 0, 1, 1, 0, 0, 0, 1, 0), glm::dmat3(0, 0, -1, 0, 1, 0, 1, 0, 0)}) {
        const Stage turned(block, Orienter(stage, {}).facing(camera));
        for (int axis = 0; axis < 3; ++axis)
            EXPECT_LT(glm::distance(glm::dmat3(turned.worldFromModel(0)) * camera[axis], glm::dmat3(1)[axis]), 1e-9);
    }
}

TEST(Orienting, LengthsMayNameTheirUnit) {
    for (const auto& [text, metres] : {std::pair("64mm", 0.064),
                                       {" 2.5 IN ", 0.0635},
                                       {"-1e2 cm", -1},
                                       {".5m", 0.5},
                                       {"3 µm", 3e-6},
                                       {"5' 3\"", 1.6002},
                                       {"5'-3 1/2\"", 1.6129},
                                       {"13′ 3 1/2″", 4.0513},
                                       {"1/2 in", 0.0127},
                                       {"11/16in", 0.0174625}})
        EXPECT_NEAR(parseLength(text).value_or(0), metres, 1e-12) << text;
    for (const char* text : {"", "64", "mm", "inf", "3 yd", "1 m 2 m", "1/0 in", "2 mm-", "1 2 mm"})
        EXPECT_FALSE(parseLength(text)) << text;

    const Stage stage({sceneOf({{"cube"}})});
    const Overrides flags({{"section", "x=3"},
                           {"section", "y=1.2m"},
                           {"eye-separation", "64 mm"},
                           {"units", "cm"},
                           {"position", "1m,2,1in"},
                           {"screen-width", "65 in"}});
    for (const Overrides& overrides : {flags, Overrides(flags.flags())}) {
        Shot shot;
        overrides.applyTo(shot, stage);
        EXPECT_THAT(shot.staging.sections, testing::ElementsAre(Section{{1, 0, 0}, 3}, Section{{0, 1, 0}, 120}));
        EXPECT_EQ(shot.view.stereo.separation, 6.4);
        EXPECT_EQ(shot.view.aim.position, glm::dvec3(100, 2, 2.54));
        EXPECT_EQ(shot.view.stereo.screenWidth, 1.651);
    }
    EXPECT_THROW(Overrides(Assignments{{"exposure", "2 mm"}}), FieldError);
}

} // namespace oriel::test
