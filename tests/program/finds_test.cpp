#include "tests/support/finds.h"
#include "tests/support/sandbox.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::test {

class FindsFromScripts : public Sandbox {
protected:
    static glm::dmat4 tumble() { return glm::rotate(glm::translate(glm::dmat4(1), {80, -20, 5}), 2.0, {1, 2, 0.5}); }

    /// A cone of this lean about y, 40 mm in radius at its foot and 50 high, with two squares of its 72 by 10 in
    /// colour: red from 20° to 25° right of the front and 35 to 40 mm up, and blue from 90° to 95° and 5 to 10 mm up.
    static void writePainted(double lean) {
        constexpr int sectors = 72;
        std::string corners;
        std::string faces;
        for (int square = 0; square < sectors * 10; ++square) {
            const glm::ivec2 place(square / 10, square % 10);
            for (const glm::ivec2 corner : {glm::ivec2(0, 0), glm::ivec2(1, 0), glm::ivec2(1, 1), glm::ivec2(0, 1)}) {
                const glm::dvec2 at = 5 * (place + corner);
                const double radius = 40 + lean * at.y;
                corners += formatNumber(radius * std::sin(glm::radians(at.x))) + " " + formatNumber(at.y) + " " +
                           formatNumber(radius * std::cos(glm::radians(at.x))) +
                           (place == glm::ivec2(4, 7)    ? " 255 0 0\n"
                            : place == glm::ivec2(18, 1) ? " 0 0 255\n"
                                                         : " 0 255 0\n");
            }
            faces += "4";
            for (int corner = 0; corner < 4; ++corner)
                faces += " " + std::to_string(4 * square + corner);
            faces += "\n";
        }
        write("painted.ply", "ply\nformat ascii 1.0\nelement vertex " + std::to_string(40 * sectors) +
                                 "\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\n"
                                 "property uchar green\nproperty uchar blue\nelement face " +
                                 std::to_string(10 * sectors) +
                                 "\nproperty list uchar int vertex_indices\nend_header\n" + corners + faces);
    }

    /// At four pixels a millimetre.
    static QImage unrolled(const std::string& flags = "") {
        return render("painted.ply --units mm --up-axis y --projection rollout --shading unlit --background white "
                      "--scale 1:1 --dpi 101.6 " +
                      flags);
    }

    static glm::dvec2 middleOf(const QImage& picture, QRgb colour) {
        const QPointF middle = QRectF(boundsOf(picture, colour)).center();
        return glm::dvec2(middle.x(), middle.y()) / 4.0;
    }

    static constexpr QRgb red = qRgb(255, 0, 0);
    static constexpr QRgb green = qRgb(0, 255, 0);
    static constexpr QRgb blue = qRgb(0, 0, 255);
};

TEST_F(FindsFromScripts, InfoReportsAVesselAndASceneKeepsItsAxis) {
    const ThrownPot pot;
    write("pot.stl", stlOfFacets(movedFacets(pot.facets(), tumble())));
    EXPECT_FALSE(info("pot.stl").contains("vessel"));
    const Json vessel = info("pot.stl --vessel")["vessel"];
    EXPECT_NEAR(vessel["rimDiameter"], 120, 0.1);
    EXPECT_NEAR(vessel["capacityLitres"], pot.capacity() / 1e6, 0.002);
    EXPECT_NEAR(vessel["axis"]["direction"][1], tumble()[2].y, 1e-3);
    EXPECT_THAT(succeed("oriel info pot.stl --vessel"), HasSubstr("12 cm across; 100% survives"));

    succeed("oriel save pot.stl --orient vessel -o pot.oriel");
    EXPECT_THAT(read("pot.oriel"), HasSubstr("\"vessel-axis\""));
    const Json standing = info("pot.oriel --vessel");
    EXPECT_NEAR(standing["vessel"]["axis"]["direction"][2], 1, 1e-9);
    EXPECT_NEAR(standing["bounds"]["max"][2], 100, 0.05);
    EXPECT_NEAR(standing["bounds"]["min"][0], -60, 0.05);
}

