#include "tests/support/fbx_text.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::test {

class FbxScenes : public FbxSandbox {
protected:
    static constexpr auto property = FbxText::property;
    static constexpr auto array = FbxText::array;
    static constexpr auto element = FbxText::element;

    static glm::dmat4 move(double x, double y, double z) { return glm::translate(glm::dmat4(1), {x, y, z}); }
    static glm::dmat4 stretch(double x, double y, double z) { return glm::scale(glm::dmat4(1), {x, y, z}); }
    static glm::dmat4 turn(int axis, double degrees) {
        return glm::rotate(glm::dmat4(1), glm::radians(degrees), glm::dmat3(1)[axis]);
    }

    static void expectSquareAt(const std::shared_ptr<const Scene>& scene, const glm::dmat4& matrix) {
        Box expected;
        for (const glm::dvec3 corner : {glm::dvec3(-1, -1, 0), {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}})
            expected.add(transformed(matrix, corner));
        EXPECT_TRUE(isNear(boundsAt(scene).min, expected.min, 1e-4));
        EXPECT_TRUE(isNear(boundsAt(scene).max, expected.max, 1e-4));
    }

    Texts shownParts(const Staging& staging = {}) const {
        const Stage stage({imported(fbx.text())}, staging);
        Texts names;
        for (const Instance& instance : stage.instances())
            names.push_back(instance.scene->nodes[instance.node.node].name);
        return names;
    }

    int addPart(const std::string& name, const std::string& properties = "", int parent = 0) {
        const int model = fbx.addModel(name, properties, parent);
        fbx.addSquare(model);
        return model;
    }

    /// Two quadrilaterals that meet at a right angle along the y axis, at z = 1.
    void addRidge(const std::string& contents) {
        fbx.connect(fbx.add("Geometry", "Ridge", "Mesh", "",
                            array("Vertices", "-1,0,0,0,0,1,0,1,1,-1,1,0,1,0,0,1,1,0") +
                                array("PolygonVertexIndex", "0,1,2,-4,1,4,5,-3") + contents),
                    fbx.addModel("Roof"));
    }
};

TEST_F(FbxScenes, TheWholeChainOfTransforms) {
    addPart("Part", property("Lcl Translation", "1,2,3") + property("RotationOffset", "0.5,0,0") +
                        property("RotationPivot", "0,1,2") + property("PreRotation", "10,20,30") +
                        property("Lcl Rotation", "40,50,60") + property("RotationOrder", "4") +
                        property("PostRotation", "0,15,25") + property("RotationActive", "1") +
                        property("ScalingOffset", "0,0,4") + property("ScalingPivot", "3,1,0") +
                        property("Lcl Scaling", "2,3,4") + property("GeometricTranslation", "7,0,0") +
                        property("GeometricRotation", "35,0,0") + property("GeometricScaling", "1,5,1"));
    expectSquareAt(imported(fbx.text()), move(1, 2, 3) * move(0.5, 0, 0) * move(0, 1, 2) * turn(2, 30) * turn(1, 20) *
                                             turn(0, 10) * turn(1, 50) * turn(0, 40) * turn(2, 60) *
                                             glm::inverse(turn(2, 25) * turn(1, 15)) * move(0, -1, -2) * move(0, 0, 4) *
                                             move(3, 1, 0) * stretch(2, 3, 4) * move(-3, -1, 0) * move(7, 0, 0) *
                                             turn(0, 35) * stretch(1, 5, 1));
}

TEST_F(FbxScenes, EachWayToInheritScale) {
    const std::array expected = {turn(2, 30) * stretch(2, 3, 1), stretch(2, 3, 1) * turn(2, 30), turn(2, 30)};
    for (size_t type = 0; type < expected.size(); ++type) {
        fbx = {};
        // The template gives the type, and a geometric transform is not passed on.
        fbx.definitions = "ObjectType: \"Model\" { PropertyTemplate: \"FbxNode\" { Properties70: {\n" +
                          property("InheritType", std::to_string(type)) + "} } }\n";
        addPart("Child", property("Lcl Translation", "1,1,0") + property("Lcl Rotation", "0,0,30"),
                fbx.addModel("Parent", property("Lcl Scaling", "2,3,1") + property("GeometricTranslation", "9,9,9")));
        expectSquareAt(imported(fbx.text()), move(2, 3, 0) * expected[type]);
    }
}

