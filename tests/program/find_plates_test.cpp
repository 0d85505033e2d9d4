#include "tests/support/blocks.h"
#include "tests/support/finds.h"
#include "tests/support/paper_checks.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace oriel::test {

class FindPlates : public PaperChecks {
protected:
    /// A box of 30 × 40 × 20 mm. Its front is red, its right green, its top blue, its left yellow and its bottom cyan;
    /// its back is magenta, but grey along its upper edge.
    static void writeDie() {
        write("blocks.mtl",
              "newmtl f\nKd 1 0 0\nnewmtl r\nKd 0 1 0\nnewmtl t\nKd 0 0 1\nnewmtl l\nKd 1 1 0\nnewmtl u\nKd "
              "0 1 1\nnewmtl b\nKd 1 0 1\nnewmtl g\nKd 0.6 0.6 0.6\n");
        constexpr double skin = 0.01;
        write("die.obj", objOf({{"f", {0, 0, 20}, {30, 40, skin}, 0, "f"},
                                {"r", {30, 0, 0}, {skin, 40, 20}, 0, "r"},
                                {"t", {0, 40, 0}, {30, skin, 20}, 0, "t"},
                                {"l", {-skin, 0, 0}, {skin, 40, 20}, 0, "l"},
                                {"u", {0, -skin, 0}, {30, skin, 20}, 0, "u"},
                                {"b", {0, 0, -skin}, {30, 30, skin}, 0, "b"},
                                {"g", {0, 30, -skin}, {30, 10, skin}, 0, "g"}}));
    }

    struct Faces {
        QRectF front, right, top, left, bottom, back;
        std::vector<QRectF> dashes;
    };

    static Faces facesIn(const std::string& arrangement) {
        writeDie();
        succeed("oriel render die.obj --units mm --shading unlit --samples 1 --scale 1:1 --dpi 101.6 --sheet " +
                arrangement + " -o a.pdf");
        const QImage page = printed("a.pdf", 4);
        const auto face = [&](QRgb colour) {
            return std::ranges::max(patchesOf(page, 4, colour), {},
                                    [](const QRectF& patch) { return patch.width() * patch.height(); });
        };
        Faces faces{face(0xffff0000), face(0xff00ff00), face(0xff0000ff),
                    face(0xffffff00), face(0xff00ffff), face(0xffff00ff)};
        std::ranges::copy_if(patchesOf(page, 4, 0xff000000), std::back_inserter(faces.dashes), [](const QRectF& ink) {
            return std::abs(std::max(ink.width(), ink.height()) - 3.25) < 0.3 &&
                   std::min(ink.width(), ink.height()) < 0.6;
        });
        for (const QRectF& side : {faces.left, faces.right})
            EXPECT_NEAR(side.top(), faces.front.top(), 0.26);
        for (const QRectF& end : {faces.top, faces.bottom})
            EXPECT_NEAR(end.left(), faces.front.left(), 0.26);
        EXPECT_EQ(faces.dashes.size(), 5);
        return faces;
    }

    /// A level square of 100 units with a round pit in its middle.
    static std::string pitObj(bool isZUp) {
        constexpr int steps = 24;
        std::ostringstream text;
        for (int row = 0; row <= steps; ++row)
            for (int column = 0; column <= steps; ++column) {
                const glm::dvec2 at = glm::dvec2(column, row) * (100.0 / steps) - 50.0;
                const double height = std::min(0.5 * glm::length(at) - 20, 0.0);
                text << "v " << at.x << ' ' << (isZUp ? at.y : height) << ' ' << (isZUp ? height : -at.y) << '\n';
            }
        for (int row = 0; row < steps; ++row)
            for (int first = row * (steps + 1) + 1; first <= row * (steps + 1) + steps; ++first)
                text << "f " << first << ' ' << first + 1 << ' ' << first + steps + 2 << ' ' << first + steps + 1
                     << '\n';
        return text.str();
    }

    static void writeFolder() {
        succeed("mkdir -p finds/deep finds/.hidden");
        writeRedBox("finds/SF10.obj", {30, 20, 10});
        writeRedBox("finds/SF2.obj", {12.5, 40, 6});
        writeRedBox("finds/deep/=1+1.obj", {8, 9, 7});
        writeRedBox("finds/.hidden/old.obj", {1, 1, 1});
        write("finds/register.csv", "1,2,3\n4,5,6\n");
    }

    const std::string plain = " --units mm --shading unlit --samples 1 --dpi 101.6 ";
};

TEST_F(FindPlates, InThirdAngleEachViewLiesOnItsOwnSide) {
    const Faces faces = facesIn("third-angle");
    EXPECT_LT(faces.top.bottom(), faces.front.top());
    EXPECT_GT(faces.bottom.top(), faces.front.bottom());
    EXPECT_LT(faces.left.right(), faces.front.left());
    EXPECT_GT(faces.right.left(), faces.front.right());
    EXPECT_GT(faces.back.left(), faces.right.right());
}

TEST_F(FindPlates, InFirstAngleEachViewLiesOpposite) {
    const Faces faces = facesIn("first-angle");
    EXPECT_GT(faces.top.top(), faces.front.bottom());
    EXPECT_LT(faces.bottom.bottom(), faces.front.top());
    EXPECT_GT(faces.left.left(), faces.front.right());
    EXPECT_LT(faces.right.right(), faces.front.left());
}

