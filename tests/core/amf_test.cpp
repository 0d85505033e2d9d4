#include "tests/support/model_files.h"

#include <QByteArray>

namespace oriel::test {

using testing::ElementsAre;
using testing::IsEmpty;

class AmfFiles : public ModelFiles {
protected:
    /// What each element holds besides its geometry.
    struct Extras {
        std::string file = {};
        std::string object = {};
        std::string volume = {};
        std::string vertex = {};
        std::string triangle = {};
    };

    /// A triangle from the origin to x = 1 and y = 1.
    static std::string amf(const Extras& in, const std::string& attributes = "") {
        std::string text =
            "<?xml version='1.0'?>\n<amf " + attributes + "><object id='1'>" + in.object + "<mesh><vertices>";
        for (const char* at : {"<x>0</x><y>0</y>", "<x> 1 </x><y>0</y>", "<x>0</x><y>1e0</y>"})
            text += std::string("<vertex><coordinates>") + at + "<z>0</z></coordinates>" + in.vertex + "</vertex>";
        return text + "</vertices><volume materialid='5'>" + in.volume + "<triangle>" + in.triangle +
               "<v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh></object>" + in.file + "</amf>";
    }

    static std::string colour(const std::string& red, const std::string& more = "") {
        return "<color><r>" + red + "</r><g>1</g><b>0</b>" + more + "</color>";
    }
};

TEST_F(AmfFiles, TheNearestColourCounts) {
    Extras extras;
    const auto shown = [&] { return at(from("a.amf", amf(extras)), 0.2, 0.2); };
    EXPECT_EQ(shown().colour, plainGrey);
    extras.file = "<material id='5'><metadata type='Name'>Resin</metadata>" + colour("0") + "</material>";
    EXPECT_EQ(shown().colour, pureGreen);
    EXPECT_EQ(shown().material, "Resin");
    int red = 0;
    for (std::string* level : {&extras.object, &extras.volume, &extras.vertex, &extras.triangle}) {
        red += 51;
        *level = colour(std::to_string(red / 255.0), "<a>1</a>");
        EXPECT_EQ(shown().colour, glm::ivec3(red, 255, 0));
    }
}

TEST_F(AmfFiles, CompositesMixTheirColours) {
    const Scene scene =
        from("a.amf", amf({"<material id='5'><composite materialid='6'>1</composite><composite "
                           "materialid='7'>3</composite></material><material id='6'>" +
                           colour("1") + "</material><material id='7'>" + colour("0") + "</material>"}));
    EXPECT_EQ(at(scene, 0.2, 0.2).colour, glm::ivec3(137, 255, 0)); // A quarter of the light.
}

TEST_F(AmfFiles, UnitsAndArchives) {
    for (const auto& [unit, metres] : {std::pair("", 0.001),
                                       {"unit='inch'", 0.0254},
                                       {"unit='feet'", 0.3048},
                                       {"unit='Meter'", 1.0},
                                       {"unit='micron'", 1e-6}}) {
        const Scene scene = from("a.amf", zipped({{"renamed.amf", amf({}, unit)}, {"notes.txt", "x"}}));
        EXPECT_EQ(scene.metresPerUnit, metres);
        EXPECT_TRUE(scene.statesUnits);
        EXPECT_EQ(scene.upAxis, UpAxis::Z);
        EXPECT_EQ(scene.count(Primitive::Triangles), 1);
    }
}

TEST_F(AmfFiles, ConstellationsPlaceTheirInstances) {
    const Scene scene =
        from("a.amf", amf({"<constellation id='3'><instance objectid='2'><deltay>10</deltay></instance>"
                           "</constellation><constellation id='2'><instance objectid='1'><deltax>5"
                           "</deltax></instance><instance objectid='1'><rx>180</rx><rz>90</rz><deltax>-5"
                           "</deltax></instance></constellation>"}));
    EXPECT_EQ(scene.count(Primitive::Triangles), 2);
    EXPECT_EQ(at(scene, 5.2, 10.2).colour, plainGrey);
    EXPECT_EQ(at(scene, -4.8, 10.2).colour, plainGrey); // About x and then z, which exchanges x and y.

    const Scene sliced = from("a.amf", amf({"<metadata type='slic3rpe_config'>; extruder_colour = #FF0000;#00FF00\n"
                                            "</metadata><constellation id='1'><instance objectid='1'><rz>3.14159</rz>"
                                            "<scalex>2</scalex></instance></constellation>",
                                            "<metadata type='slic3r.extruder'>2</metadata>"}));
    EXPECT_EQ(at(sliced, -1.7, -0.1).colour, pureGreen);
}

TEST_F(AmfFiles, TexturesGiveOneChannelEach) {
    const auto texture = [](const std::string& id, const char* texels) {
        return "<texture id='" + id + "' width='1' height='2' depth='1' type='grayscale'>\n" +
               QByteArray(texels, 2).toBase64().toStdString() + "\n</texture>";
    };
    const Scene scene = from("a.amf", amf({.file = texture("7", "\xFF\x10") + texture("8", "\x20\x80"),
                                           .triangle = "<texmap rtexid='7' gtexid='8' btexid='8'><utex1>0</utex1>"
                                                       "<utex2>1</utex2><utex3>0</utex3><vtex1>0</vtex1>"
                                                       "<vtex2>0</vtex2><vtex3>1</vtex3></texmap>"}));
    EXPECT_EQ(at(scene, 0.1, 0.8).colour, glm::ivec3(255, 32, 32));
    EXPECT_EQ(at(scene, 0.1, 0.2).colour, glm::ivec3(16, 128, 128));
    EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST_F(AmfFiles, WhatIsLeftOutIsNamed) {
    const auto warnings = [](const Extras& extras) { return from("a.amf", amf(extras)).warnings; };
    EXPECT_THAT(warnings({.volume = colour("x/10")}), ElementsAre(HasSubstr("formulas")));
    EXPECT_THAT(warnings({.volume = colour("0", "<a>0.5</a>")}), ElementsAre(HasSubstr("opaque")));
    EXPECT_THAT(warnings({.vertex = "<normal><nx>0</nx><ny>0</ny><nz>1</nz></normal>"}),
                ElementsAre(HasSubstr("curved")));
    EXPECT_THAT(warnings({.triangle = "<texmap rtexid='9'/>"}), ElementsAre(HasSubstr("no texture '9'")));
    EXPECT_THAT(warnings({.volume = "<metadata type='slic3r.modifier'>1</metadata>"}),
                testing::Contains(HasSubstr("modifier")));
}

TEST_F(AmfFiles, FaultsAreNamed) {
    EXPECT_THAT(refusal("a.amf", amf({.triangle = "<v1>3</v1>"})), HasSubstr("vertex 3"));
    EXPECT_THAT(refusal("a.amf", amf({}, "unit='cubit'")), HasSubstr("'cubit'"));
    EXPECT_THAT(refusal("a.amf", amf({}).substr(0, 100)), HasSubstr("cut off"));
    EXPECT_THAT(refusal("a.amf", amf({"<constellation id='2'><instance objectid='2'/></constellation>"})),
                HasSubstr("contains itself"));
}

} // namespace oriel::test
