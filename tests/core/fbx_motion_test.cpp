#include "tests/support/fbx_text.h"

#include <bit>
#include <cmath>

namespace oriel::test {

class FbxMotion : public FbxSandbox {
protected:
    static constexpr auto property = FbxText::property;
    static constexpr auto array = FbxText::array;

    int addPart(const std::string& properties = "", int parent = 0) {
        const int model = fbx.addModel("Part", properties, parent);
        fbx.addSquare(model);
        return model;
    }

    /// Each shape moves the square's right side along x. Returns the channel.
    int addShapes(const std::string& percent, const std::string& fullWeights, const Texts& moves) {
        const int shapes = fbx.connect(fbx.add("Deformer", "", "BlendShape"), fbx.addSquare(fbx.addModel("Wall")));
        const int channel = fbx.connect(fbx.add("Deformer", "Wide", "BlendShapeChannel", "",
                                                "DeformPercent: " + percent + "\n" + array("FullWeights", fullWeights)),
                                        shapes);
        for (const std::string& move : moves)
            fbx.connect(fbx.add("Geometry", "Wide", "Shape", "",
                                array("Indexes", "1,2") + array("Vertices", move + ",0,0," + move + ",0,0")),
                        channel);
        return channel;
    }
};

TEST_F(FbxMotion, KeysFindTheirModelAmongNamesakesAndClipsStartAtZero) {
    addPart();
    const int layer =
        fbx.addStack("Slide", property("LocalStart", "46186158000") + property("LocalStop", "138558474000"));
    fbx.animate(layer, addPart(property("Lcl Translation", "0,5,0")), "Lcl Translation", "X", {{1, 0}, {3, 8}});
    const auto scene = imported(fbx.text());
    EXPECT_EQ(scene->animations.at(0).name, "Slide");
    EXPECT_EQ(scene->animations.at(0).duration, 2);
    EXPECT_TRUE(isNear(boundsAt(scene, 0.5).min, {-1, -1, 0}));
    EXPECT_TRUE(isNear(boundsAt(scene, 0.5).max, {3, 6, 0}));
}

TEST_F(FbxMotion, AWholeTurnAboutAPivot) {
    fbx.animate(fbx.addStack("Turn"), addPart(property("RotationPivot", "3,0,0")), "Lcl Rotation", "Z",
                {{0, 0}, {1, 360}});
    const auto scene = imported(fbx.text());
    for (const double time : {0.1, 0.25, 0.5, 0.83}) {
        const double angle = glm::radians(360 * time);
        EXPECT_TRUE(isNear(boundsAt(scene, time).centre(), {3 - 3 * std::cos(angle), -3 * std::sin(angle), 0}, 0.005));
    }
}

TEST_F(FbxMotion, HeldAndCubicKeys) {
    const int layer = fbx.addStack("Ease");
    const int part = addPart();
    fbx.animate(layer, part, "Lcl Translation", "X", {{0, 1}, {1, 7}}, array("KeyAttrFlags", "2"));
    // Slopes of 0 and 3 make y the cube of the time.
    fbx.animate(layer, part, "Lcl Translation", "Y", {{0, 0}, {1, 1}},
                array("KeyAttrFlags", "1032") +
                    array("KeyAttrDataFloat", "0," + std::to_string(std::bit_cast<int32_t>(3.0F)) + ",218434821,0"));
    const auto scene = imported(fbx.text());
    for (const double time : {0.3, 0.5, 0.99})
        EXPECT_TRUE(isNear(boundsAt(scene, time).centre(), {1, std::pow(time, 3), 0}, 0.002));
    EXPECT_TRUE(isNear(boundsAt(scene, 1).centre(), {7, 1, 0}));
}

TEST_F(FbxMotion, AnAdditiveLayerCountsByItsWeight) {
    const int part = addPart();
    const int stack = fbx.add("AnimationStack", "Both", "");
    for (const char* weight : {"100", "25"})
        fbx.animate(fbx.connect(fbx.add("AnimationLayer", "", "", property("Weight", weight)), stack), part,
                    "Lcl Translation", "X", {{0, 0}, {1, 4}});
    EXPECT_TRUE(isNear(boundsAt(imported(fbx.text()), 1).centre(), {5, 0, 0}));
}

TEST_F(FbxMotion, SurveyOffsetsStayExactInMotion) {
    fbx.animate(fbx.addStack("Lift"), addPart(property("Lcl Translation", "512345.61,5412345.62,310")),
                "Lcl Translation", "Z", {{0, 310}, {1, 312}});
    EXPECT_TRUE(isNear(boundsAt(imported(fbx.text()), 0.5).centre(), {512345.61, 5412345.62, 311}));
}

TEST_F(FbxMotion, AChildThatTakesNoScaleKeepsItsSizeWhileItsParentGrows) {
    const int parent = fbx.addModel("Arm");
    addPart(property("InheritType", "2") + property("Lcl Translation", "1,0,0") + property("Lcl Rotation", "0,0,45"),
            parent);
    fbx.animate(fbx.addStack("Grow"), parent, "Lcl Scaling", "X", {{0, 1}, {1, 3}});
    const Box bounds = boundsAt(imported(fbx.text()), 0.71);
    EXPECT_TRUE(isNear(bounds.centre(), {2.42, 0, 0}, 0.001));
    EXPECT_TRUE(isNear(bounds.size(), {std::sqrt(8), std::sqrt(8), 0}, 0.001));
}

TEST_F(FbxMotion, ShapesHaveTheirWeightsAtRest) {
    addShapes("50", "100", {"4"});
    EXPECT_TRUE(isNear(boundsAt(imported(fbx.text())).size(), {4, 2, 0}));
}

TEST_F(FbxMotion, AChannelPassesThroughItsShapesInTurn) {
    const int channel = addShapes("0", "50,100", {"10", "2"});
    fbx.animate(fbx.addStack("Bulge"), channel, "DeformPercent", "DeformPercent", {{0, 0}, {1, 100}});
    const auto scene = imported(fbx.text());
    for (const auto& [time, right] : {std::pair(0.25, 6.0), {0.75, 7.0}, {1.0, 3.0}})
        EXPECT_NEAR(boundsAt(scene, time).max.x, right, 1e-4);
}

TEST_F(FbxMotion, BonesBendASkinFromWhereItWasBound) {
    const int geometry = fbx.addSquare(fbx.addModel("Wall", property("Lcl Translation", "0,0,5")));
    const int skin = fbx.connect(fbx.add("Deformer", "", "Skin"), geometry);
    const int cluster = fbx.connect(fbx.add("Deformer", "", "Cluster", "",
                                            array("Indexes", "1,2") + array("Weights", "1,1") +
                                                array("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,2,0,0,1")),
                                    skin);
    const int bone = fbx.connect(fbx.addModel("Bone", property("Lcl Translation", "-2,0,5")), cluster);
    fbx.animate(fbx.addStack("Bend"), bone, "Lcl Rotation", "Y", {{0, 0}, {1, -90}});
    const auto scene = imported(fbx.text());
    EXPECT_TRUE(isNear(boundsAt(scene).max, {1, 1, 5}));
    EXPECT_TRUE(isNear(boundsAt(scene, 1).min, {-2, -1, 5}));
    EXPECT_TRUE(isNear(boundsAt(scene, 1).max, {-1, 1, 8}));
}

TEST_F(FbxMotion, VisibilityIsNamedOnlyIfItChanges) {
    const int layer = fbx.addStack("Blink");
    fbx.animate(layer, addPart(), "Visibility", "Visibility", {{0, 1}, {1, 1}});
    EXPECT_THAT(imported(fbx.text())->warnings, testing::IsEmpty());
    fbx.animate(layer, addPart(), "Visibility", "Visibility", {{0, 1}, {1, 0}});
    EXPECT_THAT(imported(fbx.text())->warnings, testing::ElementsAre(HasSubstr("animated visibility")));
}

} // namespace oriel::test
