#include "tests/support/model_files.h"

namespace oriel::test {

using testing::ElementsAre;
using testing::IsEmpty;

class ThreeMfFiles : public ModelFiles {
protected:
    using Parts = std::map<std::string, std::string>;

    /// For each text of attributes a triangle from the origin to x = 1 and y = 1, above the one before.
    static std::string object(const std::string& attributes, const Texts& triangles = {""}) {
        std::string vertices;
        std::string faces;
        for (size_t z = 0; z < triangles.size(); ++z) {
            for (const char* at : {"x='0' y='0'", "x='1' y='0'", "x='0' y='1'"})
                vertices += std::string("<vertex ") + at + " z='" + std::to_string(z) + "'/>";
            faces += "<triangle v1='" + std::to_string(3 * z) + "' v2='" + std::to_string(3 * z + 1) + "' v3='" +
                     std::to_string(3 * z + 2) + "' " + triangles[z] + "/>";
        }
        return "<object " + attributes + "><mesh><vertices>" + vertices + "</vertices><triangles>" + faces +
               "</triangles></mesh></object>";
    }

    /// Builds object 1.
    static Scene model(const std::string& resources, Parts parts = {}) {
        parts["_rels/.rels"] = "<Relationships><Relationship Target='/3D/a.model' Type='x/3dmodel'/></Relationships>";
        parts["3D/a.model"] =
            "<model><resources>" + resources + "</resources><build><item objectid='1'/></build></model>";
        return from("a.3mf", zipped(parts));
    }

    /// Group 2 is a blue material, 3 has colours, and 4 and 5 are textures; 6 has the corners of the layers.
    static Scene layered(const std::string& attributes, const Texts& corners, const std::string& style = "",
                         const std::string& farU = "1") {
        const std::string uvs = "<m:tex2coord u='0' v='0'/><m:tex2coord u='" + farU +
                                "' v='0'/><m:tex2coord u='0' v='1'/></m:texture2dgroup>";
        std::string text = "<basematerials id='2'><base name='Resin' displaycolor='#0000FF'/></basematerials>"
                           "<m:colorgroup id='3'><m:color color='#00FF00'/><m:color color='#FF000040'/>"
                           "<m:color color='#FFFF00'/></m:colorgroup><m:texture2d id='8' path='/solid.png' " +
                           style + "/><m:texture2d id='9' path='/decal.png'/><m:texture2dgroup id='4' texid='8'>" +
                           uvs + "<m:texture2dgroup id='5' texid='9'>" + uvs + "<m:multiproperties id='6' " +
                           attributes + ">";
        for (size_t corner = 0; corner < 3; ++corner)
            text += "<m:multi pindices='" + corners[corner % corners.size()] + "'/>";
        return model(text + "</m:multiproperties>" + object("id='1'", {"pid='6' p1='0' p2='1' p3='2'"}),
                     {{"solid.png", png({{qRgb(255, 128, 255), qRgb(0, 255, 255)}})},
                      {"decal.png", png({{qRgba(9, 9, 9, 0), qRgb(255, 0, 0)}})}});
    }

    static std::string setting(const std::string& key, const std::string& value) {
        return "<metadata key='" + key + "' value='" + value + "'/>";
    }

    const Parts::value_type bambuFilaments = {"Metadata/project_settings.config",
                                              R"({"filament_colour": ["#FF0000", "#00FF00FF", "#0000FF"]})"};
};

TEST_F(ThreeMfFiles, MaterialsHaveNamesAndMix) {
    const std::string materials = "<basematerials id='2'><base name='Red' displaycolor='#FF000080'/>"
                                  "<base name='Green' displaycolor='#00FF0000'/></basematerials>"
                                  "<m:compositematerials id='3' matid='2' matindices='0 1'>"
                                  "<m:composite values='0.1 0.3'/></m:compositematerials>";
    const auto shown = [&](const std::string& property) {
        return at(model(materials + object("id='1' " + property)), 0.2, 0.2);
    };
    EXPECT_EQ(shown("pid='2' pindex='0'").material, "Red");
    EXPECT_NEAR(shown("pid='2' pindex='0'").opacity, 0.5, 0.01);
    EXPECT_EQ(shown("pid='2' pindex='1'").opacity, 1);
    EXPECT_EQ(shown("pid='3' pindex='0'").colour,
              glm::ivec3(137, 225, 0)); // A quarter and three quarters of the light.
    EXPECT_THAT(model(materials + object("id='1' pid='2' pindex='2'")).warnings,
                ElementsAre(HasSubstr("does not define")));
}

TEST_F(ThreeMfFiles, ColoursLieOverTheirMaterial) {
    EXPECT_EQ(at(layered("pids='2 3'", {"0"}), 0.2, 0.2).colour, pureGreen);
    EXPECT_EQ(at(layered("pids='2 3'", {"0 1"}), 0.2, 0.2).colour, glm::ivec3(137, 0, 224));
}

TEST_F(ThreeMfFiles, TexturesAreLayersToo) {
    const auto expectHalves = [](const Scene& scene, glm::ivec3 left, glm::ivec3 right) {
        EXPECT_EQ(at(scene, 0.1, 0.1).colour, left);
        EXPECT_EQ(at(scene, 0.8, 0.1).colour, right);
        EXPECT_THAT(scene.warnings, IsEmpty());
    };
    const Texts second = {"0 0", "0 1", "0 2"};
    expectHalves(layered("pids='2 4'", second), {255, 128, 255}, {0, 255, 255});
    expectHalves(layered("pids='2 5'", second), pureBlue, pureRed);
    expectHalves(layered("pids='3 5'", second), pureGreen, pureRed);
    expectHalves(layered("pids='3 4' blendmethods='multiply'", second), {0, 128, 0}, pureGreen);
    expectHalves(layered("pids='4 3' blendmethods='multiply'", {"0 2", "1 2", "2 2"}), {255, 128, 0}, pureGreen);
    expectHalves(layered("pids='2 4 5'", {"0 0 0", "0 1 1", "0 2 2"}), {255, 128, 255}, pureRed);
    expectHalves(layered("pids='2 4'", second, "tilestyleu='none'", "3"), {255, 128, 255}, pureBlue);
    EXPECT_THAT(layered("pids='4 5'", {"0 1", "1 2", "2 0"}).warnings, ElementsAre(HasSubstr("simplified")));
}

TEST_F(ThreeMfFiles, PrusaVolumesHaveExtrudersAndRoles) {
    const auto project = [](const std::string& type, const std::string& colours) {
        return model(
            object("id='1'", {"", ""}),
            {{"Metadata/Slic3r_PE_model.config",
              "<config><object id='1'>" + setting("extruder", "2") + "<volume firstid='0' lastid='0'>" +
                  setting("extruder", "0") + "</volume><volume firstid='1' lastid='1'>" + setting("name", "Top") +
                  setting("extruder", "3") + setting("volume_type", type) + "</volume></object></config>"},
             {"Metadata/Slic3r_PE.config",
              "; extruder_colour = " + colours + "\n; filament_colour = #FF0000;#00FF00;#FFFFFF\n"}});
    };
    const Scene solid = project("ModelPart", R"("";"";#0000FF)");
    EXPECT_EQ(at(solid, 0.2, 0.2).colour, pureBlue);
    EXPECT_EQ(at(solid, 0.2, 0.2).material, "Filament 3");
    EXPECT_EQ(solid.nodes.back().name, "Top");
    EXPECT_THAT(solid.warnings, IsEmpty());
    for (const char* type : {"ParameterModifier", "SupportBlocker", "SupportEnforcer", "NegativeVolume"}) {
        const Scene scene = project(type, "");
        EXPECT_EQ(at(scene, 0.2, 0.2).colour, pureGreen) << type;
        EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("hidden"))) << type;
    }
}