TEST_F(FindPlates, InTheCrossTheReverseHangsUpsideDownFromTheBottomEdge) {
    const Faces faces = facesIn("cross");
    EXPECT_LT(faces.top.bottom(), faces.front.top());
    EXPECT_GT(faces.right.left(), faces.front.right());
    EXPECT_NEAR(faces.back.left(), faces.front.left(), 0.26);
    EXPECT_NEAR(faces.back.top() - faces.bottom.bottom(), 8, 0.6); // Upright, the grey edge would add 10 mm.
}

TEST_F(FindPlates, APitIsLitFromTheUpperLeft) {
    write("y.obj", pitObj(false));
    write("z.obj", pitObj(true));
    for (const std::string flags :
         {"y.obj --up-axis y --scale 1:1 -o a.png", "z.obj --up-axis z --paper a4 -o a.png",
          "y.obj --up-axis y --scale 1:1 -o a.svg", "z.obj --up-axis z --scale 1:1 --sun -o a.png"}) {
        succeed("oriel render --view top --units mm --dpi 25.4 " + flags);
        const QImage plate = printed(flags.substr(flags.size() - 5), 1);
        const auto light = [&](int x, int y) { return qGray(plate.pixel(plate.rect().center() + QPoint(x, y))); };
        // A pit's far wall faces the light.
        EXPECT_GT(light(0, 20), light(0, -20) + 10) << flags;
        EXPECT_GT(light(20, 0), light(-20, 0) + 5) << flags;
    }
}

TEST_F(FindPlates, AFolderGivesNumberedFindsAtOneScaleAndATableOfSizes) {
    writeFolder();
    succeed("oriel render finds --views front --scale 1:1 -o plate.pdf" + plain);
    EXPECT_EQ(read("plate-sizes.csv"),
              "number,name,width_mm,height_mm,depth_mm,plate,unit\r\n1,\"SF2\",12.5,40,6,1,known\r\n"
              "2,\"SF10\",30,20,10,1,known\r\n3,\"'=1+1\",8,9,7,1,known\r\n");
    ASSERT_EQ(pageCount("plate.pdf"), 2);
    EXPECT_THAT(wordsOn("plate.pdf"), testing::AllOf(HasSubstr("1 SF2"), HasSubstr("2 SF10"), HasSubstr("3 =1+1")));
    EXPECT_THAT(wordsOn("plate.pdf", 2), HasSubstr("2 SF10 30.0 20.0 10.0 1"));
    std::multiset<int> heights;
    for (const QRectF& find : patchesOf(printed("plate.pdf", 4), 4, 0xffff0000))
        heights.insert(qRound(find.height()));
    EXPECT_EQ(heights, (std::multiset{9, 20, 40}));
}

TEST_F(FindPlates, AVesselIsMeasuredAsItIsDrawn) {
    const glm::dmat4 tilt = glm::rotate(glm::dmat4(1), 0.6, glm::dvec3(1, 0, 0));
    std::filesystem::create_directory("pots");
    write("pots/pot.stl", stlOfFacets(movedFacets(ThrownPot().facets(), tilt)));
    succeed("oriel render pots --units mm --vessel --dpi 10 -o plate.pdf");
    EXPECT_THAT(read("plate-sizes.csv"),
                testing::ContainsRegex("\"pot\",(120|119.9)[.0-9]*,(100|99.9)[.0-9]*,(120|119.9)"));
}

TEST_F(FindPlates, ABadFileIsNamedAndTheOthersAreStillDrawn) {
    writeFolder();
    write("finds/SF5.ply", "not a model");
    const Outcome outcome = shell("oriel render finds --dpi 10 --scale 1:500 --size-table sizes.csv -o plate.pdf");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.error, testing::AllOf(HasSubstr("SF5.ply"), HasSubstr("the finds state no units")));
    EXPECT_THAT(read("sizes.csv"), HasSubstr("2,\"SF10\",30000,20000,10000,1,assumed"));
    EXPECT_EQ(bitmapCount("plate.pdf"), 9);
    EXPECT_THAT(shell("mkdir empty; oriel render empty -o plate.pdf").error, HasSubstr("no models"));
}

TEST_F(FindPlates, ASceneInTheFolderTakesThePlaceOfItsModel) {
    writeFolder();
    succeed("oriel save finds/SF2.obj --transform 0,0,0,0,0,90:@1 -o finds/SF2.oriel && oriel render finds -o a.pdf" +
            plain);
    EXPECT_THAT(read("a-sizes.csv"),
                testing::AllOf(HasSubstr("1,\"SF2\",40,12.5,6,"), testing::Not(HasSubstr("\n4,"))));
}

TEST_F(FindPlates, TheModelsOfASceneAreFindsInASavedExport) {
    writeFolder();
    succeed("oriel save finds/SF2.obj finds/SF10.obj --units mm --transform 100,0,0,0,0,90:@2 -o s.oriel && oriel save "
            "s.oriel --finds --dpi 20 --save-export plate.pdf -o s.oriel && oriel render s.oriel --exports all -o out");
    EXPECT_THAT(read("out/plate-sizes.csv"), HasSubstr("1,\"SF2\",12.5,40,6,1,known\r\n2,\"SF10\",20,30,10,1,known"));
    EXPECT_EQ(shell("oriel save s.oriel --finds --size-table ../x.csv --save-export b.pdf -o s.oriel").status, 2);
}

} // namespace oriel::test
