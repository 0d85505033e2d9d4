#include "core/base/error.h"
#include "core/export/page/legend.h"
#include "core/scene/finds/local_spheres.h"
#include "core/view/finds/relief_map.h"
#include "tests/support/finds.h"
#include "tests/support/sandbox.h"

namespace oriel::test {
namespace {

double domeHeight(glm::dvec2 place) {
    return std::sqrt(50 * 50 - glm::dot(place, place));
}

double vaultHeight(glm::dvec2 place) {
    return std::sqrt(45 * 45 - std::pow(0.8 * place.x + 0.6 * place.y, 2));
}

double reliefNear(const Mesh& mesh, const Array<float>& values, glm::vec2 place) {
    const auto nearest = std::ranges::min_element(
        mesh.positions, {}, [&](glm::vec3 position) { return glm::distance(glm::vec2(position), place); });
    return values[size_t(nearest - mesh.positions.begin())];
}

Frame reliefFrameOf(const std::function<double(glm::dvec2)>& ground, ReliefOptions options = {}, double scale = 1) {
    const auto scene = sceneOfFacets(tabletFacets([&](glm::dvec2 at) { return ground(at) - grooveDepthAt(at); }, 0.25));
    const auto stage = std::make_shared<const Stage>(Scenes{scene}, Staging{.transforms = {{"@1", {}, {}, scale}}});
    return makeFrame(stage, {.aim = Aim::from(StandardView::Top), .shading = Shading::Relief, .relief = options}, {},
                     {60, 40});
}

double heightInFrame(const Frame& frame, glm::vec2 place) {
    const Mesh& mesh = *frame.stage->instances().at(0).mesh;
    return reliefNear(mesh, mesh.scalars.at(0).values, place);
}

} // namespace

TEST(ReliefValues, CurvatureIsThatOfKnownShapesAtAnyScale) {
    const auto dome = sceneOfFacets(tabletFacets(domeHeight, 0.5));
    const auto vault = sceneOfFacets(tabletFacets([](glm::dvec2 at) { return -vaultHeight(at); }, 0.5));
    for (const double radius : {1.5, 6.0}) {
        const Mesh& convex = *dome->meshes[0];
        const Mesh& concave = *vault->meshes[0];
        EXPECT_NEAR(reliefNear(convex, curvatureWithin(convex, radius).values, {9, 4}), 1 / 50.0, 1e-3);
        EXPECT_NEAR(reliefNear(concave, curvatureWithin(concave, radius).values, {9, 4}), -1 / 90.0, 1e-3);
    }
}

TEST(ReliefValues, TheFarFaceOfAThinWallDoesNotCount) {
    FindFacets facets = tabletFacets([](glm::dvec2) { return 0.0; }, 1);
    const FindFacets back = tabletFacets([](glm::dvec2 at) { return 0.2 * std::sin(at.x) - 0.5; }, 1);
    facets.insert(facets.end(), back.rbegin(), back.rend());
    const auto scene = sceneOfFacets(facets);
    const Mesh& mesh = *scene->meshes[0];
    EXPECT_NEAR(reliefNear(mesh, heightAboveSmoothed(mesh, 4).values, {2, 3}), 0, 1e-4);
}

TEST(ReliefValues, TheSimplestBaseIsChosenAndAGrooveHasItsDepth) {
    const auto slope = [](glm::dvec2 at) { return 0.2 * at.x; };
    const auto dunes = [](glm::dvec2 at) { return domeHeight(at) + std::sin(at.x / 8) * std::cos(at.y / 7); };
    const std::vector<std::pair<std::function<double(glm::dvec2)>, ReliefBase>> cases = {
        {slope, ReliefBase::Plane},
        {vaultHeight, ReliefBase::Cylinder},
        {domeHeight, ReliefBase::Sphere},
        {dunes, ReliefBase::Smoothed}};
    for (const auto& [ground, base] : cases) {
        SCOPED_TRACE(nameOf(base));
        const Frame frame =
            reliefFrameOf(ground, {.size = base == ReliefBase::Smoothed ? std::optional(1.0) : std::nullopt});
        const double tolerance = base == ReliefBase::Smoothed ? 0.012 : 0.002;
        EXPECT_EQ(frame.relief->base, base);
        EXPECT_NEAR(heightInFrame(frame, {0, 6}), -0.08, tolerance);
        EXPECT_NEAR(heightInFrame(frame, {-6, 0}), -0.08, tolerance);
        EXPECT_NEAR(heightInFrame(frame, {9, 8}), 0, tolerance);
    }
    EXPECT_EQ(reliefFrameOf(dunes).relief->base, ReliefBase::Smoothed);
}

TEST(ReliefValues, TheLegendIsInMillimetresOfTheModelAsPlaced) {
    const Frame frame = reliefFrameOf(domeHeight, {}, 10);
    EXPECT_NEAR(heightInFrame(frame, {0, 6}), -0.8, 0.02);
    const Legend legend = Legend::of(frame).value();
    EXPECT_EQ(legend.title, "Above sphere (mm)");
    EXPECT_EQ(legend.ticks.at(0).label, "-0.8");
    EXPECT_THROW(reliefFrameOf(domeHeight, {.size = 1e-4}), ModelMismatch);
}

} // namespace oriel::test
