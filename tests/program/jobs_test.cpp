#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

#include <sstream>

namespace oriel::test {
namespace {

namespace fs = std::filesystem;

/// Each box is its least and greatest corner. `gap` opens every box's first side along its edge.
std::string boxesObj(const std::vector<std::pair<glm::dvec3, glm::dvec3>>& boxes, double gap = 0) {
    std::ostringstream text;
    text.precision(12);
    for (const auto& [least, most] : boxes) {
        for (int corner = 0; corner < 8; ++corner)
            text << "v " << ((corner & 1) != 0 ? most : least).x << ' ' << ((corner & 2) != 0 ? most : least).y << ' '
                 << ((corner & 4) != 0 ? most : least).z << '\n';
        for (const double y : {least.y, most.y})
            text << "v " << least.x + gap << ' ' << y << ' ' << least.z << '\n';
        text << "f -2 -1 -7 -9\nf -6 -5 -3 -4\nf -10 -9 -5 -6\nf -8 -4 -3 -7\nf -10 -6 -4 -8\nf -9 -7 -3 -5\n";
    }
    return text.str();
}

} // namespace

/// A scene that holds a whole job, from the command line.
class Jobs : public Sandbox {
protected:
    Jobs() { writeRoom(); }

    static void save(const std::string& flags) {
        succeed(std::string("oriel save ") + (fs::exists("s.oriel") ? "s.oriel" : "room.obj") + " -o s.oriel " + flags);
    }

