#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::test {
namespace {

constexpr double pi = glm::pi<double>();
constexpr double separation = 0.2;
const std::string plainRoom = "room.obj --shading unlit --samples 1 --position 0.1,0.2,0.3 --angles 10,25,5 ";

struct Lens {
    std::string flags;
    QSize size;
    bool isFlat;
    RayField rays; ///< In camera space, written out from the definitions of the projections.
};

std::optional<PlainRay> towards(double x, double y, double z) {
    return PlainRay{glm::dvec3(0), {x, y, z}};
}

RayField fisheye(double fov, double (*mapping)(double), double (*inverse)(double)) {
    return [=](glm::dvec2 s) {
        const double angle = inverse(std::min(glm::length(s), 1.0) * mapping(glm::radians(fov) / 2));
        const glm::dvec2 side = glm::normalize(s) * std::sin(angle);
        return glm::length(s) > 1 ? std::nullopt : towards(side.x, side.y, -std::cos(angle));
    };
}

std::optional<PlainRay> cubeStrip(glm::dvec2 p) {
    const int face = std::clamp(int(3 * (p.x + 1)), 0, 5);
    const double a = 6 * (p.x + 1) - 2 * face - 1;
    const std::array<glm::dvec3, 6> directions = {
        {{1, p.y, a}, {-1, p.y, -a}, {a, 1, p.y}, {a, -1, -p.y}, {a, p.y, -1}, {-a, p.y, 1}}};
    return PlainRay{glm::dvec3(0), directions.at(size_t(face))};
}

const std::vector<Lens> lenses = {
    {"--fov 90", {120, 80}, true, [](glm::dvec2 p) { return towards(1.5 * p.x, p.y, -1); }},
    {"--projection orthographic --box -1,1,0.9,-0.7",
     {120, 80},
     true,
     [](glm::dvec2 p) {
         return PlainRay{{0.95 * p.x - 0.05, 0.85 * p.y + 0.15, 0}, {0, 0, -1}};
     }},
    {"--projection view-plane --view-plane 2,3,1.5,1,-0.5",
     {120, 80},
     true,
     [](glm::dvec2 p) { return towards((1 + 3 * p.x) / 2, (1.5 * p.y - 0.5) / 2, -1); }},
    {"--projection cylindrical --span 300,90",
     {200, 80},
     false,
     [](glm::dvec2 p) { return towards(std::sin(p.x * pi / 1.2), p.y, -std::cos(p.x * pi / 1.2)); }},
    {"--projection equirectangular",
     {200, 100},
     false,
     [](glm::dvec2 p) {
         return towards(std::sin(p.x * pi) * std::cos(p.y * pi / 2), std::sin(p.y * pi / 2),
                        -std::cos(p.x * pi) * std::cos(p.y * pi / 2));
     }},
    {"--projection fisheye --fov 300",
     {120, 120},
     false,
     fisheye(
         300, [](double t) { return t; }, [](double r) { return r; })},
    {"--projection cubemap", {288, 48}, false, cubeStrip}};

/// `side` is −1 for the left eye, 1 for the right and 0 for neither.
RayField eyeOf(const Lens& lens, int side) {
    const glm::dmat3 axes(glm::rotate(
        glm::rotate(glm::rotate(glm::dmat4(1), glm::radians(25.0), {0, 1, 0}), glm::radians(10.0), {1, 0, 0}),
        glm::radians(5.0), {0, 0, 1}));
    return [=](glm::dvec2 uv) {
        std::optional<PlainRay> ray = lens.rays(uv);
        if (!ray)
            return ray;
        const glm::dvec3 d = ray->direction;
        const double offset = side * separation / 2;
        if (lens.isFlat) {
            ray->origin.x += offset;
            ray->direction.x -= offset / 3;
        } else {
            const double latitude = glm::degrees(std::abs(std::atan2(d.y, std::hypot(d.x, d.z))));
            const double longitude = std::atan2(d.x, -d.z);
            ray->origin = offset * std::cos(pi / 2 * std::clamp((latitude - 60) / 15, 0.0, 1.0)) *
                          glm::dvec3(std::cos(longitude), 0, std::sin(longitude));
        }
        return std::optional(PlainRay{glm::dvec3(0.1, 0.2, 0.3) + axes * ray->origin, axes * ray->direction});
    };
}

} // namespace

class Projections : public Sandbox {
protected:
    Projections() { writeRoom(); }

    static QImage through(const Lens& lens, const std::string& more = "") {
        return render(plainRoom + lens.flags + " --size " + std::to_string(lens.size.width()) + "x" +
                      std::to_string(lens.size.height()) + " --eye-separation 0.2 " +
                      (lens.isFlat ? "--convergence 3 " : "") + more);
    }
};

