#include "tests/support/ifc_text.h"

#include <cmath>

namespace oriel::test {

class IfcShapes : public IfcFiles {
protected:
    /// Expects a closed surface that faces outwards, and gives its box.
    static Box expectSolid(const std::string& item, double volume, double tolerance = 1e-6,
                           const std::string& more = "") {
        SCOPED_TRACE(item.substr(0, 90));
        const Scene scene = from("a.ifc", ifc(product(10, "IFCWALL", "Wall", body(item)) + more));
        const Measures measures = measured(scene);
        EXPECT_THAT(scene.warnings, testing::IsEmpty());
        EXPECT_NEAR(measures.volume, volume, volume * tolerance);
        EXPECT_EQ(measures.looseEdges, 0);
        return measures.box;
    }
    static std::string prism(const std::string& profile) {
        return "[IFCEXTRUDEDAREASOLID([" + profile + "],#3," + way("0,0,1") + ",1.)]";
    }
    static std::string boolean(const std::string& operation, const std::string& first, const std::string& second) {
        return "[IFCBOOLEANRESULT(." + operation + ".," + first + "," + second + ")]";
    }
    /// Of radius 1, from and to (1, 0, z).
    static std::string rim(const std::string& z) {
        const std::string vertex = "[IFCVERTEXPOINT(" + point("1,0," + z) + ")]";
        return "IFCEDGECURVE(" + vertex + "," + vertex + ",[IFCCIRCLE(" + axes("0,0," + z) + ",1.)],.T.);";
    }
    /// Edges by their numbers, which are negative for those that run backwards.
    static std::string face(const std::vector<std::vector<int>>& loops, const std::string& surface) {
        std::string bounds;
        for (const std::vector<int>& loop : loops) {
            std::string edges;
            for (const int edge : loop)
                edges += ",[IFCORIENTEDEDGE(*,*,#" + std::to_string(std::abs(edge)) + (edge > 0 ? ",.T.)]" : ",.F.)]");
            bounds += ",[IFCFACEBOUND([IFCEDGELOOP((" + edges.substr(1) + "))],.T.)]";
        }
        return "[IFCADVANCEDFACE((" + bounds.substr(1) + "),[" + surface + "],.T.)]";
    }
    static std::string brep(const std::string& faces) { return "[IFCADVANCEDBREP([IFCCLOSEDSHELL((" + faces + "))])]"; }
};

TEST_F(IfcShapes, FacesThatAreWoundAnyWayMakeASolid) {
    for (unsigned turned = 0; turned < 64; turned += 7) {
        std::string faces;
        for (unsigned side = 0; side < 6; ++side) {
            Texts corners;
            for (const auto& [u, v] : {std::pair("0", "0"), {"2", "0"}, {"2", "2"}, {"0", "2"}}) {
                Texts coordinates = {side < 3 ? "0" : "2", u, v};
                std::rotate(coordinates.begin(), coordinates.begin() + side % 3, coordinates.end());
                corners.push_back(point(joined(coordinates, ",")));
            }
            faces += ",[IFCFACE(([IFCFACEOUTERBOUND([IFCPOLYLOOP((" + joined(corners, ",") + "))]," +
                     ((turned >> side & 1) != 0 ? ".F." : ".T.") + ")]))]";
        }
        expectSolid("[IFCFACEBASEDSURFACEMODEL(([IFCCONNECTEDFACESET((" + faces.substr(1) + "))]))]", 8);
    }
}

TEST_F(IfcShapes, ProfilesHaveTheirAreas) {
    const double fillet = 0.01 * (1 - M_PI / 4); // Between a square corner and an arc of radius 0.1.
    for (const auto& [profile, area] : std::vector<std::pair<std::string, double>>{
             {"IFCRECTANGLEPROFILEDEF(.AREA.,$,$,2.,3.)", 6},
             {"IFCROUNDEDRECTANGLEPROFILEDEF(.AREA.,$,$,2.,1.,0.5)", 1 + M_PI / 4},
             {"IFCRECTANGLEHOLLOWPROFILEDEF(.AREA.,$,$,2.,3.,0.25,$,$)", 6 - 1.5 * 2.5},
             {"IFCCIRCLEHOLLOWPROFILEDEF(.AREA.,$,$,2.,1.)", 3 * M_PI},
             {"IFCELLIPSEPROFILEDEF(.AREA.,$,$,2.,1.)", 2 * M_PI},
             {"IFCISHAPEPROFILEDEF(.AREA.,$,$,1.,2.,0.1,0.2,0.1)", 0.56 + 4 * fillet},
             {"IFCASYMMETRICISHAPEPROFILEDEF(.AREA.,$,$,1.,2.,0.1,0.2,$,0.5,0.1,$,0.8)", 0.42},
             {"IFCLSHAPEPROFILEDEF(.AREA.,$,$,2.,1.,0.2,0.1,$,$)", 0.56 + fillet},
             {"IFCTSHAPEPROFILEDEF(.AREA.,$,$,2.,1.,0.1,0.2,$,$,$,$,$)", 0.38},
             {"IFCUSHAPEPROFILEDEF(.AREA.,$,$,2.,1.,0.1,0.2,$,$,$)", 0.56},
             {"IFCZSHAPEPROFILEDEF(.AREA.,$,$,2.,1.,0.1,0.2,$,$)", 0.56},
             {"IFCCSHAPEPROFILEDEF(.AREA.,$,$,2.,1.,0.1,0.3,$)", 0.42},
             {"IFCTRAPEZIUMPROFILEDEF(.AREA.,$,$,3.,1.,2.,0.5)", 4},
             {"IFCMIRROREDPROFILEDEF(.AREA.,$,[IFCTRAPEZIUMPROFILEDEF(.AREA.,$,$,3.,1.,2.,0.5)],*,$)", 4},
             {"IFCCENTERLINEPROFILEDEF(.AREA.,$," + polyline({"0,0", "2,0", "2,3"}) + ",0.2)", 1},
             {"IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$," + polyline({"0,0", "0,3", "3,3", "3,0", "0,0"}) + ",(" +
                  polyline({"1,1", "2,1", "2,2"}) + "))",
              8.5},
             {"IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,[IFCINDEXEDPOLYCURVE([IFCCARTESIANPOINTLIST2D(((1,0),(0,1),(-1,0))"
              ")],(IFCARCINDEX((1,2,3)),IFCLINEINDEX((3,1))),$)])",
              M_PI / 2},
             {"IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,[IFCCOMPOSITECURVE(([IFCCOMPOSITECURVESEGMENT($,.T.," +
                  polyline({"0,1", "0,0", "1,0"}) +
                  ")],[IFCCOMPOSITECURVESEGMENT($,.T.,[IFCTRIMMEDCURVE([IFCCIRCLE(#3,1.)],(IFCPARAMETERVALUE(0.)),("
                  "IFCPARAMETERVALUE(90.)),.F.,.PARAMETER.)])]),.F.)])",
              0.75 * M_PI},
             // A parabola encloses two thirds of the triangle of its control points.
             {"IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,[IFCBSPLINECURVEWITHKNOTS(2,(" + point("0,0") + "," +
                  point("1,3") + "," + point("2,0") + "),$,$,$,(3,3),(0.,1.),$)])",
              2}})
        expectSolid(prism(profile), area, 0.005);
}

TEST_F(IfcShapes, SweepsHaveTheirVolumes) {
    const std::string square = "[IFCRECTANGLEPROFILEDEF(.AREA.,$,[IFCAXIS2PLACEMENT2D(" + point("3,0") + ",$)],1.,1.)]";
    const std::string axis = "[IFCAXIS1PLACEMENT(" + point("0,0,0") + "," + way("0,1,0") + ")]";
    expectSolid("[IFCREVOLVEDAREASOLID(" + square + ",$," + axis + ",360.)]", 6 * M_PI, 0.002);
    EXPECT_NEAR(expectSolid("[IFCREVOLVEDAREASOLID(" + square + ",$," + axis + ",90.)]", 1.5 * M_PI, 0.002).min.z, -3.5,
                1e-6);
    expectSolid("[IFCEXTRUDEDAREASOLID(" + square + ",$," + way("0,3,-4") + ",5.)]", 4);
    expectSolid("[IFCEXTRUDEDAREASOLIDTAPERED([IFCRECTANGLEPROFILEDEF(.AREA.,$,$,2.,2.)],$," + way("0,0,1") +
                    ",3.,[IFCRECTANGLEPROFILEDEF(.AREA.,$,$,1.,1.)])]",
                7);
    expectSolid("[IFCSWEPTDISKSOLID(" + polyline({"0,0,0", "4,0,0", "4,4,0", "4,4,4"}) + ",1.,0.5,$,$)]", 9 * M_PI,
                0.002);
    expectSolid("[IFCSWEPTDISKSOLID([IFCCIRCLE(#3,2.)],0.5,$,0.,180.)]", M_PI * M_PI / 2, 0.005);
    const Box rail = expectSolid("[IFCFIXEDREFERENCESWEPTAREASOLID([IFCRECTANGLEPROFILEDEF(.AREA.,$,$,2.,1.)],$," +
                                     polyline({"0,0,0", "4,0,0", "4,4,0"}) + ",$,$," + way("0,0,1") + ")]",
                                 16);
    EXPECT_NEAR(rail.max.z, 1, 1e-6);
    EXPECT_NEAR(rail.max.x, 4.5, 1e-6);
}

TEST_F(IfcShapes, SectionsFollowAnAlignment) {
    const std::string arc = "#20=IFCCOMPOSITECURVE(([IFCCURVESEGMENT($,#3,IFCLENGTHMEASURE(0.),IFCLENGTHMEASURE(-157."
                            "0796),[IFCCIRCLE(#3,100.)])]),.F.);";
    const auto station = [](const std::string& distance) {
        return "[IFCAXIS2PLACEMENTLINEAR([IFCPOINTBYDISTANCEEXPRESSION(IFCLENGTHMEASURE(" + distance +
               "),$,$,$,#20)],$,$)]";
    };
    const Box road =
        expectSolid("[IFCSECTIONEDSOLIDHORIZONTAL(#20,(#21,#21),(" + station("0.") + "," + station("157.0796") + "))]",
                    100 * M_PI, 0.001, arc + "#21=IFCRECTANGLEPROFILEDEF(.AREA.,$,$,2.,1.);");
    EXPECT_LT(glm::distance(road.size(), {101, 101, 1}), 0.02);
    EXPECT_NEAR(road.min.y, -100, 0.02);
}

TEST_F(IfcShapes, PrimitivesAndFaceSets) {
    expectSolid("[IFCCSGSOLID([IFCSPHERE(#3,0.5)])]", M_PI / 6, 0.005);
    expectSolid("[IFCRIGHTCIRCULARCONE(#3,3.,1.)]", M_PI, 0.002);
    expectSolid("[IFCRECTANGULARPYRAMID(#3,1.,2.,3.)]", 2);
    const std::string corners = "[IFCCARTESIANPOINTLIST3D(((9,9,9),(0,0,0),(1,0,0),(0,2,0),(0,0,3)))]";
    expectSolid("[IFCTRIANGULATEDFACESET(" + corners + ",$,.T.,((1,3,2),(1,2,4),(2,3,4),(3,1,4)),(2,3,4,5))]", 1);
    expectSolid("[IFCPOLYGONALFACESET(" + corners +
                    ",.T.,([IFCINDEXEDPOLYGONALFACE((2,3,4))],[IFCINDEXEDPOLYGONALFACE((2,5,3))],"
                    "[IFCINDEXEDPOLYGONALFACE((3,5,4))],[IFCINDEXEDPOLYGONALFACE((4,5,2))]),$)]",
                1);
}

TEST_F(IfcShapes, CurvedFacesMeetAtTheirEdges) {
    const std::string edges = "#20=" + rim("0") + "#21=" + rim("2") + "#22=IFCEDGE([IFCVERTEXPOINT(" + point("1,0,0") +
                              ")],[IFCVERTEXPOINT(" + point("1,0,2") + ")]);";
    const std::string base = face({{-20}}, "IFCPLANE(#3)") + ",";
    const std::string lids = base + face({{21}}, "IFCPLANE(#3)") + ",";
    const std::string tube = "IFCCYLINDRICALSURFACE(" + axes("0,0,0", "0,0,1", "1,2,0") + ",1.)";
    expectSolid(brep(lids + face({{20}, {-21}}, tube)), 2 * M_PI, 0.003, edges);
    expectSolid(brep(lids + face({{20, 22, -21, -22}}, tube)), 2 * M_PI, 0.003, edges);
    expectSolid(
        brep(lids + face({{20}, {-21}},
                         "IFCSURFACEOFLINEAREXTRUSION([IFCARBITRARYOPENPROFILEDEF(.CURVE.,$,[IFCCIRCLE(#3,1.)])],#3," +
                             way("0,0,1") + ",1.)")),
        2 * M_PI, 0.003, edges);
    expectSolid(brep(base + face({{20}}, "IFCSPHERICALSURFACE(#3,1.)")), 2 * M_PI / 3, 0.01, edges);
    expectSolid(brep(base + face({{20}}, "IFCSPHERICALSURFACE(" + axes("0,0,0", "1,0,0", "0,0,1") + ",1.)")),
                2 * M_PI / 3, 0.01, edges);
    expectSolid(brep(base + face({{20}}, "IFCSURFACEOFREVOLUTION([IFCARBITRARYOPENPROFILEDEF(.CURVE.,$," +
                                             polyline({"1,0,0", "0,0,3"}) + ")],#3,[IFCAXIS1PLACEMENT(" +
                                             point("0,0,0") + ",$)])")),
                M_PI, 0.01, edges);
}

TEST_F(IfcShapes, SplineSurface) {
    const auto row = [](const std::string& x, const std::string& z) {
        return "(" + point(x + ",0," + z) + "," + point(x + ",1," + z) + ")";
    };
    const std::string vault = "[IFCRATIONALBSPLINESURFACEWITHKNOTS(2,1,(" + row("1", "0") + "," + row("1", "1") + "," +
                              row("0", "1") +
                              "),$,$,$,$,(3,3),(2,2),(0.,1.),(0.,1.),$,((1,1),(0.70710678,0.70710678),(1,1)))]";
    EXPECT_NEAR(measured(from("a.ifc", ifc(product(10, "IFCROOF", "", body(vault))))).area, M_PI / 2, 0.005);
}

TEST_F(IfcShapes, BooleansStayClosedWhereFacesCoincide) {
    const std::string cube = block("0,0,0", "2,2,2");
    const std::string corner = block("1,1,0", "2,2,2");
    expectSolid(boolean("DIFFERENCE", cube, corner), 6);
    expectSolid(boolean("UNION", cube, corner), 14);
    expectSolid(boolean("INTERSECTION", cube, corner), 2);
    expectSolid(boolean("UNION", cube, block("2,0,0", "1,1,1")), 9);
    expectSolid(boolean("DIFFERENCE", cube, block("2,0,0", "1,1,1")), 8);
    expectSolid(boolean("DIFFERENCE", cube, block("0.5,0.5,0.5", "1,1,1")), 7);
    expectSolid(boolean("DIFFERENCE", cube, block("0.5,0.000001,0.5", "1,1.999998,1")), 6, 1e-5);
    expectSolid(boolean("DIFFERENCE", boolean("DIFFERENCE", cube, corner), block("0,1,0", "1.5,1,1")), 5);
    // Two bores that cross have a Steinmetz solid in common.
    const auto bore = [](const std::string& place) { return "[IFCRIGHTCIRCULARCYLINDER(" + place + ",2.,0.5)]"; };
    expectSolid(boolean("DIFFERENCE", boolean("DIFFERENCE", cube, bore(axes("1,1,0"))), bore(axes("1,0,1", "0,1,0"))),
                8 - M_PI + 2.0 / 3, 0.002);
}

TEST_F(IfcShapes, HalfSpacesClip) {
    const std::string cube = block("0,0,0", "2,2,2");
    const std::string slope = "[IFCPLANE(" + axes("0,0,1", "-1,0,2") + ")]";
    expectSolid(boolean("DIFFERENCE", cube, "[IFCHALFSPACESOLID(" + slope + ",.F.)]"), 6);
    expectSolid(boolean("DIFFERENCE", cube, "[IFCHALFSPACESOLID(" + slope + ",.T.)]"), 2);
    expectSolid(boolean("DIFFERENCE", cube,
                        "[IFCPOLYGONALBOUNDEDHALFSPACE(" + slope + ",.F.,#3," +
                            polyline({"0,0", "1,0", "1,2", "0,2", "0,0"}) + ")]"),
                6.5);
}

TEST_F(IfcShapes, OpeningsAreCutUnlessTheyAreReferences) {
    for (const auto& [purpose, volume] : {std::pair("Body", 10.0), {"Reference", 12.0}})
        expectSolid(block("0,0,0", "4,1,3"), volume, 1e-6,
                    product(11, "IFCOPENINGELEMENT", "", body(block("0,0,0", "1,1,2"), purpose), "1,0,0") +
                        "#12=IFCRELVOIDSELEMENT('r',$,$,$,#10,#11);");
}

TEST_F(IfcShapes, ATrapeziumIsCentredOnItsBox) {
    for (const std::string offset : {"4.", "-2."})
        EXPECT_NEAR(expectSolid(prism("IFCTRAPEZIUMPROFILEDEF(.AREA.,$,$,5.,3.,1.," + offset + ")"), 4).centre().x, 0,
                    1e-6);
}

TEST_F(IfcShapes, TheEndsOfABendAreSquareToItsArc) {
    // A quarter turn from (0.1, 0) to (0, 0.1), or back, so nothing may reach past the axes.
    const auto arc = [](const std::string& from, const std::string& to, const std::string& sense) {
        return "[IFCTRIMMEDCURVE([IFCCIRCLE(#3,0.1)],(IFCPARAMETERVALUE(" + from + ")),(IFCPARAMETERVALUE(" + to +
               "))," + sense + ",.PARAMETER.)]";
    };
    for (const std::string& directrix :
         {arc("0.", "90.", ".T."), arc("90.", "0.", ".F."),
          "[IFCCOMPOSITECURVE(([IFCCOMPOSITECURVESEGMENT($,.F.," + arc("0.", "90.", ".T.") + ")]),.F.)]",
          std::string("[IFCINDEXEDPOLYCURVE([IFCCARTESIANPOINTLIST3D(((0.1,0,0),(0.06,0.08,0),(0,0.1,0)))],"
                      "(IFCARCINDEX((1,2,3))),$)]")}) {
        const Box box = expectSolid("[IFCSWEPTDISKSOLID(" + directrix + ",0.05,$,$,$)]", M_PI * M_PI / 8000, 0.05);
        EXPECT_LT(glm::distance(box.min, {0, 0, -0.05}), 1e-6);
    }
}

TEST_F(IfcShapes, SectionsLeanWithTheirAxes) {
    // The road runs along y. Its sections lean to its left, which is said in its own frame, and then in the model's.
    for (const std::string axis : {"0,3,4", "-3,0,4"}) {
        const auto station = [&](const std::string& distance) {
            return "[IFCAXIS2PLACEMENTLINEAR([IFCPOINTBYDISTANCEEXPRESSION(IFCLENGTHMEASURE(" + distance +
                   "),$,$,$,#20)]," + way(axis) + ",$)]";
        };
        const Box road = expectSolid(
            "[IFCSECTIONEDSOLIDHORIZONTAL(#20,(#21,#21),(" + station("0.") + "," + station("2.") + "))]", 5, 1e-6,
            "#20=IFCPOLYLINE((" + point("0,0,0") + "," + point("0,9,0") +
                "));#21=IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$," + polyline({"0,0", "1,0", "0,5"}) + ");");
        EXPECT_LT(glm::distance(road.min, {-3, 0, -0.6}) + glm::distance(road.max, {0, 2, 4}), 1e-5) << axis;
    }
}

TEST_F(IfcShapes, EdgesMayComeInAnyOrder) {
    const Texts corners = {"0,0,0", "2,0,0", "2,1,0", "1,1,0", "1,2,0", "0,2,0"};
    std::string edges;
    for (size_t index = 0; index < 6; ++index)
        edges += "#" + std::to_string(20 + index) + "=IFCEDGE([IFCVERTEXPOINT(" + point(corners[index]) +
                 ")],[IFCVERTEXPOINT(" + point(corners[(index + 1) % 6]) + ")]);";
    const std::string slab = face({{20, 23, -21, 25, 22, -24}}, "IFCPLANE(#3)");
    EXPECT_NEAR(measured(from("a.ifc", ifc(product(10, "IFCSLAB", "", body(slab)) + edges))).area, 3, 1e-6);
}

TEST_F(IfcShapes, AnEndlessLineMakesAConeOrACylinder) {
    const auto turned = [](const std::string& direction) {
        return "IFCSURFACEOFREVOLUTION([IFCARBITRARYOPENPROFILEDEF(.CURVE.,$,[IFCLINE(" + point("1,0,0") +
               ",[IFCVECTOR(" + way(direction) + ",0.1)])])],#3,[IFCAXIS1PLACEMENT(" + point("0,0,0") + ",$)])";
    };
    const std::string edges = "#20=" + rim("0") + "#21=" + rim("2");
    const std::string base = face({{-20}}, "IFCPLANE(#3)") + ",";
    expectSolid(brep(base + face({{20}}, turned("-1,0,3"))), M_PI, 0.01, edges);
    expectSolid(brep(base + face({{21}}, "IFCPLANE(#3)") + "," + face({{20}, {-21}}, turned("0,0,1"))), 2 * M_PI, 0.01,
                edges);
}

TEST_F(IfcShapes, AFaceWhoseEdgesDoNotFitItsSurfaceIsNamed) {
    const auto warningsOf = [](const std::string& curved) {
        const std::string solid = brep(face({{-20}}, "IFCPLANE(#3)") + "," + curved);
        return from("a.ifc", ifc(product(10, "IFCROOF", "", body(solid)) + "#20=" + rim("0") + "#21=" + rim("2")))
            .warnings;
    };
    EXPECT_THAT(warningsOf(face({{20}}, "IFCSPHERICALSURFACE(#3,2.)")),
                testing::ElementsAre(HasSubstr("do not lie on its surface")));
    EXPECT_THAT(warningsOf(face({{20, 21}}, "IFCCYLINDRICALSURFACE(#3,1.)")),
                testing::ElementsAre(HasSubstr("twice around")));
}

} // namespace oriel::test