TEST_F(FindsFromScripts, TheDrawingIsTrueToScaleAsAPictureAndAsVectors) {
    write("pot.stl", stlOfFacets(movedFacets(ThrownPot().facets(), tumble())));
    const std::string flags = "pot.stl --vessel --vessel-figures off --scale 1:2 ";
    const QImage picture = render(flags + "--dpi 101.6");
    const auto isInk = [&](double x, double height) {
        return qGray(picture.pixel(int(picture.width() / 2.0 + 2 * x),
                                   int(picture.height() / 2.0 + 100 - 2 * height))) < 40;
    };
    EXPECT_TRUE(isInk(-59, 50) && isInk(-55, 50) && isInk(-30, 3));
    EXPECT_FALSE(isInk(-61, 50) || isInk(-53, 50) || isInk(57, 50) || isInk(30, 3));

    succeed("oriel render " + flags +
            "--shading lines -o pot.svg && rsvg-convert -d 254 -p 254 -b white pot.svg -o v.png");
    const QRect inked = boundsOf(load("v.png").copy(0, 0, 2000, 600), qRgb(0, 0, 0));
    EXPECT_NEAR(inked.width(), 600, 3);
    succeed("oriel render pot.stl --vessel -o pot.pdf --dpi 40");
    EXPECT_THAT(succeed("pdftotext pot.pdf -"), HasSubstr("12 cm (100%)"));
}

TEST_F(FindsFromScripts, ARolloutIsTrueToScaleUprightAndNotMirrored) {
    writePainted(0);
    const QImage picture = unrolled();
    const QRect sheet = boundsOf(picture, green);
    EXPECT_NEAR(sheet.width() / 4.0, 2 * 72 * 40 * std::sin(glm::radians(2.5)), 0.55); // Its two end pixels are mixed.
    EXPECT_NEAR(sheet.height() / 4.0, 50, 0.3);
    const glm::dvec2 front = middleOf(picture, green);
    EXPECT_LT(glm::distance(middleOf(picture, red) - front, {40 * glm::radians(22.5), -12.5}), 0.25);
    EXPECT_LT(glm::distance(middleOf(picture, blue) - front, {40 * glm::radians(92.5), 17.5}), 0.25);

    const QImage turned = unrolled("--seam 60 --radius 20");
    EXPECT_NEAR(middleOf(turned, blue).x - middleOf(turned, green).x, 20 * glm::radians(32.5 - 180), 0.25);
    EXPECT_NEAR(render("painted.ply --projection rollout --size 502").height(), 100, 1);
    EXPECT_GT(unrolled("--scale-bar").height(), picture.height());
    succeed("oriel render painted.ply --units mm --projection rollout --dpi 30 -o sheet.pdf");
    EXPECT_THAT(succeed("pdftotext sheet.pdf -"), HasSubstr("1:1"));
}

TEST_F(FindsFromScripts, AConeUnrollsWithoutStretching) {
    writePainted(0.5);
    const QImage picture = unrolled("--unroll-on cone");
    // From the apex, 80 mm below the foot.
    const double sine = 0.5 / std::hypot(1, 0.5);
    const double toRed = (80 + 37.5) * std::hypot(1, 0.5);
    const double toBlue = (80 + 7.5) * std::hypot(1, 0.5);
    EXPECT_NEAR(glm::distance(middleOf(picture, red), middleOf(picture, blue)),
                std::sqrt(toRed * toRed + toBlue * toBlue - 2 * toRed * toBlue * std::cos(glm::radians(70 * sine))),
                0.3);
    EXPECT_EQ(picture.pixel(picture.width() / 2, picture.height() - 25), qRgb(255, 255, 255));
}

TEST_F(FindsFromScripts, ASherdUnrollsAboutItsFittedAxisAndHasNoGhostOpposite) {
    write("sherd.stl", stlOfFacets(movedFacets(ThrownPot{.arc = 60, .rows = 4}.facets(), tumble())));
    const QImage picture = render("sherd.stl --vessel-axis fit --projection rollout --shading unlit --background red "
                                  "--box -188,30,188,-30 --size 376");
    int covered = 0;
    for (int x = 0; x < picture.width(); ++x)
        covered += picture.pixel(x, 30) != red ? 1 : 0;
    EXPECT_NEAR(covered, 20 * glm::pi<double>(), 2);
}

