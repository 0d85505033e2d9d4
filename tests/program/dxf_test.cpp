#include "core/export/writers/dxf.h"
#include "tests/support/blocks.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class DxfFiles : public Sandbox {
protected:
    /// What ezdxf makes of a file.
    static Json readByEzdxf(const std::string& file) {
        write("read.py", R"(
import ezdxf, json, sys
document = ezdxf.readfile(sys.argv[1])
audit = document.audit()
def facts(entity):
    own = {"type": entity.dxftype(), "layer": entity.dxf.layer, "weight": entity.dxf.lineweight}
    if own["type"] == "LWPOLYLINE":
        own |= {"points": [[float(x), float(y)] for x, y in entity.get_points("xy")], "closed": entity.closed, "elevation": entity.dxf.elevation}
    if own["type"] == "HATCH":
        own |= {"solid": entity.dxf.solid_fill, "loops": len(entity.paths)}
    if own["type"] == "TEXT":
        own |= {"text": entity.plain_text(), "height": entity.dxf.height}
    return own
print(json.dumps({"faults": len(audit.errors) + len(audit.fixes), "units": document.units, "entities": [facts(each) for each in document.modelspace()]}))
)");
        return parseJson(succeed("/usr/bin/python3 read.py " + file));
    }
};

TEST_F(DxfFiles, OtherProgramsReadEveryKindOfEntity) {
    const Drawing drawing{
        {{DrawingLayer::Cut, {{{0, 0}, {40, 0}, {40, 30}, {0, 30}}, {{10, 10}, {10, 20}, {20, 20}}}, {}, 1.0}},
        {{DrawingLayer::Contours,
          {{431000.125, 5412000.5}, {431001, 5412002}},
          false,
          0.35,
          LinePattern::Solid,
          {{150, 90, 40}},
          12.5},
         {DrawingLayer::Hidden, {{0, 0}, {1, 1}}, false, 0.17, LinePattern::Dashed}},
        {{DrawingLayer::Text, "Küche 東 12 m²"}, {DrawingLayer::Text, "50%%d\n0\nEOF"}}};
    OutputFile file("all.dxf");
    writeDxf(drawing, 0.3048, 2, file);
    file.commit();

    const Json facts = readByEzdxf("all.dxf");
    EXPECT_EQ(facts["faults"], 0);
    EXPECT_EQ(facts["units"], 2);
    const Json& entities = facts["entities"];
    ASSERT_EQ(entities.size(), 5);
    EXPECT_EQ(entities[0], parseJson(R"({"type": "HATCH", "layer": "CUT", "weight": 13, "solid": 0, "loops": 2})"));
    EXPECT_EQ(entities[1]["points"][0], parseJson("[431000.125, 5412000.5]"));
    EXPECT_EQ(entities[1]["elevation"], 12.5);
    EXPECT_EQ(entities[2]["weight"], 18);
    EXPECT_EQ(entities[3]["text"], "Küche 東 12 m²");
    EXPECT_NEAR(entities[3]["height"].get<double>(), 0.72 * 2.5 * 2, 1e-9);
    EXPECT_THAT(entities[4]["text"].get<std::string>(), testing::Not(HasSubstr("°")));

    const Outcome gdal = shell("DXF_ENCODING=UTF-8 ogrinfo -al all.dxf");
    EXPECT_EQ(gdal.error, "");
    EXPECT_THAT(gdal.out, testing::AllOf(HasSubstr("Feature Count: 5"), HasSubstr("= Küche 東 12 m²"),
                                         HasSubstr("431000.125 5412000.5 12.5")));
}

TEST_F(DxfFiles, APlanHasTheModelsOwnCoordinatesAndNothingElse) {
    write("hut.obj",
          objOf({{"wall", {1000, 0, -2000}, {4000, 2500, 250}}, {"bench", {1000, 0, -1500}, {900, 450, 400}}}));
    succeed("oriel render hut.obj --units mm --view top --section y=1200 --shading lines -o hut.dxf");
    const Json facts = readByEzdxf("hut.dxf");
    EXPECT_EQ(facts["faults"], 0);
    EXPECT_EQ(facts["units"], 4);
    ASSERT_EQ(facts["entities"].size(), 3);
    const Json& wall = facts["entities"][1];
    EXPECT_EQ(wall["layer"], "CUT");
    EXPECT_EQ(wall["weight"], 50);
    EXPECT_THAT(wall["points"],
                testing::UnorderedElementsAre(Json{1000, 2000}, Json{5000, 2000}, Json{5000, 1750}, Json{1000, 1750}));
    EXPECT_EQ(facts["entities"][2]["layer"], "VISIBLE");
}

TEST_F(DxfFiles, LineOptionsThatCannotApplyAreRefused) {
    write("hut.obj", objOf({{"hut"}}));
    for (const std::string flags : {"--cut-fill hatch", "--shading lines --annotations dimensions",
                                    "--shading lines --projection fisheye --hidden-lines"})
        EXPECT_EQ(shell("oriel render hut.obj -o hut.png " + flags).status, 2) << flags;
}

} // namespace oriel::test
