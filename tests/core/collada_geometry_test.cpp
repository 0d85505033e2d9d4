#include "core/base/error.h"
#include "core/base/text.h"
#include "core/import/geometry/holes.h"
#include "core/import/import.h"
#include "core/scene/stage/stage.h"
#include "tests/support/collada_text.h"
#include "tests/support/sandbox.h"

#include <random>

namespace oriel::test::dae {

class ColladaGeometry : public Sandbox {
protected:
    static std::shared_ptr<const Scene> from(const std::string& text) {
        write("a.dae", text);
        return importModel("a.dae");
    }

    static std::string refusalOf(const std::string& text) {
        try {
            from(text);
        } catch (const FileError& error) {
            return error.what();
        }
        return "none";
    }

    static std::string alone(const std::string& positions, const std::string& lists, const std::string& steps = "") {
        return document(geometry("g", positions, lists), "<node name='part'>" + steps + instance("g") + "</node>");
    }

    /// Positive for triangles that face +z.
    static double areaOf(const Scene& scene) {
        double area = 0;
        for (const auto& mesh : scene.meshes)
            for (size_t index = 0; index < mesh->primitiveCount(); ++index) {
                const auto at = [&](size_t corner) { return mesh->positions[mesh->vertex(index, corner)]; };
                area += glm::cross(at(1) - at(0), at(2) - at(0)).z / 2;
            }
        return area;
    }