TEST_F(Projections, EveryStereoModeMatchesARayCast) {
    for (const Lens& lens : lenses) {
        SCOPED_TRACE(lens.flags);
        for (const auto& [mode, side] : {std::pair("off", 0), {"left", -1}, {"right", 1}, {"left --swap-eyes", 1}})
            EXPECT_EQ(strayPixels(through(lens, std::string("--stereo ") + mode), eyeOf(lens, side)), 0) << mode;
        for (const std::string mode :
             {"side-by-side", "cross-eye", "top-bottom", "half-side-by-side", "half-top-bottom"}) {
            const QImage packed = through(lens, "--stereo " + mode);
            const bool isStacked = mode.ends_with("bottom");
            const QSize half =
                isStacked ? QSize(packed.width(), packed.height() / 2) : QSize(packed.width() / 2, packed.height());
            EXPECT_EQ(mode.starts_with("half") ? packed.size() : half, lens.size) << mode;
            const int first = mode == "cross-eye" ? 1 : -1;
            EXPECT_EQ(strayPixels(packed.copy({{0, 0}, half}), eyeOf(lens, first)), 0) << mode;
            EXPECT_EQ(strayPixels(packed.copy({isStacked ? QPoint(0, half.height()) : QPoint(half.width(), 0), half}),
                                  eyeOf(lens, -first)),
                      0)
                << mode;
        }
        for (const auto& [mode, weights] :
             {std::pair("rows", QPoint(0, 1)), {"columns", {1, 0}}, {"checkerboard", {1, 1}}}) {
            const QImage mixed = through(lens, std::string("--stereo ") + mode);
            for (const int parity : {0, 1})
                EXPECT_EQ(strayPixels(mixed, eyeOf(lens, 2 * parity - 1),
                                      [=, step = weights](int x, int y) {
                                          return (x * step.x() + y * step.y()) % 2 == parity;
                                      }),
                          0)
                    << mode;
        }
    }
}

TEST_F(Projections, AnaglyphsMixTheEyesInLinearLight) {
    const auto linear = [](QRgb pixel) {
        const glm::dvec3 encoded = glm::dvec3(qRed(pixel), qGreen(pixel), qBlue(pixel)) / 255.0;
        return glm::mix(glm::pow((encoded + 0.055) / 1.055, glm::dvec3(2.4)), encoded / 12.92,
                        glm::lessThan(encoded, glm::dvec3(0.04045)));
    };
    const glm::dmat3 fromLeft(.437, .449, .164, -.062, -.062, -.024, -.048, -.050, -.017);
    const glm::dmat3 fromRight(-.011, -.032, -.007, .377, .761, .009, -.026, -.093, 1.234);
    for (const Lens& lens : lenses) {
        const QImage left = through(lens, "--stereo left");
        const QImage right = through(lens, "--stereo right");
        const QImage mixed = through(lens, "--stereo anaglyph");
        for (int y = 0; y < mixed.height(); y += 3)
            for (int x = 0; x < mixed.width(); x += 3)
                ASSERT_LT(glm::distance(linear(mixed.pixel(x, y)), glm::clamp(linear(left.pixel(x, y)) * fromLeft +
                                                                                  linear(right.pixel(x, y)) * fromRight,
                                                                              0.0, 1.0)),
                          0.015);
    }
}

TEST_F(Projections, FisheyeMappings) {
    for (const Lens& lens : std::vector<Lens>{
             {"equisolid --fov 360",
              {140, 140},
              false,
              fisheye(
                  360, [](double t) { return std::sin(t / 2); }, [](double r) { return 2 * std::asin(r); })},
             {"stereographic --fov 280",
              {140, 140},
              false,
              fisheye(
                  280, [](double t) { return std::tan(t / 2); }, [](double r) { return 2 * std::atan(r); })},
             {"orthographic",
              {140, 140},
              false,
              fisheye(
                  180, [](double t) { return std::sin(t); }, [](double r) { return std::asin(r); })}})
        EXPECT_EQ(
            strayPixels(render(plainRoom + "--size 140 --projection fisheye --mapping " + lens.flags), eyeOf(lens, 0)),
            0)
            << lens.flags;
}

TEST_F(Projections, LargeStereoPanoramaAndCrops) {
    EXPECT_EQ(
        strayPixels(
            render(
                plainRoom +
                "--projection equirectangular --size 2400 --stereo left --eye-separation 0.2 --viewport -1,0.9,2,0.3"),
            [rays = eyeOf(lenses[4], -1)](glm::dvec2 p) {
                return rays({p.x, 0.75 + 0.15 * p.y});
            }),
        0);
}

