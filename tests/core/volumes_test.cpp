#include "core/scene/marks/volume.h"
#include "tests/support/blocks.h"
#include "tests/support/sandbox.h"
#include "tests/support/terrains.h"

#include <numbers>

namespace oriel::test {

class Volumes : public Sandbox {
protected:
    static CutAndFill measure(const std::string& mark, const Stage& stage) {
        return volumeOf(Mark::parse("volume:" + mark).value(), stage);
    }
    /// Of radius 3 and height 2, on level ground at 50.
    static double cone(double x, double y) { return 50 + std::max(0.0, 2 - std::hypot(x - 5, y - 5) * 2 / 3); }
    static constexpr double coneVolume = std::numbers::pi * 9 * 2 / 3;
};

TEST_F(Volumes, AConeAtSurveyCoordinatesAsAMeshAndAsClouds) {
    const Terrain terrain{cone, {10, 10}, 0.08, {400'000, 5'000'000}};
    for (const auto& scene :
         {terrain.meshScene(), cloudSceneOf(terrain.gridPoints()), cloudSceneOf(terrain.randomPoints())}) {
        const CutAndFill volume =
            measure("400001,5000001,50:400009,5000001,50:400009,5000009,50:400001,5000009,50", Stage({scene}));
        EXPECT_NEAR(volume.cut, coneVolume, 0.002 * coneVolume);
        EXPECT_NEAR(volume.fill, 0, 1e-4);
        EXPECT_EQ(volume.missingShare, 0);
    }
}

TEST_F(Volumes, CutAndFillAboutALevelWithinAConcaveOutline) {
    const Stage stage({Terrain{[](double x, double) { return x; }, {10, 10}, 5, {0, 0}, UpAxis::Y}.meshScene()});
    // An L: 8 wide for z from -1 to -3, and 2 wide up to -9.
    const CutAndFill volume = measure("1,0,-1:9,0,-1:9,0,-3:3,0,-3:3,0,-9:1,0,-9:4", stage);
    EXPECT_NEAR(volume.cut, 2 * 12.5, 0.005);
    EXPECT_NEAR(volume.fill, 2 * 4.5 + 6 * 4, 0.005);
    EXPECT_NEAR(measure("1,1,-1:9,9,-1:9,9,-9", stage).cut, 0, 1e-6) << "The plane of the corners is the slope itself";
    EXPECT_NEAR(measure("1,0,-1:9,0,-9:9,0,-1:1,0,-9:0", stage).cut, 32 * 5, 0.1) << "An outline that crosses itself";
    EXPECT_EQ(measure("1,0,-1:1,5,-1:1,7,-1", stage).missingShare, 1);
}

TEST_F(Volumes, UprightWallsAndMissingGround) {
    const Scenes scenes = {sceneOf({{"ground", {0, -1, 0}, {10, 1, 10}}, {"wall", {1, 0, 4.013}, {8, 2, 0.3}}})};
    const CutAndFill volume = measure("0,0,0:12.5,0,0:12.5,0,10:0,0,10", Stage(scenes, {.sections = {{{0, 1, 0}, 1}}}));
    EXPECT_NEAR(volume.cut, 4.8, 0.005) << "A section does not count";
    EXPECT_NEAR(volume.missingShare, 0.2, 1e-4);
    EXPECT_EQ(measure("0,0,0:10,0,0:10,0,10:0,0,10", Stage(scenes, {.hidden = {"wall"}})).cut, 0);
}

TEST_F(Volumes, AgainstAnotherModelEvenWhenThatIsHidden) {
    const Scenes scenes = {Terrain{cone, {10, 10}, 0.1}.meshScene(),
                           Terrain{[](double, double) { return 51; }, {10, 10}, 10}.meshScene()};
    for (const Texts& hidden : {Texts{}, Texts{"@2"}}) {
        const CutAndFill volume = measure("0,0,0:10,0,0:10,10,0:0,10,0:@2", Stage(scenes, {.hidden = hidden}));
        EXPECT_NEAR(volume.cut, coneVolume / 8, 0.01);
        EXPECT_NEAR(volume.net(), coneVolume - 100, 0.02);
    }
    Marks marks = {Mark::parse("volume:0,0,0:1,0,0:1,1,0:@3=Pit").value(),
                   Mark::parse("volume:0,0,0:1,0,0:1,1,0:@1").value()};
    forgetModel(marks, 0);
    ASSERT_EQ(marks.size(), 1);
    EXPECT_EQ(marks[0].text(), "volume:0,0,0:1,0,0:1,1,0:@2=Pit");
    for (const char* wrong : {"volume:0,0,0:1,0,0:5", "volume:0,0,0:1,0,0:1,1,0:@0", "area:0,0,0:1,0,0:1,1,0:5"})
        EXPECT_FALSE(Mark::parse(wrong)) << wrong;
}

TEST_F(Volumes, ALabelDoesNotWaitWhereThereIsAWorker) {
    const Stage stage({sceneOf({{"block", {0, 0, 0}, {2, 3, 2}}})});
    const Mark mark = Mark::parse("volume:0,0,0:4,0,0:4,0,2:0,0,2").value();
    const MeasureFormat format({MarkUnit::Metre, 1}, stage);
    std::promise<void> finished;
    const VolumeWorker worker([&] { finished.set_value(); });
    EXPECT_EQ(format.valueOf(mark), "measuring…");
    finished.get_future().wait();
    EXPECT_EQ(format.valueOf(mark), "cut 12.0 m³, fill 0.0 m³, net +12.0 m³ (50.0% without data)");
}

TEST_F(Volumes, AreKeptInASceneAndListedInItsTable) {
    write("after.obj", objOf({{"ground", {0, -2, 0}, {4, 1, 4}}}));
    write("before.obj", objOf({{"ground", {0, -2, 0}, {4, 2, 4}}}));
    const std::string outline = " --mark volume:1,0,1:3,0,1:3,0,3:1,0,3";
    succeed("oriel save after.obj before.obj" + outline + ":@2=Spit" + outline +
            ":-0.5 --mark pin:0,0,0 -o s.oriel && oriel save s.oriel -o s.csv");
    EXPECT_EQ(read("s.csv"), "number,kind,text,value,unit,x,y,z,shown,cut,fill,missing,base\r\n"
                             "1,volume,\"Spit\",-4,m3,1,0,1,yes,0,4,0,model 2\r\n"
                             "2,volume,\"\",2,m3,1,0,1,yes,2,0,0,-0.5\r\n"
                             "3,pin,\"\",,,0,0,0,yes,,,,\r\n");
    const Outcome refused = shell("oriel save after.obj" + outline + ":@2 -o t.csv");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.error, HasSubstr("--mark: a volume against model 2"));
}

} // namespace oriel::test
