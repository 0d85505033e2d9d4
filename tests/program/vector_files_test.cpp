#include "tests/support/blocks.h"
#include "tests/support/paper_checks.h"

namespace oriel::test {

/// A solid of 4 × 3 × 2 m, away from the origin.
class VectorFiles : public PaperChecks {
protected:
    VectorFiles() { write("solid.obj", objOf({{"solid", {10, 0, -7}, {4, 3, 2}}})); }

    static Json python(const std::string& program) {
        write("check.py", "import json\n" + program);
        return parseJson(succeed("/usr/bin/python3 check.py"));
    }

    /// The ids of its layers, the texts, and how many pictures it holds.
    static Json svgFacts(const std::string& file) {
        return python("import xml.etree.ElementTree as T\nroot = T.parse('" + file + R"(').getroot()
mode = '{http://www.inkscape.org/namespaces/inkscape}groupmode'
print(json.dumps({'layers': [g.get('id') for g in root if g.get(mode) == 'layer'],
    'texts': [t.text for t in root.findall('.//{*}text')], 'pictures': len(root.findall('.//{*}image'))})))");
    }

    const std::string plan = "oriel render solid.obj --units m --view top --section y=1 --shading lines ";
};

TEST_F(VectorFiles, APlanMeasuresTrueInSvg) {
    succeed(plan + "--scale 1:100 -o plan.svg");
    const QRectF ink = inkBounds(printed("plan.svg", 25), 25);
    // Half of the cut's line of 0.5 mm lies outside, on each side.
    EXPECT_NEAR(ink.width(), 40.5, 0.1);
    EXPECT_NEAR(ink.height(), 20.5, 0.1);
    EXPECT_EQ(svgFacts("plan.svg"), parseJson(R"({"layers": ["cut"], "texts": [], "pictures": 0})"));
}

TEST_F(VectorFiles, APlanMeasuresTrueInPdf) {
    succeed(plan + "--scale 1:100 --cut-colour red --paper 90x70mm -o plan.pdf");
    const QRectF ink = inkBounds(printed("plan.pdf", 25), 25, 0xffff0000);
    EXPECT_NEAR(ink.width(), 40.5, 0.1);
    EXPECT_NEAR(ink.height(), 20.5, 0.1);
    EXPECT_EQ(bitmapCount("plan.pdf"), 0);
    EXPECT_THAT(wordsOn("plan.pdf"), HasSubstr("Scale 1:100"));
}

TEST_F(VectorFiles, APdfHasLayersThatCanBeTurnedOff) {
    succeed(plan + "--scale 1:100 --cut-colour red --paper 90x70mm -o plan.pdf");
    EXPECT_EQ(shell("pdftoppm -r 10 plan.pdf page").error, "");
    const std::string pdf = read("plan.pdf");
    EXPECT_THAT(pdf, testing::AllOf(HasSubstr("/Name (Cut)"), HasSubstr("/Name (Text)")));
    write("off.pdf", replaced(pdf, "/BaseState /ON ", "/BaseState /OFF"));
    EXPECT_TRUE(inkBounds(printed("off.pdf", 2), 2, 0xffff0000).isEmpty());
    EXPECT_FALSE(inkBounds(printed("plan.pdf", 2), 2, 0xffff0000).isEmpty());
}

TEST_F(VectorFiles, AScaleThatWasNotGivenIsChosenAndStated) {
    succeed(plan + "--cut-colour red -o plan.svg");
    EXPECT_THAT(svgFacts("plan.svg")["texts"], testing::Contains("Scale 1:20"));
    EXPECT_NEAR(inkBounds(printed("plan.svg", 10), 10, 0xffff0000).width(), 200.5, 0.11);
}

TEST_F(VectorFiles, WithNoPaperGivenThePageGrowsToTheScale) {
    succeed(plan + "--scale 1:10 -o plan.pdf && " + plan + "--scale 1:1 -o plan.svg");
    EXPECT_NEAR(pageSize("plan.pdf").width(), 594, 0.1);
    EXPECT_THAT(read("plan.svg"), HasSubstr(R"(width="4011mm")"));
}

TEST_F(VectorFiles, HatchesAreLinesAMillimetreApart) {
    for (const std::string file : {"hatched.svg", "hatched.pdf"}) {
        succeed(plan + "--scale 1:100 --cut-fill hatch --cut-colour red --paper 90x70mm -o " + file);
        const QImage page = printed(file, 20);
        const QPoint middle = (inkBounds(page, 20, 0xffff0000).center() * 20).toPoint();
        const auto isInk = [&](int x, int y) { return qGreen(page.pixel(middle + QPoint(x, y))) < 128; };
        int crossings = 0;
        int inLine = 0;
        for (int x = -283; x < 283; ++x)
            if (isInk(x, 0) && !isInk(x - 1, 0)) {
                ++crossings;
                inLine += isInk(x + 8, -7) ? 1 : 0;
            }
        EXPECT_NEAR(crossings, 20, 1) << file; // 28.3 mm along a row is 20 mm across the lines.
        EXPECT_EQ(inLine, crossings) << file;
    }
}

TEST_F(VectorFiles, AShadedViewIsAPictureUnderItsVectors) {
    succeed("oriel render solid.obj --view front --scale 1:100 --outlines --dpi 50 --mark distance:10,0,-5:14,0,-5 -o "
            "a.svg");
    const Json facts = svgFacts("a.svg");
    EXPECT_EQ(facts["pictures"], 1);
    EXPECT_EQ(facts["layers"][0], "pictures");
    EXPECT_THAT(facts["layers"], testing::IsSupersetOf({"visible", "dimensions"}));
    succeed("oriel render solid.obj --preset 360 --shading lines --dpi 20 -o round.svg");
    EXPECT_EQ(svgFacts("round.svg")["pictures"], 1);
    succeed("oriel render solid.obj --shading lines --position 20,6,4 --fov 50 -o perspective.svg");
    EXPECT_EQ(svgFacts("perspective.svg"), parseJson(R"({"layers": ["visible"], "texts": [], "pictures": 0})"));
}

TEST_F(VectorFiles, NamesStayText) {
    const std::string name = "<b>&amp; (Ø) \\";
    succeed("oriel save solid.obj --view front --projection orthographic --shading lines --save-view '" + name +
            "' -o s.oriel && oriel render s.oriel --views saved,top --shading lines -o s.svg && oriel render s.oriel "
            "--views saved,top --shading lines --sheet-title '" +
            name + "' -o s.pdf");
    EXPECT_THAT(svgFacts("s.svg")["texts"], testing::Contains(name));
    EXPECT_THAT(wordsOn("s.pdf"), HasSubstr(name));
}

TEST_F(VectorFiles, EachViewHasADxfFileInTheModelsCoordinates) {
    succeed("oriel render solid.obj --units m --views top,front -o a.dxf");
    const Json extents = python(R"(import ezdxf, ezdxf.bbox
boxes = [ezdxf.bbox.extents(ezdxf.readfile(name).modelspace()) for name in ('a-top.dxf', 'a-front.dxf')]
print(json.dumps([[round(x, 4) for x in (*box.extmin.vec2, *box.extmax.vec2)] for box in boxes])))");
    EXPECT_EQ(extents, parseJson("[[10, 5, 14, 7], [10, 0, 14, 3]]"));
}

TEST_F(VectorFiles, WhatCannotApplyIsRefusedWithTheReason) {
    for (const auto& [flags, reason] : std::vector<std::pair<std::string, std::string>>{
             {"--projection fisheye -o a.dxf", "curved"},
             {"--stereo side-by-side -o a.dxf", "one eye"},
             {"--shading clay -o a.dxf", "only vectors"},
             {"--shading profile -o a.dxf", "--section"},
             {"--paper a3 -o a.dxf", "--paper"},
             {"--size 800 -o a.svg", "--size"},
             {"--sheet-title Plan -o a.png", "--sheet-title"},
             {"--sheet packed -o a.exr", "OpenEXR"},
             {"--paper 5x5mm -o a.pdf", "170x240mm"},
             {"--crop-to solid -o a.png", "--scale"},
             {"--crop-to building -o a.pdf", "no building"},
             {"--view-place roof=1,1 -o a.pdf", "'roof'"},
             {"--views top,left --sheet cross -o a.pdf", "front view"},
             {"--sheet-author Me --title-block off -o a.pdf", "title block"},
             {"--view top --annotations dimensions --projection orthographic -o a.exr", "EXR"}}) {
        const Outcome outcome = shell("oriel render solid.obj " + flags);
        EXPECT_EQ(outcome.status, 2) << flags;
        EXPECT_THAT(outcome.error, HasSubstr(reason)) << flags;
    }
    EXPECT_EQ(succeed("ls a.* 2>/dev/null | wc -l"), "0\n");
}

TEST_F(VectorFiles, APictureHasItsViewsDrawingOverIt) {
    const std::string flags =
        "solid.obj --units m --view front --scale 1:100 --dpi 127 --shading unlit --background white";
    const QImage bare = render(flags);
    EXPECT_TRUE(inkBounds(bare, 5).isEmpty());
    // The strings lie outside the solid, so the picture grows to hold them.
    const QImage drawn = render(flags + " --annotations dimensions");
    const QRectF ink = inkBounds(drawn, 5);
    EXPECT_GT(ink.width(), 45);
    EXPECT_TRUE(QRectF(1, 1, drawn.width() / 5.0 - 2, drawn.height() / 5.0 - 2).contains(ink));
}

} // namespace oriel::test