TEST_F(ThreeMfFiles, BambuPartsShareAMeshButNotTheirSettings) {
    std::string components;
    for (const char* x : {"0", "1", "2"})
        components +=
            std::string("<component p:path='/3D/b.model' objectid='1' transform='1 0 0 0 1 0 0 0 1 ") + x + " 0 0'/>";
    const Scene scene = model("<object id='1'><components>" + components + "</components></object>",
                              {bambuFilaments,
                               {"3D/b.model", "<model><resources>" + object("id='1'") + "</resources></model>"},
                               {"Metadata/model_settings.config",
                                "<config><object id='1'>" + setting("extruder", "2") +
                                    "<part id='1' subtype='normal_part'/><part id='1' subtype='modifier_part'/>"
                                    "<part id='1' subtype='normal_part'>" +
                                    setting("extruder", "3") + "</part></object></config>"}});
    EXPECT_EQ(at(scene, 0.2, 0.2).colour, pureGreen);
    EXPECT_EQ(at(scene, 1.2, 0.2).colour, glm::ivec3(-1));
    EXPECT_EQ(at(scene, 2.2, 0.2).colour, pureBlue);
}

TEST_F(ThreeMfFiles, PaintingCutsTriangles) {
    const auto painted = [&](const std::string& attribute) {
        return model(object("id='1'", {attribute}), {bambuFilaments});
    };
    EXPECT_EQ(at(painted("slic3rpe:mmu_segmentation='0C'"), 0.2, 0.2).colour, pureBlue);
    // Four pieces: at the corners filaments 2, 3 and none, and 2 in the middle.
    const Scene quarters = painted("paint_color='80C083'");
    EXPECT_EQ(at(quarters, 0.1, 0.1).colour, pureGreen);
    EXPECT_EQ(at(quarters, 0.8, 0.1).colour, pureBlue);
    EXPECT_EQ(at(quarters, 0.1, 0.8).colour, pureRed);
    EXPECT_EQ(at(quarters, 0.4, 0.4).colour, pureGreen);
    // Two pieces, from the second corner to the middle of the side on the y axis.
    const Scene halves = painted("paint_color='80C5'");
    EXPECT_EQ(at(halves, 0.1, 0.6).colour, pureGreen);
    EXPECT_EQ(at(halves, 0.1, 0.3).colour, pureBlue);
    EXPECT_THAT(painted("paint_color='83'").warnings, ElementsAre(HasSubstr("painting")));
}

TEST_F(ThreeMfFiles, BrokenSettingsLeaveTheModel) {
    const Scene scene = model(object("id='1'"), {{"Metadata/project_settings.config", "{"}});
    EXPECT_EQ(at(scene, 0.2, 0.2).colour, plainGrey);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("project_settings.config")));
}

TEST_F(ThreeMfFiles, APartThatClaimsMoreThanItHoldsIsRefused) {
    std::string bytes = zipped({{"_rels/.rels", "<Relationships/>"}});
    // Its unpacked size, in its own header and in the directory.
    for (const size_t size : {size_t(22), bytes.rfind("PK\x01\x02") + 24})
        bytes[size + 3] = '\x7f';
    EXPECT_THAT(refusal("a.3mf", bytes), HasSubstr("damaged"));
}

} // namespace oriel::test
