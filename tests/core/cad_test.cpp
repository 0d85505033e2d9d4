#include "core/base/text.h"
#include "tests/support/model_files.h"

#include <numbers>

namespace oriel::test {

class Cad : public ModelFiles {
protected:
    static std::string step(const std::string& entities) {
        return R"(ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));
ENDSEC;
DATA;
#1=APPLICATION_CONTEXT('');
#2=PRODUCT_CONTEXT('',#1,'mechanical');
#3=PRODUCT_DEFINITION_CONTEXT('part definition',#1,'design');
#4=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.));
#5=LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),#4);
#6=DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.);
#7=(CONVERSION_BASED_UNIT('INCH',#5)LENGTH_UNIT()NAMED_UNIT(#6));
#8=(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.));
#9=(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((#7,#8))REPRESENTATION_CONTEXT('',''));
#10=DIRECTION('',(0.,0.,1.));
#11=DIRECTION('',(1.,0.,0.));
#12=CARTESIAN_POINT('',(0.,0.,0.));
#13=AXIS2_PLACEMENT_3D('',#12,#10,#11);
#50=PRODUCT('pin','Pin \X2\00D8\X0\2','',(#2));
#51=PRODUCT_DEFINITION_FORMATION('','',#50);
#52=PRODUCT_DEFINITION('','',#51,#3);
#53=PRODUCT_DEFINITION_SHAPE('','',#52);
#54=SHAPE_DEFINITION_REPRESENTATION(#53,#55);
)" + entities + "ENDSEC;\nEND-ISO-10303-21;\n";
    }

    /// A blue cylinder of radius 1 and height 3, with a red top.
    static constexpr const char* pin = R"(#14=CARTESIAN_POINT('',(0.,0.,3.));
#15=AXIS2_PLACEMENT_3D('',#14,#10,#11);
#16=CARTESIAN_POINT('',(1.,0.,0.));
#17=CARTESIAN_POINT('',(1.,0.,3.));
#18=VERTEX_POINT('',#16);
#19=VERTEX_POINT('',#17);
#20=CIRCLE('',#13,1.);
#21=CIRCLE('',#15,1.);
#22=EDGE_CURVE('',#18,#18,#20,.T.);
#23=EDGE_CURVE('',#19,#19,#21,.T.);
#24=ORIENTED_EDGE('',*,*,#22,.T.);
#25=ORIENTED_EDGE('',*,*,#22,.F.);
#26=ORIENTED_EDGE('',*,*,#23,.T.);
#27=ORIENTED_EDGE('',*,*,#23,.F.);
#28=EDGE_LOOP('',(#24));
#29=EDGE_LOOP('',(#25));
#30=EDGE_LOOP('',(#26));
#31=EDGE_LOOP('',(#27));
#32=FACE_BOUND('',#28,.T.);
#33=FACE_BOUND('',#29,.T.);
#34=FACE_BOUND('',#30,.T.);
#35=FACE_BOUND('',#31,.T.);
#36=CYLINDRICAL_SURFACE('',#13,1.);
#37=PLANE('',#13);
#38=PLANE('',#15);
#39=ADVANCED_FACE('',(#32,#35),#36,.T.);
#40=ADVANCED_FACE('',(#33),#37,.F.);
#41=ADVANCED_FACE('',(#34),#38,.T.);
#42=CLOSED_SHELL('',(#39,#40,#41));
#43=MANIFOLD_SOLID_BREP('',#42);
#55=ADVANCED_BREP_SHAPE_REPRESENTATION('',(#13,#43),#9);
#60=COLOUR_RGB('',0.,0.4,1.);
#61=FILL_AREA_STYLE_COLOUR('',#60);
#62=FILL_AREA_STYLE('',(#61));
#63=SURFACE_STYLE_FILL_AREA(#62);
#64=SURFACE_SIDE_STYLE('',(#63));
#65=SURFACE_STYLE_USAGE(.BOTH.,#64);
#66=PRESENTATION_STYLE_ASSIGNMENT((#65));
#67=STYLED_ITEM('',(#66),#43);
#70=DRAUGHTING_PRE_DEFINED_COLOUR('red');
#71=FILL_AREA_STYLE_COLOUR('',#70);
#72=FILL_AREA_STYLE('',(#71));
#73=SURFACE_STYLE_FILL_AREA(#72);
#74=SURFACE_SIDE_STYLE('',(#73));
#75=SURFACE_STYLE_USAGE(.BOTH.,#74);
#76=PRESENTATION_STYLE_ASSIGNMENT((#75));
#77=OVER_RIDING_STYLED_ITEM('',(#76),#41,#67);
#78=MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(#67,#77),#9);
)";

    /// One pin stands at x = 10, and one hangs upside down at x = 20.
    static std::string rack() {
        const std::string use = R"(#@0=NEXT_ASSEMBLY_USAGE_OCCURRENCE('@','Pin:@','',#82,#52,$);
#@1=PRODUCT_DEFINITION_SHAPE('','',#@0);
#@2=ITEM_DEFINED_TRANSFORMATION('','',#13,#@5);
#@3=(REPRESENTATION_RELATIONSHIP('','',#55,#85)REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(#@2)
SHAPE_REPRESENTATION_RELATIONSHIP());
#@4=CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(#@3,#@1);
#@6=CARTESIAN_POINT('',(@.,0.,0.));
)";
        return R"(#80=PRODUCT('rack','Rack','',(#2));