TEST_F(FbxScenes, SurveyOffsetsInTransforms) {
    for (const char* holder : {"Lcl Translation", "GeometricTranslation"}) {
        fbx = {};
        addPart("Plot", property(holder, "512345.61,5412345.62,310"));
        expectSquareAt(imported(fbx.text()), move(512345.61, 5412345.62, 310));
    }
}

TEST_F(FbxScenes, HiddenModelsHideTheirChildrenUnlessThoseDecline) {
    addPart("Wall");
    addPart("Handle", "", addPart("Collider", property("Visibility", "0")));
    const int rig = addPart("Rig", property("Visibility", "0"));
    addPart("Bone", "", rig);
    addPart("Lamp", property("Visibility Inheritance", "0"), rig);
    fbx.connect(addPart("Guide"), fbx.add("CollectionExclusive", "Guides", "DisplayLayer", property("Show", "0")));
    EXPECT_THAT(shownParts(), testing::ElementsAre("Wall", "Lamp"));
    Staging staging;
    staging.revealed = {"Collider"};
    EXPECT_THAT(shownParts(staging), testing::ElementsAre("Wall", "Collider", "Handle", "Lamp"));
}

TEST_F(FbxScenes, OnlyTheFinestLevelOfDetailShows) {
    const int group = fbx.addModel("Tree");
    fbx.connect(fbx.add("NodeAttribute", "", "LodGroup"), group);
    addPart("Fine", property("Visibility", "0"), group);
    addPart("Leaves", "", addPart("Coarse", "", group));
    EXPECT_THAT(shownParts(), testing::ElementsAre("Fine"));
}

TEST_F(FbxScenes, InstancesShareTheirMeshes) {
    fbx.connect(fbx.addSquare(fbx.addModel("One")), fbx.addModel("Two", property("Lcl Translation", "4,0,0")));
    const auto scene = imported(fbx.text());
    EXPECT_EQ(scene->meshes.size(), 1);
    EXPECT_TRUE(isNear(boundsAt(scene).size(), {6, 2, 0}));
}

TEST_F(FbxScenes, UserPropertiesAreKept) {
    addPart("Door", R"(P: "Fire rating", "KString", "", "U", "&quot;EI 30&quot;"
        P: "Width", "Number", "", "A+U",0.9,0,10
        P: "Swing", "Enum", "", "A+U",1, "left~right"
        P: "MaxHandle", "int", "Integer", "UH",2
        P: "UDP3DSMAX", "KString", "", "U", "Cost = 12&cr;&lf;Storey = 2&cr;&lf;"
        )");
    const auto scene = imported(fbx.text());
    Texts lines;
    for (const Property& each : scene->nodes.at(1).properties)
        lines.push_back(each.name + "=" + each.value);
    EXPECT_THAT(lines,
                testing::ElementsAre("Fire rating=\"EI 30\"", "Width=0.9", "Swing=right", "Cost=12", "Storey=2"));
}

TEST_F(FbxScenes, EveryMappingOfLayerElements) {
    const std::string palette = array("Colors", "1,0,0,1,0,0,1,1");
    const std::string red = "1,0,0,1,";
    const std::string blue = "0,0,1,1";
    for (const std::string& colours :
         {element("Color", "ByPolygon", palette),
          element("Color", "ByPolygon", array("Colors", blue + "," + red + blue) + array("ColorIndex", "1,2")),
          element("Color", "ByVertice", palette + array("ColorIndex", "0,0,0,0,1,1")),
          element("Color", "ByVertice", array("Colors", red + red + red + red + blue + "," + blue)),
          element("Color", "ByPolygonVertex", palette + array("ColorIndex", "0,0,0,0,1,1,1,1"))}) {
        fbx = {};
        addRidge(colours + element("Normal", "AllSame", array("Normals", "0,1,0")));
        const auto scene = imported(fbx.text());
        const Mesh& mesh = *scene->meshes.at(0);
        ASSERT_EQ(mesh.colours.size(), mesh.positions.size());
        for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            EXPECT_EQ(mesh.normals[vertex], glm::vec3(0, 1, 0));
            if (const float x = mesh.positions[vertex].x; x != 0) {
                EXPECT_EQ(mesh.colours[vertex], x < 0 ? glm::u8vec4(255, 0, 0, 255) : glm::u8vec4(0, 0, 255, 255));
            }
        }
    }
}