TEST_F(Projections, FfmpegTurnsTheCubeMapIntoTheOthers) {
    succeed("oriel render " + plainRoom + "--projection cubemap --size 3072 -o cube.png");
    for (const auto& [flags, filter] :
         {std::pair("equirectangular --size 400x200", "e:w=400:h=200"),
          {"cylindrical --span 240,80 --size 400x200", "cylindrical:h_fov=240:v_fov=80:w=400:h=200"},
          {"fisheye --crop full-frame --fov 169.7056 --size 300x300", "fisheye:h_fov=120:v_fov=120:w=300:h=300"}}) {
        succeed(std::string("ffmpeg -y -i cube.png -vf v360=c6x1:") + filter + ":interp=near theirs.png");
        EXPECT_LT(shareDiffering(render(plainRoom + "--projection " + flags), load("theirs.png"), 10), 0.012) << flags;
    }
}

TEST_F(Projections, AutomaticStereoAndFramingFollowTheScene) {
    for (const std::string projection : {"perspective", "equirectangular"}) {
        std::vector<QImage> pairs;
        for (const auto& [scale, offset] : {std::pair(0.001, 0.0), {1000.0, 0.0}, {1.0, 5.4e6}}) {
            writeRoom(scale, {offset, offset, 0});
            const std::string middle = std::to_string(offset) + "," + std::to_string(offset) + ",0";
            pairs.push_back(
                render("room.obj --up-axis y --shading unlit --size 160 --stereo side-by-side --projection " +
                       projection + (projection == "perspective" ? "" : " --position " + middle)));
        }
        EXPECT_GT(shareDiffering(pairs[0], pairs[0].mirrored(), 10), 0.1);
        EXPECT_LT(shareDiffering(pairs[0], pairs[1], 10), 0.002) << projection;
        EXPECT_LT(shareDiffering(pairs[0], pairs[2], 10), 0.002) << projection;
    }
}

TEST_F(Projections, DepthIsInModelUnits) {
    for (const auto& [index, file] : {std::pair(0, "depth.tif"), {4, "depth.exr"}}) {
        const Lens& lens = lenses.at(size_t(index));
        through(lens, std::string("--depth ") + file);
        const std::string bytes = succeed(
            index == 0
                ? "exiftool -b -StripOffsets depth.tif >start && tail -c +$(($(cat start) + 1)) depth.tif | python3 -c "
                  "'import sys, zlib; "
                  "sys.stdout.buffer.write(zlib.decompressobj().decompress(sys.stdin.buffer.read()))'"
                : "ffmpeg -i depth.exr -f rawvideo -pix_fmt grayf32le -");
        const int width = lens.size.width();
        const int count = width * lens.size.height();
        ASSERT_EQ(bytes.size(), 4 * count);
        int wrong = 0;
        for (int pixel = 0; pixel < count; ++pixel) {
            const int row = pixel / width;
            const double truth = castInRoom(eyeOf(lens, 0)({(2 * (pixel % width) + 1.0) / width - 1,
                                                            1 - (2 * row + 1.0) / lens.size.height()})
                                                .value())
                                     .distance;
            wrong += std::abs(reinterpret_cast<const float*>(bytes.data())[pixel] / truth - 1) > 0.015 ? 1 : 0;
        }
        EXPECT_LT(wrong, count / 40) << file;
    }
}

TEST_F(Projections, AMirrorShowsTheReflectedRays) {
    write("glass.obj", "o pane\nv -0.01 -0.01 0\nv 0.01 -0.01 0\nv 0.01 0.01 0\nv -0.01 0.01 0\nf 1 2 3 4\n");
    const QImage seen = render("room.obj glass.obj --mirror pane --shading unlit --samples 1 --position 0,0,0.009 "
                               "--target 0,0,0 --fov 90 --size 100x100 --mirror-size 100");
    EXPECT_LT(strayPixels(seen, [](glm::dvec2 p) { return towards(p.x, p.y, 1); }), 500); // Filtering blends the edges.
    EXPECT_GT(strayPixels(seen, [](glm::dvec2 p) { return towards(-p.x, p.y, 1); }), 2000);
}

TEST_F(Projections, RangeAndSectionsCut) {
    const std::string top = "room.obj --projection orthographic --box -4,4,4,-4 --position 0,9,0 --view top --size 80 "
                            "--shading unlit --cut-colour white ";
    const QImage plan = render(top + "--section y=0");
    EXPECT_EQ(plan.pixel(56, 37), qRgb(255, 255, 255)); // Within a box that the plane cuts.
    EXPECT_LE(difference(plan.pixel(20, 30), castInRoom({{-2, 0, -1}, {0, -1, 0}}).colour), 2);
    EXPECT_LE(difference(render(top + "--near 7.2 --far inf").pixel(56, 37),
                         castInRoom({{1.6, 1.8, -0.3}, {0, -1, 0}}).colour),
              2);
}

} // namespace oriel::test