#81=PRODUCT_DEFINITION_FORMATION('','',#80);
#82=PRODUCT_DEFINITION('','',#81,#3);
#83=PRODUCT_DEFINITION_SHAPE('','',#82);
#84=SHAPE_DEFINITION_REPRESENTATION(#83,#85);
#85=SHAPE_REPRESENTATION('',(#13,#105,#205),#9);
#86=DIRECTION('',(0.,0.,-1.));
#105=AXIS2_PLACEMENT_3D('',#106,#10,#11);
#205=AXIS2_PLACEMENT_3D('',#206,#86,#11);
)" + replaced(use, "@", "10") +
               replaced(use, "@", "20");
    }

    /// In metres: a green square of side 2, named Lid, and a line beside it.
    static std::string iges() {
        std::string text;
        const auto section = [&](char letter, const Texts& lines) {
            for (size_t index = 0; index < lines.size(); ++index)
                text += lines[index] + std::string(72 - lines[index].size(), ' ') + letter +
                        padded(std::to_string(index + 1), 7) + "\n";
        };
        const auto fields = [](const Texts& values) {
            std::string line;
            for (const std::string& value : values)
                line += padded(value, 8);
            return line;
        };
        const auto parameters = [](const std::string& values, const std::string& owner) {
            return values + padded(owner, 72 - values.size());
        };
        section('S', {"A lid"});
        section('G', {"1H,,1H;,1Ha,1Ha,1Ha,1Ha,32,38,6,308,15,1Ha,1.,6,1HM,1,1.,",
                      "15H20240101.000000,1.E-6,9.,1Ha,1Ha,11,0;"});
        section('D', {fields({"128", "1", "0", "0", "0", "0", "0", "0", "00000000"}),
                      fields({"128", "0", "3", "2", "0", "", "", "Lid", ""}),
                      fields({"110", "3", "0", "0", "0", "0", "0", "0", "00000000"}),
                      fields({"110", "0", "0", "1", "0", "", "", "", ""})});
        section('P', {parameters("128,1,1,1,1,0,0,1,0,0,0.,0.,1.,1.,0.,0.,1.,1.,1.,1.,1.,1.,", "1"),
                      parameters("0.,0.,0.,2.,0.,0.,0.,2.,0.,2.,2.,0.,0.,1.,0.,1.;", "1"),
                      parameters("110,5.,0.,0.,9.,0.,0.;", "3")});
        section('T', {"S      1G      2D      4P      3"});
        return text;
    }

    static std::string padded(const std::string& text, size_t width) {
        return std::string(width - text.size(), ' ') + text;
    }

    static Texts nodeNames(const Scene& scene) {
        Texts names;
        for (const Node& node : scene.nodes)
            names.push_back(node.name);
        return names;
    }
};

TEST_F(Cad, ASolidIsClosedFacesOutwardAndKeepsItsUnit) {
    const Scene scene = from("pin.STP", step(pin));
    EXPECT_EQ(scene.metresPerUnit, 0.0254);
    EXPECT_TRUE(scene.statesUnits);
    EXPECT_EQ(scene.upAxis, UpAxis::Z);
    EXPECT_THAT(scene.warnings, testing::IsEmpty());
    double volume = 0;
    for (const auto& mesh : scene.meshes) {
        const auto corner = [&](size_t index) {
            return mesh->origin + glm::dvec3(mesh->positions[mesh->indices[index]]);
        };
        for (size_t first = 0; first < mesh->indices.size(); first += 3) {
            volume += glm::dot(corner(first), glm::cross(corner(first + 1), corner(first + 2))) / 6;
            const glm::dvec3 normal = mesh->normals[mesh->indices[first]];
            const bool isCap = corner(first).z == corner(first + 1).z && corner(first).z == corner(first + 2).z;
            const glm::dvec3 outward =
                isCap ? glm::dvec3(0, 0, corner(first).z > 1 ? 1 : -1) : corner(first) * glm::dvec3(1, 1, 0);
            EXPECT_NEAR(glm::distance(normal, outward), 0, 1e-3);
        }
    }
    EXPECT_NEAR(volume, 3 * std::numbers::pi, 0.05);
}

