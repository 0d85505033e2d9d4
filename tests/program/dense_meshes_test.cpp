#include "tests/support/sandbox.h"

#include <sstream>

namespace oriel::test {

/// With a software driver, these go through the visibility buffer.
class DenseMeshes : public Sandbox {
protected:
    /// Rolling ground of 2 × 2 in the xz plane, with 28,800 triangles.
    static void writeGround(const std::string& file, double relief, const std::string& paint = {}) {
        constexpr int side = 121;
        std::ostringstream text;
        text << (paint == "texture" ? "mtllib ground.mtl\nusemtl ground\n" : "");
        for (int vertex = 0; vertex < side * side; ++vertex) {
            const glm::dvec2 uv = glm::dvec2(vertex % side, vertex / side) / (side - 1.0);
            text << "v " << 2 * uv.x - 1 << ' ' << relief * std::sin(9 * uv.x) * std::cos(7 * uv.y) << ' '
                 << 1 - 2 * uv.y;
            if (paint == "colours")
                text << ' ' << uv.x << ' ' << 0.5 + 0.5 * std::sin(40 * uv.y) << " 0.3";
            text << "\nvt " << uv.x << ' ' << uv.y << '\n';
        }
        for (int corner = 1; corner <= side * (side - 1); ++corner)
            if (corner % side != 0) {
                text << 'f';
                for (const int vertex : {corner, corner + 1, corner + side + 1, corner + side})
                    text << ' ' << vertex << '/' << vertex;
                text << '\n';
            }
        write(file, text.str());
    }

    /// Without that extension, the driver gets the triangles.
    static QImage byTheDriver(const std::string& arguments) {
        succeed("MESA_EXTENSION_OVERRIDE=-GL_ARB_texture_buffer_object_rgb32 oriel render " + arguments +
                " -o driver.png");
        return load("driver.png");
    }
};

TEST_F(DenseMeshes, LookAsTheDriverDrawsThem) {
    writeGround("plain.obj", 0.2);
    writeGround("flat.obj", 0);
    writeGround("colours.obj", 0.2, "colours");
    writeGround("texture.obj", 0.2, "texture");
    write("ground.mtl", "newmtl ground\nKd 1 1 1\nmap_Kd ground.png\n");
    write("card.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 0 -1 1 0 0\nf 1 2 3\n");
    QImage stripes(256, 256, QImage::Format_RGB32);
    for (int texel = 0; texel < 256 * 256; ++texel)
        stripes.setPixel(texel % 256, texel / 256, qRgb(texel / 8 % 2 * 200, texel / 256, 90));
    stripes.save("ground.png");

    bool anyDiffers = false;
    for (const std::string flags :
         {"plain.obj --samples 1", "plain.obj --position 0,-1,3", "colours.obj --projection orthographic",
          "texture.obj", "texture.obj --samples 1", "plain.obj --section x=0.3 --shading normals",
          "plain.obj --shading raking", "plain.obj --date 2026-06-21T17:00Z --place 49,8", "flat.obj card.obj",
          "card.obj flat.obj",
          "colours.obj --projection fisheye --position 0,0.7,0.1 --target 0,0,0 --stereo side-by-side"}) {
        const QImage ours = render(flags + " --size 203x150");
        const QImage drivers = byTheDriver(flags + " --size 203x150");
        EXPECT_LT(shareDiffering(ours, drivers, 4), 0.004) << flags;
        anyDiffers = anyDiffers || ours != drivers;
    }
    EXPECT_TRUE(anyDiffers) << "both went the same way";
}

TEST_F(DenseMeshes, ABallHasItsTrueOutlineAndNormals) {
    write("ball.obj", sphereObj(1, 120));
    const QImage picture =
        render("ball.obj --shading normals --projection orthographic --view front --box -1.25,1.25,1.25,-1.25 "
               "--size 125x125 --samples 1 --background transparent");
    for (int pixel = 0; pixel < 125 * 125; ++pixel) {
        const glm::dvec2 at = glm::dvec2(pixel % 125 - 62, 62 - pixel / 125) / 50.0;
        const QRgb seen = picture.pixel(pixel % 125, pixel / 125);
        if (glm::length(at) > 1.001) {
            ASSERT_EQ(qAlpha(seen), 0) << pixel;
        } else if (glm::length(at) < 0.99) {
            const glm::ivec3 expected = glm::round(127.5 * (glm::dvec3(at, std::sqrt(1 - glm::dot(at, at))) + 1.0));
            ASSERT_LE(difference(seen, qRgb(expected.x, expected.y, expected.z)), 2) << pixel;
        }
    }
}

TEST_F(DenseMeshes, NoCrackOpensWhereLargeTrianglesMeetSmallOnes) {
    writeGround("flat.obj", 0, "colours");
    for (const std::string position : {"0.013,0.03,0.98", "-0.21,0.041,0.93", "0.3,0.025,0.9"}) {
        const QImage picture = render(
            "flat.obj --shading unlit --background transparent --size 400x300 --fov 50 --target 0,0,0 --position " +
            position);
        // The ground fills the lower half.
        for (int pixel = 400 * 155; pixel < 400 * 300; ++pixel)
            ASSERT_EQ(qAlpha(picture.pixel(pixel % 400, pixel / 400)), 255) << position << ": " << pixel;
    }
}

} // namespace oriel::test
