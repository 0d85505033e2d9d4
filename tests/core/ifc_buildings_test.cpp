#include "tests/support/ifc_text.h"

namespace oriel::test {

class IfcBuildings : public IfcFiles {
protected:
    static std::string wall() { return product(10, "IFCWALLSTANDARDCASE", "Wall", body(block("0,0,0", "1,1,1"))); }
    static std::string pathTo(const Scene& scene, const Node& node) {
        return node.parent <= 0 ? node.name : pathTo(scene, scene.nodes[size_t(node.parent)]) + "/" + node.name;
    }
};

TEST_F(IfcBuildings, TreeStoreysAndRooms) {
    const std::string floor = polyline({"0,0", "9,0", "9,1", "4,1", "4,4", "0,4"});
    const Scene scene =
        from("a.ifc", ifc(wall() + "#20=IFCSITE('s',$,'Plot',$,$,$,$,$,$,(48,30,0),(-71,-3,-36,0),0.,$,$);" +
                          product(21, "IFCBUILDING", "House") + product(22, "IFCBUILDINGSTOREY", "Upper", "", "0,0,3") +
                          product(23, "IFCBUILDINGSTOREY", "Cellar", "", "0,0,-2") +
                          replaced(product(24, "IFCSPACE", "12",
                                           body("[IFCEXTRUDEDAREASOLID([IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$," +
                                                floor + ")],$," + way("0,0,1") + ",2.)]"),
                                           "10,0,3"),
                                   ",$,$);", ",'Hall',$);") +
                          product(25, "IFCFURNITURE", "Chair", body(block("0,0,0", "1,1,1"))) +
                          "#30=IFCRELAGGREGATES('r',$,$,$,#20,(#21));#31=IFCRELAGGREGATES('r',$,$,$,#21,(#22,#23));#32="
                          "IFCRELAGGREGATES('r',$,$,$,#22,(#24));"
                          "#33=IFCRELCONTAINEDINSPATIALSTRUCTURE('r',$,$,$,(#10),#23);#34="
                          "IFCRELCONTAINEDINSPATIALSTRUCTURE('r',$,$,$,(#25),#24);"));
    const Node& element = named(scene, "Wall");
    EXPECT_EQ(pathTo(scene, element), "Plot/House/Cellar/Wall");
    EXPECT_EQ(element.id + " " + element.category, "id10 IfcWallStandardCase");
    EXPECT_EQ(element.meshes.size(), 1);
    EXPECT_EQ(pathTo(scene, named(scene, "Chair")), "Plot/House/Upper/Chair");
    EXPECT_TRUE(named(scene, "12 Hall").startsHidden);
    ASSERT_EQ(scene.building.storeys.size(), 2);
    EXPECT_EQ(scene.nodes[scene.building.storeys[0].node].name, "Cellar");
    EXPECT_EQ(scene.building.storeys[1].floorLevel, 3);
    ASSERT_EQ(scene.building.rooms.size(), 1);
    EXPECT_NEAR(scene.building.rooms[0].area, 21, 1e-9);
    EXPECT_LT(glm::distance(scene.building.rooms[0].standpoint, {12, 2, 3}), 0.4);
    EXPECT_NEAR(scene.georeference.latitude, 48.5, 1e-9);
    EXPECT_NEAR(scene.georeference.longitude, -71.06, 1e-9);
    EXPECT_NEAR(scene.georeference.north, 45, 1e-6);
}

TEST_F(IfcBuildings, MapConversionIsReportedAndNotApplied) {
    const Scene scene = from(
        "a.ifc",
        ifc(wall() + "#20=IFCMAPCONVERSION(#2,[IFCPROJECTEDCRS('EPSG:25832',$,$,$,$,$,$)],5.E5,6.E6,0.,0.,1.,$);"));
    EXPECT_EQ(scene.georeference.coordinateSystem, "EPSG:25832");
    EXPECT_NEAR(scene.georeference.north, 90, 1e-6); // Its x axis points north.
    EXPECT_EQ(measured(scene).box.max, glm::dvec3(1));
}

TEST_F(IfcBuildings, FeetFarFromTheOriginInAnArchive) {
    const std::string feet = "[IFCCONVERSIONBASEDUNIT($,.LENGTHUNIT.,'FOOT',[IFCMEASUREWITHUNIT(IFCRATIOMEASURE(304.8),"
                             "[IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)])])]";
    const std::string text =
        ifc(product(10, "IFCSLAB", "", body(block("7000000.125,0,0", "1,1,1")), "0,9000000.001,0"), feet);
    const Scene scene = from("a.ifczip", zipped({{"any name.IFC", text}}));
    EXPECT_NEAR(scene.metresPerUnit, 0.3048, 1e-12);
    EXPECT_EQ(scene.upAxis, UpAxis::Z);
    EXPECT_LT(glm::distance(measured(scene).box.min, {7000000.125, 9000000.001, 0}), 1e-6);
}

TEST_F(IfcBuildings, PropertiesWithUnitsAndEscapes) {
    const auto set = [](const std::string& members) { return "[IFCPROPERTYSET('s',$,'Common',$,(" + members + "))]"; };
    const Scene scene = from(
        "a.ifc", ifc(wall() +
                         "/* it's; a comment */ #20 = IFCRELDEFINESBYPROPERTIES('r',$,$,$,( #10 "
                         "),IFCPROPERTYSETDEFINITIONSET((" +
                         set(R"([IFCPROPERTYSINGLEVALUE('Note',$,IFCTEXT('T\X2\00FC\X0\r; \S\d\X\DF ''a'',(b'),$)],)"
                             "[IFCPROPERTYSINGLEVALUE('Outer',$,IFCBOOLEAN(.T.),$)]") +
                         ",[IFCELEMENTQUANTITY('q',$,'Base',$,$,([IFCQUANTITYAREA('Side',$,$,2.5)]))])));"
                         "#21=IFCRELDEFINESBYTYPE('r',$,$,$,(#10),[IFCWALLTYPE('t',$,'Thick',$,$,(" +
                         set("[IFCPROPERTYSINGLEVALUE('Outer',$,IFCBOOLEAN(.F.),$)],[IFCPROPERTYSINGLEVALUE('Width',$,"
                             "IFCPOSITIVELENGTHMEASURE(240.),$)]") +
                         "))]);#22=IFCRELASSOCIATESMATERIAL('r',$,$,$,(#10),[IFCMATERIAL('Brick')]);",
                     "[IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)]"));
    Texts all;
    for (const Property& property : named(scene, "Wall").properties)
        all.push_back(property.name + "=" + property.value);
    EXPECT_THAT(all, testing::ElementsAre("Type.Name=Thick", "Material.Name=Brick", "Common.Note=Tür; äß 'a',(b",
                                          "Common.Outer=true", "Base.Side=2.5 m²", "Common.Width=240 mm"));
}

TEST_F(IfcBuildings, InstancesShareMeshesAndStylesBeatMaterials) {
    const auto style = [](const std::string& name, const std::string& rgb, const std::string& transparency) {
        return "([IFCSURFACESTYLE('" + name + "',.BOTH.,([IFCSURFACESTYLESHADING([IFCCOLOURRGB($," + rgb + ")]," +
               transparency + ")]))])";
    };
    const auto mapped = [](const std::string& x, const std::string& origin) {
        return "[IFCMAPPEDITEM(#20,[IFCCARTESIANTRANSFORMATIONOPERATOR3D(" + way(x) + "," + way("0,1,0") + "," +
               point(origin) + ",2.,$)])]";
    };
    const Scene scene =
        from("a.ifc",
             ifc(product(10, "IFCWINDOW", "Pair", body(mapped("1,0,0", "0,0,0") + "," + mapped("-1,0,0", "10,0,0"))) +
                 "#20=IFCREPRESENTATIONMAP(#3," + body("#21," + block("1,0,0", "1,1,1")) +
                 ");#21=IFCBLOCK(#3,1,1,1);"
                 "#22=IFCSTYLEDITEM(#21," +
                 style("Glass", "0,0,1", "0.75") +
                 ",$);#23=IFCMATERIAL('Oak');#24=IFCRELASSOCIATESMATERIAL('r',$,$,$,(#10),#23);"
                 "#25=IFCMATERIALDEFINITIONREPRESENTATION($,$,([IFCSTYLEDREPRESENTATION(#2,$,$,([IFCSTYLEDITEM($," +
                 style("Paint", "1,0,0", "$") + ",$)]))]),#23);"));
    EXPECT_EQ(scene.meshes.size(), 2);
    EXPECT_EQ(at(scene, 9, 1.5).colour, pureBlue);
    EXPECT_EQ(at(scene, 9, 1.5).opacity, 0.25);
    EXPECT_EQ(at(scene, 9, 1.5).material, "Glass");
    EXPECT_EQ(at(scene, 7, 1.5).colour, pureRed);
    EXPECT_EQ(at(scene, 3, 1.5).colour, pureRed);
}

TEST_F(IfcBuildings, ADoorOpensTowardsItsOwnYOnTheHingesThatItsTypeNames) {
    const auto swingsFor = [&](const std::string& operation) {
        const std::string leafAndHandle = block("0,0,0", "1,0.2,2") + "," + block("0.8,0.2,1", "0.1,0.1,0.1");
        return from("a.ifc", ifc(product(10, "IFCDOOR", "Door", body(leafAndHandle), "5,0,0") +
                                 "#11=IFCDOORSTYLE('s',$,$,$,$,$,$,$,." + operation +
                                 ".,$,.F.,.F.);#12=IFCRELDEFINESBYTYPE('r',$,$,$,(#10),#11);"))
            .building.doorSwings;
    };
    const auto isAt = [](glm::dvec3 place) {
        return testing::Truly([=](glm::dvec3 other) { return glm::distance(place, other) < 1e-6; });
    };
    const DoorSwing left = swingsFor("SINGLE_SWING_LEFT").at(0);
    EXPECT_THAT(left.hinge, isAt({5, 0.2, 0}));
    EXPECT_THAT(left.toClosedEdge, isAt({1, 0, 0}));
    EXPECT_THAT(left.toOpenEdge, isAt({0, 1, 0}));
    EXPECT_THAT(swingsFor("SINGLE_SWING_RIGHT").at(0).hinge, isAt({6, 0.2, 0}));
    EXPECT_THAT(swingsFor("DOUBLE_DOOR_SINGLE_SWING").at(1).toClosedEdge, isAt({-0.5, 0, 0}));
    EXPECT_EQ(swingsFor("DOUBLE_SWING_LEFT").size(), 2);
    EXPECT_TRUE(swingsFor("SLIDING_TO_LEFT").empty());
}

TEST_F(IfcBuildings, FailuresAreNamedAndTheRestIsDrawn) {
    const Scene scene = from("a.ifc", ifc(wall() + product(11, "IFCBEAM", "Lost", body("#99")) +
                                          product(12, "IFCBEAM", "Loop", body("#20")) + "#20=IFCCSGSOLID(#20);" +
                                          product(13, "IFCOPENINGELEMENT", "", body("#99")) +
                                          "#21=IFCRELVOIDSELEMENT('r',$,$,$,#10,#13);"));
    using testing::AllOf, testing::HasSubstr;
    EXPECT_THAT(scene.warnings, testing::ElementsAre(AllOf(HasSubstr("without a cut"), HasSubstr("'Wall' id10")),
                                                     AllOf(HasSubstr("2 elements are left out"), HasSubstr("'Lost'"),
                                                           HasSubstr("'Loop'"))));
    EXPECT_NEAR(measured(scene).volume, 1, 1e-9);
}

TEST_F(IfcBuildings, Refusals) {
    const std::string text = ifc(wall());
    EXPECT_THAT(refusal("a.ifc", text.substr(0, text.size() - 40)), testing::HasSubstr("cut off"));
    EXPECT_THAT(refusal("a.ifc", replaced(text, "IFC4", "AUTOMOTIVE_DESIGN")), testing::HasSubstr("not IFC"));
    EXPECT_THAT(refusal("a.ifczip", zipped({{"a.txt", text}})), testing::HasSubstr("no .ifc file"));
}

} // namespace oriel::test