    /// In square units, of a plan of the square from -1 to 5.
    static double filledArea(const std::string& obj) {
        write("cut.obj", obj);
        const QImage plan = render("cut.obj --section y=1 --projection orthographic --position 2,9,2 --angles -90,0,0 "
                                   "--box -3,3,3,-3 --size 300x300 --cut-colour '#ff0000' --shading unlit");
        int filled = 0;
        for (int y = 0; y < plan.height(); ++y)
            for (int x = 0; x < plan.width(); ++x)
                filled += qRed(plan.pixel(x, y)) > 128 && qGreen(plan.pixel(x, y)) < 60 ? 1 : 0;
        return filled / 2500.0;
    }
};

TEST_F(Jobs, TwoPlansWithTheirOwnCutsAndLooks) {
    const std::string low = "--view top --projection orthographic --section y=-1 --exposure 1";
    const std::string high = "--view top --projection orthographic --section y=1 --exposure -1 --hide box4";
    save(low + " --save-view Low --keep all");
    save(high + " --save-view High --keep all");
    save("--exposure 3 --section x=0 --hide box2");
    EXPECT_EQ(
        shareDiffering(render("s.oriel --camera Low --size 160x120"), render("room.obj --size 160x120 " + low), 1), 0);
    EXPECT_EQ(
        shareDiffering(render("s.oriel --camera High --size 160x120"), render("room.obj --size 160x120 " + high), 1),
        0);
}

TEST_F(Jobs, AViewFollowsTheSceneInWhatItDoesNotKeep) {
    save("--view iso --section y=0 --save-view Bare");
    save("--save-view Cut --keep cut");
    save("--exposure 2 --section x=0");
    const std::string size = " --size 160x120";
    EXPECT_EQ(shareDiffering(render("s.oriel --camera Bare" + size), render("s.oriel" + size), 1), 0);
    EXPECT_EQ(shareDiffering(render("s.oriel --camera Cut" + size),
                             render("room.obj --view iso --section y=0 --exposure 2" + size), 1),
              0);
}

TEST_F(Jobs, SavedExportsAreMadeAgainAndOneFailureStopsNoOther) {
    save("--view top --save-view 'Plan, ground'");
    save("--save-export 'plans/{view}.png' --views 'Plan, ground,active' --size 64x48");
    save("--save-export dome.jpg --projection fisheye --stereo anaglyph --size 80");
    succeed("oriel render s.oriel --exports all -o out");
    EXPECT_EQ(load("out/dome.jpg").size(), QSize(80, 80));
    EXPECT_EQ(std::distance(fs::directory_iterator("out/plans"), {}), 2);
    EXPECT_EQ(info("s.oriel")["exports"].size(), 2);

    write("second/plans", "a file in the folder's way");
    EXPECT_EQ(shell("oriel render s.oriel --exports all -o second").status, 1);
    EXPECT_TRUE(fs::exists("second/dome.jpg"));
}

TEST_F(Jobs, SavedNamesCannotLeaveTheFolder) {
    for (const std::string name : {"../a.png", "/tmp/a.png", "x/../../a.png"})
        EXPECT_EQ(shell("oriel save room.obj -o bad.oriel --save-export " + name).status, 2) << name;
    save("--save-export link/a.png --size 16");
    const std::string scene = read("s.oriel");
    fs::create_directories("out");
    fs::create_directory_symlink("..", "out/link");
    EXPECT_THAT(shell("oriel render s.oriel --exports all -o out").error, HasSubstr("out of the chosen folder"));
    for (const std::string& name : {std::string("../a.png"), fs::absolute("a.png").string()}) {
        write("s.oriel", replaced(scene, "link/a.png", name));
        EXPECT_NE(shell("oriel render s.oriel --exports all -o out").status, 0) << name;
    }
    EXPECT_FALSE(fs::exists("a.png"));
}

TEST_F(Jobs, ARevisionKeepsEditsAndNamesThoseThatItCannot) {
    write("a.gltf", squaresGltf({{"Roof", 0}, {"Shed", 2}, {"Wall", 4}}));
    write("b.gltf", squaresGltf({{"Wall", 4}, {"Roof", 0}}));
    succeed("oriel save a.gltf -o s.oriel --hide '@1#1' --hide '@1#2' --save-view Open --keep parts");
    const Outcome replacing = shell("oriel save s.oriel -o s.oriel --replace-model b.gltf");
    EXPECT_EQ(replacing.status, 0);
    EXPECT_THAT(replacing.error, testing::AllOf(HasSubstr("'Shed' is no longer"), testing::Not(HasSubstr("Roof"))));
    EXPECT_EQ(shareDiffering(render("s.oriel --size 80x60"), render("b.gltf --hide Roof --size 80x60"), 1), 0);
}

TEST_F(Jobs, MarksBecomeATableWhoseTextStaysText) {
    save(R"(--mark-unit cm --mark 'distance:0,0,0:3,4,0==SUM(A1), "x"' --mark 'pin:1,2,3=Säule')");
    EXPECT_THAT(shell("oriel save s.oriel -o marks.csv").error, HasSubstr("states no units"));
    EXPECT_EQ(read("marks.csv"), "number,kind,text,value,unit,x,y,z,shown\r\n"
                                 "1,distance,\"'=SUM(A1), \"\"x\"\"\",500,cm,0,0,0,yes\r\n"
                                 "2,pin,\"Säule\",,,1,2,3,yes\r\n");
}

TEST_F(Jobs, CutsAreFilledThroughHolesAndWhereSolidsMeet) {
    const double slack = 0.4; // The outline takes a pixel from each side.
    EXPECT_NEAR(filledArea(boxesObj({{{0, 0, 0}, {2, 2, 2}}}, 2e-6)), 4, slack);
    EXPECT_NEAR(filledArea(boxesObj({{{0, 0, 0}, {2, 2, 2}}, {{2, 0, 0}, {4, 2, 2}}})), 8, slack);
    EXPECT_NEAR(filledArea(boxesObj({{{0, 0, 0}, {2, 2, 2}}, {{1, 0, 1}, {3, 2, 3}}})), 7, slack);
    // Four walls around a room, which stays empty.
    EXPECT_NEAR(filledArea(boxesObj(
                    {{{0, 0, 0}, {4, 2, 1}}, {{0, 0, 3}, {4, 2, 4}}, {{0, 0, 1}, {1, 2, 3}}, {{3, 0, 0}, {4, 2, 4}}})),
                12, 2 * slack);
}

} // namespace oriel::test
