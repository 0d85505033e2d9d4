#include "tests/support/sandbox.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace oriel::test {

class CoincidentFaces : public Sandbox {
protected:
    CoincidentFaces() {
        write("sheets.mtl", "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\nnewmtl film\nKd 0 1 0\nd 0.5\n");
    }

    /// A regular polygon as a fan of triangles, in a plane that is aslant to every axis and `gap` before the origin.
    static std::string sheet(const std::string& material, int corners, double radius, bool facesEye = true,
                             double gap = 0) {
        const glm::dmat3 slant(glm::rotate(glm::dmat4(1), 0.6, glm::normalize(glm::dvec3(1, 2, 0.5))));
        std::string text = "usemtl " + material + "\n";
        for (int corner = 0; corner < corners; ++corner) {
            const double angle = glm::radians((facesEye ? 360.0 : -360.0) * corner / corners);
            const glm::dvec3 point = slant * glm::dvec3(radius * std::cos(angle), radius * std::sin(angle), gap);
            text += "v " + formatNumber(point.x) + " " + formatNumber(point.y) + " " + formatNumber(point.z) + "\n";
        }
        for (int corner = 1; corner + 1 < corners; ++corner)
            text += "f -1 -" + std::to_string(corner + 2) + " -" + std::to_string(corner + 1) + "\n";
        return text;
    }

    static QImage pictureOf(const std::string& objects, const std::string& flags) {
        write("sheets.obj", "mtllib sheets.mtl\n" + objects);
        return render("sheets.obj --shading unlit --background black --size 120x80 --position 0,1,4 --target 0,0,0 " +
                      flags);
    }

    /// The green sheet is the larger, so where it wins, no trace of red is left.
    static void expectOnlyGreen(const std::string& objects, const std::string& flags = "") {
        const QImage picture = pictureOf(objects, flags);
        int reddest = 0;
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x)
                reddest = std::max(reddest, qRed(picture.pixel(x, y)));
        EXPECT_EQ(reddest, 0) << flags;
        EXPECT_FALSE(boundsOf(picture, qRgb(0, 255, 0)).isEmpty()) << flags;
    }
};

TEST_F(CoincidentFaces, TheLaterPartWinsThroughEveryCamera) {
    for (const char* flags : {"", "--samples 1", "--projection orthographic", "--projection fisheye", "--near 0.0001",
                              "--projection equirectangular --stereo top-bottom", "--projection cubemap",
                              "--stereo side-by-side", "--section x=0.5 --cut-colour black"})
        expectOnlyGreen("o a\n" + sheet("red", 23, 9) + "o b\n" + sheet("green", 5, 12), flags);
}

TEST_F(CoincidentFaces, AFrontBeatsALaterBack) {
    expectOnlyGreen("o a\n" + sheet("green", 5, 12) + "o b\n" + sheet("red", 23, 9, false));
    expectOnlyGreen("o a\n" + sheet("red", 23, 9, false) + "o b\n" + sheet("green", 5, 12, false));
}

TEST_F(CoincidentFaces, AMillimetreIsNoCoincidence) {
    expectOnlyGreen("o a\n" + sheet("green", 5, 2, true, 0.001) + "o b\n" + sheet("red", 23, 1.5), "--samples 4");
}

TEST_F(CoincidentFaces, WithinOneMeshTheLaterTriangleWins) {
    // By their corners' colours, since materials would part them.
    const auto coloured = [](const std::string& text, const std::string& colour) {
        std::string result;
        for (const std::string_view line : split(text, '\n'))
            if (!line.starts_with("usemtl"))
                result += std::string(line) + (line.starts_with("v ") ? " " + colour : "") + "\n";
        return result;
    };
    expectOnlyGreen(coloured(sheet("", 23, 9), "1 0 0") + coloured(sheet("", 5, 12), "0 1 0"));
}

TEST_F(CoincidentFaces, AFilmTintsAWallEvenly) {
    const QImage picture = pictureOf("o a\n" + sheet("film", 23, 90) + "o b\n" + sheet("red", 5, 120), "--fov 20");
    QImage even = picture;
    even.fill(qRgb(188, 188, 0));
    EXPECT_EQ(shareDiffering(picture, even, 2), 0);
}

} // namespace oriel::test
