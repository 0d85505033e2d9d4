#include "core/base/colour.h"
#include "tests/support/blocks.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

/// A door whose frame and pane are one part, before a red wall; and a blue one behind the camera.
class MaterialEdits : public Sandbox {
protected:
    MaterialEdits() {
        write("blocks.mtl", "newmtl Oak: light\nKd 0.6 0.4 0.2\nnewmtl Pane\nKd 0.5 0.5 0.5\nnewmtl Red\nKd 1 0 "
                            "0\nnewmtl Blue\nKd 0 0 1\n");
        write("door.obj", objOf({{"door", {-2, -1, 0}, {2, 2, 0.1}, 0, "Oak: light"},
                                 {"door", {0, -1, 0}, {2, 2, 0.1}, 0, "Pane"},
                                 {"wall", {-9, -9, -2}, {18, 18, 0.1}, 0, "Red"},
                                 {"back", {-9, -9, 6}, {18, 18, 0.1}, 0, "Blue"}}));
    }

    /// Of the frame and of the pane.
    static std::pair<QRgb, QRgb> colours(const std::string& arguments) {
        const QImage picture = render(
            arguments +
            " --position 0,0,4 --target 0,0,0 --size 40x20 --environment white --occlusion off --mirror-size 32");
        return {picture.pixel(10, 10), picture.pixel(30, 10)};
    }
};

TEST_F(MaterialEdits, APaneIsSeparateFromItsFrame) {
    const QRgb oak = colours("door.obj").first;
    const auto [frame, glass] = colours("door.obj --material finish=glass:Pane");
    EXPECT_EQ(frame, oak);
    EXPECT_GT(qRed(glass), 200);
    EXPECT_LT(qGreen(glass), 90);
    const auto [sameFrame, mirror] = colours("door.obj --shading unlit --material finish=mirror:Pane");
    EXPECT_LE(difference(sameFrame, qRgb(153, 102, 51)), 1);
    EXPECT_LE(difference(mirror, qRgb(0, 0, 255)), 2);
}

TEST_F(MaterialEdits, ColourAndGlowAreSavedAndFollowARevision) {
    succeed("oriel save door.obj -o s.oriel --material 'colour=#20c040:Oak: light' --material 'Colour = #404040, "
            "glow=3:@1/Pane'");
    EXPECT_LE(difference(colours("s.oriel --shading unlit").first, qRgb(0x20, 0xc0, 0x40)), 1);
    // Under white light of radiance 1, a matt grey gives back its own 0.051; and it glows with three times that.
    EXPECT_NEAR(qGreen(colours("s.oriel --tone-mapping off").second), 255 * srgbFromLinear(4 * 0.051F + 0.02F), 8);

    write("revised.obj", objOf({{"door", {-2, -1, 0}, {4, 2, 0.1}, 0, "Oak: light"}}));
    const Outcome revised = shell("oriel save s.oriel --replace-model revised.obj -o t.oriel");
    EXPECT_THAT(revised.error, HasSubstr("'Pane' is no longer in the model, so --material"));
    EXPECT_LE(difference(colours("t.oriel --shading unlit").second, qRgb(0x20, 0xc0, 0x40)), 1);
}

TEST_F(MaterialEdits, AnExportedModelHasThem) {
    succeed("oriel save door.obj -o door.glb --material metalness=1,roughness=0.25,colour=red:Pane");
    EXPECT_LE(difference(colours("door.glb").second,
                         colours("door.obj --material metalness=1,roughness=0.25,colour=red:Pane").second),
              1);
    EXPECT_GT(difference(colours("door.glb").second, colours("door.obj").second), 50);
}

TEST_F(MaterialEdits, WrongOnesAreRefused) {
    EXPECT_THAT(info("door.obj")["materials"].get<Texts>(),
                testing::UnorderedElementsAre("Oak: light", "Pane", "Red", "Blue"));
    for (const std::string edit : {"roughness=2:Pane", "shine=1:Pane", "Pane", "glow=1:"}) {
        const Outcome outcome = shell("oriel render door.obj -o a.png --material " + edit);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.error, HasSubstr("--material: expected KEY=VALUE"));
    }
    EXPECT_THAT(shell("oriel render door.obj -o a.png --material glow=1:Pine").error,
                HasSubstr("no material called 'Pine'"));
}

} // namespace oriel::test
