#include "core/import/import.h"
#include "core/scene/stage/stage.h"
#include "tests/support/collada_text.h"
#include "tests/support/sandbox.h"

namespace oriel::test::dae {

class ColladaMotion : public Sandbox {
protected:
    void load(const std::string& libraries, const std::string& nodes) {
        write("a.dae", document(geometry("dot", "1 0 0", "") + libraries, nodes));
        scene = importModel("a.dae");
    }

    /// A point at x = 1 under these transforms, in the node "n".
    void loadMoving(const std::string& libraries, const std::string& steps) {
        load(libraries, "<node id='n'>" + steps + instance("dot") + "</node>");
    }

    glm::dvec3 pointAt(std::optional<double> time, const std::optional<std::string>& clip = {}) const {
        Staging staging;
        staging.time = time;
        staging.animation = clip;
        return Stage({scene}, staging).bounds().max;
    }

    std::shared_ptr<const Scene> scene;
};

TEST_F(ColladaMotion, ChannelsFindNodesByIdAmongNamesakes) {
    load(animation("a", "second/place", "0 1", "0 0 0 0 0 4", 3),
         "<node id='first' name='Door'><translate sid='place'>0 0 0</translate></node>"
         "<node id='second' name='Door'><translate sid='place'>0 0 0</translate>" +
             instance("dot") + "</node>");
    EXPECT_EQ(pointAt(0.75), glm::dvec3(1, 0, 3));
}

TEST_F(ColladaMotion, WholeTurnsGoRoundTheirPivot) {
    loadMoving(animation("a", "n/turn.ANGLE", "0 1", "0 720"),
               "<translate>3 0 0</translate><rotate sid='turn'>0 0 1 0</rotate><translate>-3 0 0</translate>");
    for (const double time : {0.1, 0.333, 0.9}) {
        const double angle = glm::radians(720 * time);
        EXPECT_LT(glm::distance(pointAt(time), {3 - 2 * std::cos(angle), -2 * std::sin(angle), 0}), 2e-3) << time;
    }
}

TEST_F(ColladaMotion, SeparateAnimationsPlayTogetherWithTheirOwnInterpolation) {
    // With its controls at thirds of the time, this Bézier curve is 3t² - 2t³.
    loadMoving(animation("a", "n/place.X", "0 1 2", "0 5 7", 1, "STEP") +
                   animation("b", "n/place(1)", "0 3", "0 1", 1, "BEZIER", "-1 0 2 1", "1 0 4 1") +
                   animation("c", "n/grid(3)(2)", "0 4", "0 8"),
               "<translate sid='place'>0 0 0</translate><matrix sid='grid'>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>");
    EXPECT_EQ(scene->animations.size(), 1);
    EXPECT_LT(glm::distance(pointAt(0.75), {1, 3.0 / 16 - 2.0 / 64, 1.5}), 1e-3);
    EXPECT_NEAR(pointAt(1.9).x, 6, 1e-6);
}

TEST_F(ColladaMotion, ClipsCutTheirSpansFromAnimations) {
    loadMoving(animation("a", "n/place.Y", "0 10", "0 10") +
                   "<library_animation_clips><animation_clip name='early' end='2'><instance_animation url='#a'/>"
                   "</animation_clip><animation_clip id='late' start='6' end='9'><instance_animation url='#a'/>"
                   "</animation_clip></library_animation_clips>",
               "<translate sid='place'>0 0 0</translate>");
    EXPECT_EQ(scene->animations.at(0).duration, 2);
    EXPECT_EQ(scene->animations.at(1).duration, 3);
    EXPECT_NEAR(pointAt(1, "late").y, 7, 1e-6);
}

TEST_F(ColladaMotion, TakesOfOneNodeStayApart) {
    loadMoving(animation("a", "n/place.Y", "0 1", "0 1") + animation("b", "n/place.Y", "0 1", "0 -1"),
               "<translate sid='place'>0 0 0</translate>");
    EXPECT_EQ(pointAt(1, "0").y, 1);
    EXPECT_EQ(pointAt(1, "1").y, -1);
}

TEST_F(ColladaMotion, MovesAtSurveyCoordinatesAreExact) {
    loadMoving(animation("a", "n/place.Y", "0 1", "5412345.62 5412345.72"),
               "<translate sid='place'>512345.61 5412345.62 310</translate>");
    EXPECT_LT(glm::distance(pointAt(0.5), {512346.61, 5412345.67, 310}), 1e-5);
    EXPECT_LT(glm::distance(pointAt({}), {512346.61, 5412345.62, 310}), 1e-5);
}

TEST_F(ColladaMotion, ASkinBendsAMorphWithTheJointsOfItsOwnSkeleton) {
    const std::string morph = "<controller id='face'><morph source='#dot'>" +
                              source("shapes", "far", 1, "IDREF_array") + source("amounts", "0.5", 1) +
                              "<targets><input semantic='MORPH_TARGET' source='#shapes'/>"
                              "<input semantic='MORPH_WEIGHT' source='#amounts'/></targets></morph></controller>";
    const std::string skin =
        "<controller id='body'><skin source='#face'><bind_shape_matrix>2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 "
        "1</bind_shape_matrix>" +
        source("names", "arm", 1, "Name_array") + source("binds", "1 0 0 0 0 1 0 -1 0 0 1 0 0 0 0 1", 16) +
        source("weights", "0.25 0.75", 1) +
        "<joints><input semantic='JOINT' source='#names'/><input semantic='INV_BIND_MATRIX' source='#binds'/></joints>"
        "<vertex_weights><input semantic='JOINT' source='#names' offset='0'/><input semantic='WEIGHT' "
        "source='#weights' "
        "offset='1'/><vcount>2</vcount><v>0 0 -1 1</v></vertex_weights></skin></controller>";
    load(geometry("far", "5 0 0", "") + "<library_controllers>" + morph + skin + "</library_controllers>" +
             animation("a", "amounts(0)", "0 1", "0 1") + animation("b", "rig/arm/lift.Y", "0 1", "1 9"),
         "<node id='stranger' sid='arm'><translate>0 0 50</translate></node>"
         "<node id='rig'><node sid='arm'><translate sid='lift'>0 1 0</translate></node></node>"
         "<node><instance_controller url='#body'><skeleton>#rig</skeleton></instance_controller></node>");
    EXPECT_EQ(pointAt({}), glm::dvec3(6, 0, 0));
    EXPECT_EQ(pointAt(1), glm::dvec3(10, 2, 0));
    EXPECT_THAT(scene->warnings, testing::IsEmpty());
}

} // namespace oriel::test::dae