TEST_F(FindsFromScripts, ReliefShowsInEveryDirectionAndProjection) {
    const auto barrel = [](glm::dvec2 at) { return std::sqrt(45 * 45 - at.y * at.y) - grooveDepthAt(at); };
    // Its axis is upright, and its face looks to the front.
    const glm::dmat4 upright({0, 0, -1, 0}, {1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 0, 1});
    write("find.stl", stlOfFacets(movedFacets(tabletFacets(barrel, 0.25), upright)));
    for (const std::string shading : {"curvature", "radiance-scaling", "relief"}) {
        SCOPED_TRACE(shading);
        const std::string flags = "find.stl --legend off --box -10,10,10,-10 --size 80 --shading " + shading;
        const QImage flat = render(flags + " --projection orthographic --view front");
        const QImage rolled = render(flags + " --projection rollout --vessel-axis 0,0,0,0,0,1");
        for (const QImage& picture : {flat, rolled}) {
            EXPECT_LT(qGray(picture.pixel(40, 20)), qGray(picture.pixel(55, 20)) - 60);
            EXPECT_LT(qGray(picture.pixel(20, 40)), qGray(picture.pixel(20, 55)) - 60);
        }
        EXPECT_LT(difference(flat.pixel(46, 20), rolled.pixel(46, 20)), 12);
    }
    const QImage lines = render("find.stl --box -10,40,10,-40 --size 80 --projection rollout --vessel-axis 0,0,0,0,0,1 "
                                "--shading lines --line-width 2");
    EXPECT_NEAR(boundsOf(lines, qRgb(0, 0, 0)).height(), 242, 2);
}

TEST_F(FindsFromScripts, TheRakingLightCastsShadowsOfTheRightLength) {
    // A step of 0.5 mm down towards the right, under a light from the left at 10°.
    write("step.stl", stlOfFacets(tabletFacets([](glm::dvec2 at) { return at.x < 0.1 ? 0.5 : 0.0; }, 0.5)));
    const std::string flags = "step.stl --view top --projection orthographic --box -5,1,5,-1 --size 200 "
                              "--shading raking --raking-light 180,10";
    const QImage plain = render(flags + " --raking-shadows off");
    const QImage shadowed = render(flags);
    const int end = 100 + int(20 * 0.5 / std::tan(glm::radians(10.0)));
    EXPECT_LT(qGray(shadowed.pixel(end - 3, 20)), qGray(plain.pixel(end - 3, 20)) - 50);
    EXPECT_EQ(shadowed.copy(end + 2, 0, 40, 40), plain.copy(end + 2, 0, 40, 40));
    EXPECT_EQ(shadowed.copy(0, 0, 95, 40), plain.copy(0, 0, 95, 40));
}

TEST_F(FindsFromScripts, FlagsThatCannotApplyAreRefused) {
    writePainted(0);
    write("flat.stl", stlOfFacets(tabletFacets([](glm::dvec2) { return 0.0; }, 10)));
    write("cloud.xyz", "0 0 0\n1 0 0\n0 1 1\n");
    for (const auto& [arguments, flag] : std::vector<std::pair<std::string, std::string>>{
             {"painted.ply --projection rollout --stereo anaglyph", "--stereo"},
             {"painted.ply --projection rollout --near 1", "--near"},
             {"painted.ply --projection rollout --cone-angle 10", "--cone-angle"},
             {"painted.ply --seam 10", "--seam"},
             {"painted.ply --vessel --projection fisheye", "--vessel"},
             {"painted.ply --vessel --view top", "--vessel"},
             {"painted.ply --vessel-section 10", "--vessel-section"},
             {"painted.ply --relief-size 1", "--relief-size"},
             {"painted.ply --vessel-axis 0,0,0,0,0,0", "--vessel-axis"},
             {"painted.ply --vessel-axis 0,0,0,0,0,1@2", "--vessel-axis"},
             {"flat.stl --vessel", "--vessel"},
             {"cloud.xyz --projection rollout", "--projection"},
             {"cloud.xyz --shading curvature", "--shading"}}) {
        const Outcome outcome = shell("oriel render " + arguments + " --size 20 -o no.png");
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.error, HasSubstr(flag + ":")) << arguments;
    }
}

} // namespace oriel::test