    static glm::dvec3 placed(const std::string& point, const std::string& steps) {
        return Stage({from(alone(point, "", steps))}).bounds().min;
    }
};

TEST_F(ColladaGeometry, EveryKindOfPrimitive) {
    const std::string points = "0 0 0 2 0 0 2 1 0 0 1 0";
    for (const std::string lists :
         {"<triangles>CORNERS<p>0 1 2 <!-- more --> 0 2 3</p></triangles>",
          "<polygons>CORNERS<p>0 1 2 3</p></polygons>", "<polylist>CORNERS<vcount>4</vcount><p>0 1 2 3</p></polylist>",
          "<trifans>CORNERS<p>0 1 2 3</p></trifans>", "<tristrips>CORNERS<p>0 1 3 2</p></tristrips>"})
        EXPECT_EQ(areaOf(*from(alone(points, lists))), 2) << lists;
    EXPECT_EQ(from(alone(points, "<lines>CORNERS<p>0 1 2 3</p></lines>"))->count(Primitive::Lines), 2);
    EXPECT_EQ(from(alone(points, "<linestrips>CORNERS<p>0 1 2 3</p><p>0 2</p></linestrips>"))->count(Primitive::Lines),
              4);
    EXPECT_EQ(from(alone(points, "<triangles count='0'>CORNERS<p/></triangles>"))->count(Primitive::Points), 4);
}

TEST_F(ColladaGeometry, HolesStayOpenWhicheverWayTheyWind) {
    const auto scene = from(alone("0 0 0 9 0 0 9 4 0 0 4 0  1 1 0 2 1 0 2 3 0 1 3 0  5 1 0 8 1 0 8 3 0",
                                  "<polygons>CORNERS<ph><p>0 1 2 3</p><h>7 6 5 4</h><h>8 9 10</h></ph></polygons>"));
    EXPECT_EQ(areaOf(*scene), 36 - 2 - 3);
}

TEST_F(ColladaGeometry, ManyHolesLeaveTheRightAreaWithNoOverlap) {
    std::mt19937 random(3);
    for (int trial = 0; trial < 400; ++trial) {
        // A wall with a notch, and windows: in rows and columns, or shifted at random.
        std::vector<glm::vec3> corners = {{0, 0, 0},   {50, 0, 0},  {50, 50, 0}, {30, 50, 0},
                                          {25, 41, 0}, {20, 50, 0}, {0, 50, 0}};
        std::vector<size_t> sizes = {corners.size()};
        double expected = 2500 - 45;
        for (int cell = 0; cell < 20; ++cell) {
            if (random() % 3 == 0)
                continue;
            const auto step = [&] { return trial % 2 == 0 ? 3 : 1 + random() % 4; };
            const glm::ivec2 place(cell % 5, cell / 5);
            const glm::vec2 low = 10.0F * glm::vec2(place) + glm::vec2(step(), step());
            const glm::vec2 high = low + glm::vec2(step(), step());
            corners.insert(corners.end(), {{low, 0}, {high.x, low.y, 0}, {high, 0}, {low.x, high.y, 0}});
            sizes.push_back(4);
            expected -= (high - low).x * (high - low).y;
        }
        if (trial % 4 >= 2) // Rounding then leaves the rows almost straight.
            for (glm::vec3& corner : corners)
                corner = glm::angleAxis(float(trial), glm::normalize(glm::vec3(trial % 8 > 3, 0, 1))) * corner;
        std::vector<uint32_t> triangles;
        triangulateWithHoles(corners, sizes, triangles);
        double area = 0;
        for (size_t first = 0; first < triangles.size(); first += 3) {
            const glm::vec3 start = corners[triangles[first]];
            area +=
                glm::length(glm::cross(corners[triangles[first + 1]] - start, corners[triangles[first + 2]] - start)) /
                2;
        }
        EXPECT_NEAR(area, expected, 0.01) << trial;
    }
}

TEST_F(ColladaGeometry, SurveyCoordinatesAreExact) {
    const std::string triangle = "<triangles>CORNERS<p>0 1 2</p></triangles>";
    const std::string small = "0 0 0 0.1 0 0 0.1 0.06 0";
    for (const std::string& text :
         {alone("512345.61 5412345.62 310 512345.71 5412345.62 310 512345.71 5412345.68 310", triangle),
          alone(small, triangle, "<translate>512345.61 5412345.62 310</translate>"),
          alone(small, triangle, "<matrix>1 0 0 512345.61 0 1 0 5412345.62 0 0 1 310 0 0 0 1</matrix>")}) {
        const Box bounds = Stage({from(text)}).exactBounds();
        EXPECT_LT(glm::distance(bounds.min, {512345.61, 5412345.62, 310}), 1e-6);
        EXPECT_LT(glm::distance(bounds.size(), {0.1, 0.06, 0}), 1e-6);
    }
}

TEST_F(ColladaGeometry, EveryKindOfTransform) {
    for (const auto& [steps, expected] : std::vector<std::pair<std::string, glm::dvec3>>{
             {"<translate>10 0 0</translate><rotate>0 0 2 90</rotate><scale>2 1 1</scale>", {8, 2, 3}},
             {"<rotate>0 0 0 0</rotate>", {1, 2, 3}},
             {"<skew>45 0 1 0 1 0 0</skew>", {3, 2, 3}},
             {"<lookat>5 0 0 0 0 0 0 1 0</lookat>", {8, 2, -1}}})
        EXPECT_LT(glm::distance(placed("1 2 3", steps), expected), 1e-9) << steps;
}

TEST_F(ColladaGeometry, TextInAnyEncodingAndWithDecimalCommas) {
    EXPECT_EQ(placed("0,5 -1,250 +2", "<translate>1,000000 0 0</translate>"), glm::dvec3(1.5, -1.25, 2));
    const std::string text = replaced(alone("0 0 0", ""), "part", "€uro");
    for (const std::string encoding : {"UTF-16", "UTF-16BE", "windows-1252"}) {
        write("plain.txt", "<?xml version='1.0' encoding='" + encoding + "'?>" + text);
        succeed("iconv -f UTF-8 -t " + encoding + " plain.txt > b.dae");
        EXPECT_EQ(importModel("b.dae")->nodes.at(1).name, "€uro") << encoding;
    }
}

TEST_F(ColladaGeometry, InstancesShareMeshesAndKeepTheirNames) {
    const auto scene = from(document(square("g") + "<library_nodes><node id='chair' name='Chair'>" + instance("g") +
                                         "</node></library_nodes>",
                                     "<node><instance_node url='#chair'/><node name='Own'/></node>"
                                     "<node id='b'><translate>5 0 0</translate><instance_node url='#chair'/></node>"));
    Texts names;
    std::ranges::transform(scene->nodes, std::back_inserter(names), &Node::name);
    EXPECT_EQ(names, (Texts{"a.dae", "$ColladaAutoName$_0", "Own", "Chair", "$ColladaAutoName$_1", "Chair"}));
    EXPECT_EQ(scene->meshes.size(), 1);
    EXPECT_EQ(Stage({scene}).bounds().max.x, 6);
}

TEST_F(ColladaGeometry, HiddenNodesAndCustomProperties) {
    const auto extra = [](const std::string& settings) {
        return "<extra><technique profile='FCOLLADA'>" + settings + "</technique></extra>";
    };
    const auto scene = from(document(
        square("g"),
        "<node>" + instance("g") +
            extra("<visibility>1.000000</visibility><user_properties>Fire = 30&#13;&#10;Steel</user_properties>") +
            "</node><node><node><translate>9 0 0</translate>" + instance("g") + "</node>" +
            extra("<visibility>0,000000</visibility>") + "</node>"));
    EXPECT_EQ(Stage({scene}).bounds().max.x, 1);
    ASSERT_EQ(scene->nodes[1].properties.size(), 2);
    EXPECT_EQ(scene->nodes[1].properties[0].name, "Fire");
    EXPECT_EQ(scene->nodes[1].properties[0].value, "30");
}

TEST_F(ColladaGeometry, CamerasAndLightsFollowTheirOwnNodes) {
    const auto scene = from(document(
        square("g") +
            "<library_cameras><camera id='c'><optics><technique_common><orthographic><xmag>6</xmag><ymag>2</ymag>"
            "</orthographic></technique_common></optics></camera></library_cameras><library_lights><light id='l'>"
            "<technique_common><spot><color>1 0.5 0</color><falloff_angle>60</falloff_angle></spot></technique_common>"
            "</light></library_lights>",
        "<node name='Same'>" + instance("g") +
            "</node><node name='Same'><instance_camera url='#c'/><instance_light url='#l'/></node>"));
    EXPECT_EQ(scene->cameras.at(0).node, 2);
    EXPECT_EQ(scene->cameras[0].halfHeight, 2);
    EXPECT_EQ(scene->cameras[0].aspect, 3);
    EXPECT_EQ(scene->lights.at(0).node, 2);
    EXPECT_EQ(scene->lights[0].intensity, glm::vec3(1, 0.5, 0));
    EXPECT_FLOAT_EQ(scene->lights[0].outerAngle, glm::radians(30.0F));
}

TEST_F(ColladaGeometry, WhatIsLeftOutIsNamedOnce) {
    const auto scene =
        from(document(square("g") + "<library_geometries><geometry id='s'><spline/></geometry></library_geometries>",
                      "<node>" + instance("g") + instance("s") + "<instance_node url='tree.dae#oak'/></node>"));
    EXPECT_THAT(scene->warnings, testing::ElementsAre(testing::AllOf(HasSubstr("splines"), HasSubstr("'tree.dae'"))));
}

TEST_F(ColladaGeometry, BadInputIsRefusedWithItsCause) {
    const std::string points = "0 0 0 1 0 0 0 1 0";
    EXPECT_THAT(refusalOf(alone(points, "<triangles>CORNERS<p>0 1 3</p></triangles>")), HasSubstr("entry 3"));
    EXPECT_THAT(refusalOf(alone(points, "<polylist>CORNERS<vcount>9</vcount><p>0 1 2</p></polylist>")),
                HasSubstr("vcount"));
    EXPECT_THAT(refusalOf(alone("0 zero 0", "")), HasSubstr("'zero'"));
    EXPECT_THAT(refusalOf(alone(points, "").substr(0, 150)), HasSubstr("cut off"));
    EXPECT_THAT(refusalOf(document("", "<node id='n'><instance_node url='#n'/></node>")), HasSubstr("itself"));
    std::string doublings = "<node id='n40'/>";
    for (int level = 0; level < 40; ++level)
        doublings +=
            "<node id='n" + std::to_string(level) + "'>" +
            replaced("<instance_node url='#N'/><instance_node url='#N'/>", "N", "n" + std::to_string(level + 1)) +
            "</node>";
    EXPECT_THAT(refusalOf(document("", doublings)), HasSubstr("the limit is 2000000"));
}

} // namespace oriel::test::dae