TEST_F(FbxScenes, SmoothingGroupsAndSoftEdgesStandInForNormals) {
    const auto edges = [](const std::string& soft) {
        return array("Edges", "0,1,2,3,4,5,6") + element("Smoothing", "ByEdge", array("Smoothing", soft));
    };
    const auto groups = [](const std::string& bits) {
        return element("Smoothing", "ByPolygon", array("Smoothing", bits));
    };
    for (const auto& [smoothing, isSmooth] : {std::pair(groups("3,6"), true),
                                              {groups("1,2"), false},
                                              {edges("0,1,0,0,0,0,0"), true},
                                              {edges("1,0,1,1,1,1,1"), false}}) {
        fbx = {};
        addRidge(smoothing);
        const auto scene = imported(fbx.text());
        const Mesh& mesh = *scene->meshes.at(0);
        for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
            EXPECT_NEAR(mesh.normals[vertex].z, isSmooth && mesh.positions[vertex].x == 0 ? 1 : std::sqrt(0.5), 1e-5);
    }
}

TEST_F(FbxScenes, AMirroringGeometricTransformKeepsFacesWithTheirNormals) {
    fbx.addSquare(fbx.addModel("Wall", property("GeometricScaling", "-1,1,1")),
                  element("Normal", "AllSame", array("Normals", "0,0,1")));
    const auto scene = imported(fbx.text());
    const Mesh& mesh = *scene->meshes.at(0);
    const auto corner = [&](size_t index) { return mesh.positions[mesh.vertex(0, index)]; };
    EXPECT_EQ(mesh.normals[0], glm::vec3(0, 0, 1));
    EXPECT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z, 0);
}

TEST_F(FbxScenes, LinesComeInRuns) {
    fbx.connect(fbx.add("Geometry", "Path", "Line", "",
                        array("Points", "0,0,0,1,0,0,1,1,0,5,5,5,6,6,6") + array("PointsIndex", "0,1,-3,3,-5")),
                fbx.addModel("Path"));
    EXPECT_EQ(imported(fbx.text())->count(Primitive::Lines), 3);
}

TEST_F(FbxScenes, CamerasOfOneNameKeepTheirOwnLensesAndPlaces) {
    addPart("Wall");
    fbx.creator = "FBX SDK/FBX Plugins version 2020.2";
    const std::string picture = property("AspectWidth", "200") + property("AspectHeight", "100");
    const Texts lenses = {property("ApertureMode", "1") + property("FieldOfView", "90"),
                          property("ApertureMode", "3") + property("GateFit", "2") + property("FilmWidth", "2") +
                              property("FocalLength", "25.4"),
                          property("CameraProjectionType", "1") + property("OrthoZoom", "2") +
                              property("GateFit", "2")};
    int model = 0;
    for (size_t index = 0; index < lenses.size(); ++index) {
        model = fbx.addModel("Eye", property("Lcl Translation", "0,0," + std::to_string(index)));
        fbx.connect(fbx.add("NodeAttribute", "", "Camera", picture + lenses[index]), model);
    }
    fbx.connect(fbx.addModel("Target"), model, "LookAtProperty");
    const Stage stage({imported(fbx.text())});
    const std::vector<PlacedCamera>& cameras = stage.cameras();
    ASSERT_EQ(cameras.size(), 3);
    for (size_t index = 0; index < 2; ++index) {
        EXPECT_NEAR(cameras[index].stored.verticalAngle, 2 * glm::degrees(std::atan(0.5)), 1e-9);
        EXPECT_TRUE(isNear(cameras[index].worldFromCamera[3], {0, 0, index}));
        EXPECT_TRUE(isNear(-cameras[index].worldFromCamera[2], {1, 0, 0}));
    }
    EXPECT_EQ(cameras[2].stored.verticalAngle, 0);
    EXPECT_EQ(cameras[2].stored.halfHeight, 15);
    EXPECT_TRUE(isNear(-cameras[2].worldFromCamera[2], {0, 0, -1}));
}

TEST_F(FbxScenes, LightsShineDownTheirOwnY) {
    addPart("Wall");
    fbx.connect(fbx.add("NodeAttribute", "", "Light",
                        property("LightType", "2") + property("Color", "1,0.5,0") + property("Intensity", "200") +
                            property("OuterAngle", "60")),
                fbx.addModel("Spot"));
    const Stage stage({imported(fbx.text())});
    const PlacedLight& light = stage.lights().at(0);
    EXPECT_EQ(light.stored.kind, LightKind::Spot);
    EXPECT_EQ(light.stored.intensity, glm::vec3(2, 1, 0));
    EXPECT_NEAR(glm::degrees(light.stored.outerAngle), 30, 1e-4);
    EXPECT_TRUE(isNear(-light.worldFromLight[2], {0, -1, 0}));
}

} // namespace oriel::test