TEST_F(Cad, AnAssemblyPlacesOnePartTwiceWithItsNameAndColours) {
    const Scene scene = from("rack.step", step(pin + rack()));
    EXPECT_THAT(nodeNames(scene), testing::ElementsAre("rack.step", "Rack", "Pin Ø2", "Pin Ø2"));
    EXPECT_EQ(scene.nodes.at(2).meshes, scene.nodes.at(3).meshes);
    EXPECT_EQ(scene.nodes.at(3).properties.at(0).value, "Pin:20");
    EXPECT_EQ(at(scene, 10.2, 0.1).colour, pureRed);
    EXPECT_EQ(at(scene, 20.2, 0.1).colour, glm::ivec3(0, 102, 255));
    EXPECT_NEAR(info("rack.step")["bounds"]["min"][2], -3, 1e-5);
}

TEST_F(Cad, PartsInOtherFilesAreReadOrNamed) {
    const std::string reference = R"(#55=SHAPE_REPRESENTATION('',(#13),#9);
#90=DOCUMENT_TYPE('');
#91=DOCUMENT_FILE('pin.stp','','',#90,'',$);
#92=DOCUMENT_REPRESENTATION_TYPE('digital',#91);
#93=IDENTIFICATION_ROLE('external document id and location',$);
#94=EXTERNAL_SOURCE(IDENTIFIER(''));
#95=APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT('pin.stp',#93,#94,(#91));
#96=APPLIED_DOCUMENT_REFERENCE(#91,'',(#52));
)";
    EXPECT_THAT(refusal("rack.stp", step(reference + rack())), HasSubstr("'pin.stp'"));
    write("pin.stp", step(pin));
    const Scene scene = from("rack.stp", step(reference + rack()));
    EXPECT_EQ(at(scene, 10.2, 0.1).colour, pureRed);
    EXPECT_THAT(scene.sideFiles, testing::ElementsAre(testing::EndsWith("/pin.stp")));
}

TEST_F(Cad, IgesBringsItsNameColourAndUnit) {
    const Scene scene = from("lid.igs", iges());
    EXPECT_EQ(scene.metresPerUnit, 1);
    EXPECT_THAT(nodeNames(scene), testing::Contains("Lid"));
    EXPECT_EQ(at(scene, 1.9, 1.8).colour, pureGreen);
    EXPECT_EQ(at(scene, 2.1, 1.8).colour, glm::ivec3(-1));
    EXPECT_EQ(scene.count(Primitive::Lines), 1);
    EXPECT_THAT(scene.warnings, testing::ElementsAre(HasSubstr("curves")));
}

TEST_F(Cad, AModelThatIsAllBlackIsShownGrey) {
    const Scene scene = from("a.stp", replaced(replaced(step(pin), "0.,0.4,1.", "0.,0.,0."), "'red'", "'black'"));
    EXPECT_EQ(at(scene, 0.2, 0.1).colour, plainGrey);
    EXPECT_THAT(scene.warnings, testing::ElementsAre(HasSubstr("black")));
}

TEST_F(Cad, WhatIsLostIsSaid) {
    EXPECT_THAT(from("a.stp", replaced(step(pin), "#38=PLANE('',#15)", "#38=PLANE('',#14)")).warnings,
                testing::Not(testing::IsEmpty()));
    for (const char* fault : {"#39=NO_SUCH_FACE(", "#39=ADVANCED_FACE(("})
        EXPECT_THAT(from("a.stp", replaced(step(pin), "#39=ADVANCED_FACE(", fault)).warnings,
                    testing::Contains(HasSubstr("may be missing")));
    EXPECT_THAT(from("a.stp", replaced(step(pin), "#62=FILL", "#62)FILL")).warnings,
                testing::Contains(HasSubstr("colours")));
    EXPECT_THAT(refusal("a.stp", step(pin).substr(0, 2000)), HasSubstr("cut off"));
    EXPECT_THAT(refusal("a.igs", iges().substr(0, 81 * 9)), HasSubstr("cut off"));
    EXPECT_THAT(refusal("a.igs", step(pin)), HasSubstr("not an IGES file"));
    EXPECT_THAT(refusal("a.stp", step("#55=TESSELLATED_SOLID('',(),$);\n")), HasSubstr("AP242 triangles"));
}

TEST_F(Cad, AShapeThatIsDefinedByItselfIsRefused) {
    const std::string edge = "#24=ORIENTED_EDGE('',*,*,#";
    for (const char* loop : {"24", "97,.T.);\n#97=ORIENTED_EDGE('',*,*,#24"})
        EXPECT_THAT(refusal("a.stp", replaced(step(pin), edge + "22", edge + loop)), HasSubstr("defined by itself"));
}

TEST_F(Cad, OpenCascadeIsLoadedOnlyForFilesThatNeedIt) {
    write("a.obj", sphereObj(1, 4));
    write("a.stp", step(pin));
    const std::string traced = "LD_DEBUG=files LD_DEBUG_OUTPUT=loaded oriel info ";
    EXPECT_EQ(shell(traced + "a.obj >facts && grep -q libassimp loaded.* && ! grep -q libTK loaded.*").status, 0);
    EXPECT_EQ(shell(traced + "a.stp >facts && grep -q libTK loaded.*").status, 0);
}

} // namespace oriel::test
