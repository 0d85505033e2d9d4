#include "core/view/framing/framing.h"
#include "core/view/shot.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <random>

namespace oriel::test {
namespace {

Camera cameraWith(const Assignments& flags, double aspect) {
    Shot shot;
    const Stage empty({});
    applyAssignments(shot, flags, empty);
    applyAssignments(shot, {{"position", "3,-2,5"}, {"angles", "20,-70,10"}}, empty);
    return cameraFor(shot.view, empty, aspect);
}

std::vector<Assignments> lensFlags() {
    std::vector<Assignments> all = {{{"viewport", "-0.5,0.8,1,0.6"}},
                                    {{"projection", "view-plane"}, {"view-plane", "2,1,0.5,0.7,-0.2"}},
                                    {{"projection", "cylindrical"}, {"span", "200,100"}},
                                    {{"projection", "cubemap"}, {"cube-layout", "cross"}}};
    for (const AnyProjection& projection : AnyProjection::all())
        all.push_back({{"projection", std::string(projection->name())}});
    for (const char* mapping : {"equisolid", "stereographic", "orthographic"})
        all.push_back(
            {{"projection", "fisheye"}, {"mapping", mapping}, {"fov", "170"}, {"lens", "up"}, {"tilt", "20"}});
    return all;
}

} // namespace

TEST(Cameras, ProjectInvertsRayAndMatricesAgree) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> across(-0.98, 0.98);
    for (const Assignments& lens : lensFlags())
        for (const double aspect : {0.6, 2.0})
            for (int trial = 0; trial < 200; ++trial) {
                const Camera camera = cameraWith(lens, aspect);
                const Eye eye = camera.isFlat() && trial % 2 == 0 ? Eye{0.1, 4, 0.05} : Eye();
                const glm::dvec2 uv(across(random), across(random));
                const Ray ray = camera.worldRay(uv, eye);
                if (ray.isEmpty())
                    continue;
                const glm::dvec3 point = ray.at((3 + across(random)) * std::min(ray.end / 4, 1.0));
                ASSERT_LT(glm::distance(camera.projectWorld(point, eye).value(), uv), 1e-9)
                    << camera.projection->name();
                if (const auto matrix = camera.clipFromEye(eye)) {
                    const glm::dvec4 clip = *matrix * camera.eyeFromWorld(eye) * glm::dvec4(point, 1);
                    ASSERT_LT(glm::distance(glm::dvec2(clip) / clip.w, uv), 1e-9);
                    ASSERT_LT(std::abs(clip.z), clip.w);
                }
            }
}

TEST(Cameras, AnglesReadBackAlsoAtThePoles) {
    for (const UpAxis axis : {UpAxis::Y, UpAxis::Z})
        for (const Angles angles : {Angles{10, 200, -30}, {90, 40, 0}, {-90, 40, 25}}) {
            const Placement placement = Placement::fromAngles({1, 2, 3}, angles, axis);
            const Placement again = Placement::fromAngles({1, 2, 3}, placement.angles(axis), axis);
            for (int column = 0; column < 3; ++column)
                EXPECT_LT(glm::distance(placement.axes()[column], again.axes()[column]), 1e-7);
        }
    EXPECT_LT(glm::distance(Placement::fromAngles({}, {0, 90, 0}).forward(), {-1, 0, 0}), 1e-12);
}

TEST(Cameras, ScreenCornersFillThePicture) {
    const Camera camera = cameraWith({{"projection", "view-plane"}, {"screen", "0,0,0,4,0,0,0,3,0"}}, 4.0 / 3);
    EXPECT_LT(glm::distance(camera.projectWorld({0, 0, 0}).value(), {-1, -1}), 1e-9);
    EXPECT_LT(glm::distance(camera.projectWorld({4, 3, 0}).value(), {1, 1}), 1e-9);
}

TEST(Cameras, KeptVerticalsAreParallel) {
    const Camera camera = cameraWith({{"keep-verticals", "on"}}, 1.5);
    EXPECT_NEAR(camera.projectWorld({9, 0, 4}).value().x, camera.projectWorld({9, 7, 4}).value().x, 1e-9);
}

TEST(Cameras, ViewsSurviveJsonAndFlags) {
    for (const Assignments& lens : lensFlags()) {
        Shot shot;
        applyAssignments(shot, lens, Stage({}));
        applyAssignments(shot, {{"far", "inf"}, {"position", "0.1,5400000.123,1e-7"}, {"stereo", "rows"}}, Stage({}));
        EXPECT_TRUE(viewFromJson(parseJson(jsonText(viewToJson(shot.view)))) == shot.view);
        Shot again;
        applyAssignments(again, assignmentsFor(shot), Stage({}));
        EXPECT_TRUE(again == shot);
    }
}

} // namespace oriel::test
