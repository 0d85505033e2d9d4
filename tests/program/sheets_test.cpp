#include "tests/support/blocks.h"
#include "tests/support/paper_checks.h"

#include <algorithm>

namespace oriel::test {

/// A red find of 60 × 80 × 40 mm.
class Sheets : public PaperChecks {
protected:
    static constexpr QRgb findRed = 0xffff0000;

    Sheets() { writeRedBox("find.obj", {60, 80, 40}); }

    static std::vector<QRectF> viewsOn(const std::string& file, double resolution = 4, int page = 1) {
        return patchesOf(printed(file, resolution, page), resolution, findRed);
    }

    static void writeHouse() {
        write("house.ifc", read(std::filesystem::path(ORIEL_RELEASED_DATA).parent_path() / "fuzz/seeds/building.ifc"));
    }

    const std::string draw = "oriel render find.obj --units mm --shading unlit --samples 1 --dpi 101.6 ";
};

TEST_F(Sheets, SixSidesOfAFindFitA4AtFullSize) {
    succeed(draw + "--scale 1:1 -o a.pdf");
    EXPECT_EQ(pageCount("a.pdf"), 1);
    EXPECT_NEAR(pageSize("a.pdf").width() + pageSize("a.pdf").height(), 297 + 210, 0.1);
    std::multiset<std::pair<int, int>> sizes;
    for (const QRectF& view : viewsOn("a.pdf"))
        sizes.emplace(qRound(view.width()), qRound(view.height()));
    EXPECT_EQ(sizes, (std::multiset<std::pair<int, int>>{{60, 80}, {60, 80}, {40, 80}, {40, 80}, {60, 40}, {60, 40}}));
}

TEST_F(Sheets, APlacedPictureLiesTrueToATenthOfAMillimetreInEachKindOfFile) {
    for (const std::string file : {"a.pdf", "a.svg", "a.png"}) {
        succeed(draw + "--view front --scale 1:2 --paper 70x80mm --sheet packed --dpi 508 --view-place front=12,7 -o " +
                file);
        const QRectF view = inkBounds(printed(file, 20), 20, findRed);
        // Its picture has half a millimetre to spare.
        EXPECT_NEAR(view.left(), 12.5, 0.1) << file;
        EXPECT_NEAR(view.top(), 7.5, 0.1) << file;
        EXPECT_NEAR(view.width(), 30, 0.101) << file;
        EXPECT_NEAR(view.height(), 40, 0.101) << file;
    }
}

TEST_F(Sheets, ViewsOverflowOntoFurtherPagesOfAJournalsSize) {
    succeed(draw + "--scale 1:1 --paper 110x17cm -o wide.pdf && " + draw +
            "--scale 1:1 --paper 120x170mm -o a.pdf && " + draw +
            "--scale 1:1 --paper 120x170mm --views standard -o a.svg");
    EXPECT_NEAR(pageSize("wide.pdf").width(), 1100, 0.1);
    EXPECT_NEAR(pageSize("a.pdf").width(), 120, 0.1);
    EXPECT_NEAR(pageSize("a.pdf").height(), 170, 0.1);
    const int pages = pageCount("a.pdf");
    EXPECT_GT(pages, 1);
    size_t views = 0;
    for (int page = 1; page <= pages; ++page) {
        views += viewsOn("a.pdf", 2, page).size();
        EXPECT_THAT(replaced(wordsOn("a.pdf", page), " ", ""),
                    HasSubstr(std::to_string(page) + "/" + std::to_string(pages)));
        EXPECT_TRUE(std::filesystem::exists("a-" + std::to_string(page) + ".svg"));
    }
    EXPECT_EQ(views, 6);
    EXPECT_THAT(shell(draw + "--scale 5:1 --paper a4 -o a.pdf").error,
                HasSubstr("5:1 does not fit this paper; 3:1 does"));
}

TEST_F(Sheets, EachViewCanHaveItsOwnScaleCropAndPage) {
    succeed(draw + "--views front,top,left --scale 1:2 --view-scale top=1:1 --view-crop front=10,70,30,-10 "
                   "--view-place left=20,30,2 --view-place front=200,20 -o a.pdf");
    const std::vector<QRectF> views = viewsOn("a.pdf");
    ASSERT_EQ(views.size(), 2);
    EXPECT_EQ(views[0].toRect(), QRect(200, 20, 10, 35));
    EXPECT_EQ(views[1].size().toSize(), QSize(60, 40));
    EXPECT_THAT(wordsOn("a.pdf"), testing::AllOf(HasSubstr("Top 1:1"), HasSubstr("Scale 1:2, or as noted")));
    EXPECT_NEAR(viewsOn("a.pdf", 4, 2).at(0).top(), 30.5, 0.3);
    EXPECT_THAT(shell(draw + "--views front,top --paper a4 --view-place top=290,10 -o a.pdf").error,
                HasSubstr("beyond the edge"));
}

TEST_F(Sheets, TheScaleBarMeasuresWhatItSaysFromZero) {
    succeed(draw + "--view front --scale 1:2 --paper 170x70mm -o a.pdf");
    EXPECT_THAT(wordsOn("a.pdf"), HasSubstr("0 5 10 cm"));
    const std::vector<QRectF> ink = patchesOf(printed("a.pdf", 20), 20, 0xff000000);
    EXPECT_NEAR(std::ranges::max(ink, {}, &QRectF::width).width(), 50, 0.101);
}

TEST_F(Sheets, CroppingToAPartKeepsTheGroundFromDecidingTheScale) {
    write("site.obj", objOf({{"ground", {-200, -1, -200}, {400, 1, 400}}, {"house", {0, 0, 0}, {10, 6, 8}, 0, "red"}}));
    const std::string site = "oriel render site.obj --view top --shading unlit --dpi 25.4 ";
    succeed(site + "-o all.pdf && " + site + "--crop-to house -o house.pdf && " + site +
            "--crop-to house --paper a4 -o house.png");
    EXPECT_THAT(wordsOn("all.pdf"), HasSubstr("1:2500"));
    EXPECT_THAT(wordsOn("house.pdf"), HasSubstr("1:100"));
    EXPECT_NEAR(inkBounds(load("house.png"), 1, findRed).width(), 200, 1);
}

TEST_F(Sheets, ABuildingGetsATitleBlockWithOnlyWhatWasGiven) {
    writeHouse();
    succeed("oriel render house.ifc --views front,top --shading lines -o plain.pdf");
    EXPECT_THAT(wordsOn("plain.pdf"),
                testing::AllOf(HasSubstr("Project"), HasSubstr("house.ifc"), HasSubstr("Front, Top"),
                               testing::Not(HasSubstr("Date")), testing::Not(HasSubstr("Drawn by"))));
    succeed("oriel render house.ifc --views front,top --shading lines --sheet-project 'Mill Lane' --sheet-number A-09 "
            "--sheet-author "
            "RW --sheet-date 'May 2027' --sheet-credit 'Model: us' --scale 1:100 --view-place top=30,30,2 -o set.pdf");
    EXPECT_THAT(wordsOn("set.pdf", 2),
                testing::AllOf(HasSubstr("Mill Lane"), HasSubstr("A-10"), HasSubstr("RW"), HasSubstr("May 2027"),
                               HasSubstr("Model: us"), HasSubstr("1:100")));
}

TEST_F(Sheets, EachViewPrintsOnlyItsOwnMarks) {
    succeed("oriel save find.obj --units mm --view left --projection orthographic --mark pin:0,40,20=Kept --save-view "
            "Side --keep marks -o s.oriel");
    succeed("oriel render s.oriel --views Side,front,back,top --shading lines --mark pin:30,40,40=Face --mark "
            "pin:30,80,20=Crown --mark pin:30,0,20=Unseen -o '{view}.pdf'");
    const auto notesOn = [](const std::string& view) {
        std::string notes;
        for (const std::string note : {"Kept", "Face", "Crown"})
            notes += wordsOn(view + ".pdf").find(note) == std::string::npos ? "" : note;
        return notes;
    };
    EXPECT_EQ(notesOn("Side"), "Kept");
    EXPECT_THAT(notesOn("front"), HasSubstr("Face"));
    EXPECT_THAT(notesOn("back"), testing::Not(HasSubstr("Face")));
    EXPECT_THAT(notesOn("top"), HasSubstr("Crown"));
    EXPECT_THAT(wordsOn("front.pdf") + wordsOn("back.pdf") + wordsOn("top.pdf"), HasSubstr("Unseen"));
}

TEST_F(Sheets, ASavedExportKeepsItsPlacesAndABatchGivesEachModelItsSheet) {
    const std::string flags =
        "--units mm --shading unlit --dpi 50.8 --views front,top --scale 1:2 --view-place top=9,11 ";
    succeed("oriel save find.obj " + flags +
            "--save-export set.pdf -o s.oriel && oriel render s.oriel --exports all -o out");
    EXPECT_NEAR(viewsOn("out/set.pdf").at(0).top(), 11.5, 0.5);
    succeed("mkdir in; cp find.obj blocks.mtl in; cp find.obj in/other.obj; oriel render in " + flags +
            "-o '{model}.svg'");
    EXPECT_EQ(read("find.svg").size() + 2, read("other.svg").size()); // Its name is in the title and at the foot.
}

} // namespace oriel::test
