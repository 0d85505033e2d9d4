#include "core/base/text.h"
#include "tests/support/blocks.h"
#include "tests/support/ifc_text.h"
#include "tests/support/terrains.h"

#include <cstring>

namespace oriel::test {

using testing::ElementsAre;
using testing::IsEmpty;

class Maps : public IfcFiles {
protected:
    static constexpr glm::dvec2 gridCorner{412'300.03, 287'650.07};

    static double slope(double x, double y) { return 100 + 0.3 * x - 0.2 * y; }
    static Json gdalInfo(const std::string& file) { return parseJson(succeed("gdalinfo -json " + file)); }
    static std::vector<double> transformOf(const std::string& file) { return gdalInfo(file).at("geoTransform"); }
    /// Empty for none.
    static std::string codeOf(const std::string& file) {
        return std::string(trimmed(shell("gdalsrsinfo -o epsg " + file).out));
    }

    /// Of each band.
    static std::vector<double> valuesAt(const std::string& file, glm::dvec2 place) {
        const std::string text = succeed("gdallocationinfo -valonly -geoloc " + file + " " + formatNumber(place.x) +
                                         " " + formatNumber(place.y));
        return parseNumbers(trimmed(text), '\n').value();
    }

    /// The warnings of a run that succeeds.
    static std::string warningsOf(const std::string& arguments) {
        const Outcome outcome = shell("oriel render " + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.error;
        return outcome.error;
    }

    static void expectRefusal(const std::string& arguments, const std::string& message) {
        const Outcome outcome = shell("oriel render " + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.error, HasSubstr(message));
    }

    /// LAS 1.2 with one record of projection, and a level square of points 10 across.
    static std::string las(glm::dvec2 corner, uint16_t recordNumber, const std::string& record) {
        std::string file = "LASF";
        const auto put = [&](size_t offset, const auto& value) {
            file.resize(std::max(file.size(), offset + sizeof value));
            std::memcpy(&file[offset], &value, sizeof value);
        };
        put(24, std::array<uint8_t, 2>{1, 2});
        put(94, uint16_t(227));
        put(96, std::array{uint32_t(227 + 54 + record.size()), uint32_t(1)});
        put(105, uint16_t(20));
        put(107, uint32_t(121));
        put(131, std::array{glm::dvec3(1), glm::dvec3(corner, 50)});
        put(229, "LASF_Projection");
        put(245, std::array{recordNumber, uint16_t(record.size())});
        file.resize(227 + 54);
        file += record;
        for (int index = 0; index < 121; ++index)
            put(file.size(), std::array{index % 11, index / 11, 0, 0, 0});
        return file;
    }

    static std::string lasWithKey(glm::dvec2 corner, uint16_t key, uint16_t code) {
        return las(corner, 34735, bytesOf<uint16_t>({1, 1, 0, 1, key, 0, 1, code}));
    }
};

TEST_F(Maps, APlanAndItsHeightsLieWhereTheModelDoesOnEitherUpAxis) {
    for (const UpAxis axis : {UpAxis::Y, UpAxis::Z}) {
        write("site.obj", Terrain{slope, {8, 4}, 2, gridCorner, axis}.obj());
        EXPECT_EQ(warningsOf("site.obj --units m --up-axis " + nameOf(axis) +
                             " --view top --pixel-size 10cm --crs EPSG:27700 --heights h.tif -o map.tif")
                      .find("map"),
                  std::string::npos);
        for (const char* file : {"map.tif", "h.tif"}) {
            EXPECT_THAT(transformOf(file),
                        testing::Pointwise(testing::DoubleNear(1e-8), {412'300.0, 0.1, 0.0, 287'654.1, 0.0, -0.1}));
            EXPECT_EQ(gdalInfo(file)["size"], Json({81, 41}));
            EXPECT_EQ(codeOf(file), "EPSG:27700");
        }
        EXPECT_EQ(gdalInfo("h.tif")["bands"][0]["type"], "Float32");
        EXPECT_EQ(gdalInfo("h.tif")["bands"][0]["noDataValue"], -9999);
        EXPECT_NEAR(valuesAt("h.tif", {412'306.55, 287'651.25})[0], slope(6.52, 1.18), 1e-4);
        EXPECT_THAT(valuesAt("h.tif", {412'308.05, 287'651.25}), ElementsAre(-9999));
    }
}

TEST_F(Maps, AnEdgeInThePictureIsWithinAQuarterOfAPixel) {
    write("blocks.obj",
          objOf({{"a", {412'300, 0, -5'287'654}, {1, 1, 1}}, {"b", {412'302.37, 0, -5'287'651.62}, {1.25, 2, 1.25}}}));
    warningsOf("blocks.obj --up-axis y --pixel-size 0.05 --samples 16 -o map.png");
    const std::vector<double> transform = transformOf("map.png");
    const QImage picture = load("map.png");
    glm::dvec3 sum(0);
    for (int y = 30; y < picture.height(); ++y)
        for (int x = 30; x < picture.width(); ++x)
            sum += glm::dvec3(x + 0.5, y + 0.5, 1) * double(qAlpha(picture.pixel(x, y))) / 255.0;
    EXPECT_NEAR(transform[0] + transform[1] * sum.x / sum.z, 412'302.995, 0.0125);
    EXPECT_NEAR(transform[3] + transform[5] * sum.y / sum.z, 5'287'650.995, 0.0125);
    EXPECT_NEAR(sum.z, 25 * 25, 5);
}

TEST_F(Maps, AnIrregularCloudHasNoPinholesAndKeepsItsGap) {
    const auto holed = [](double x, double y) { return std::hypot(x - 5, y - 5) < 1.5 ? NAN : slope(x, y); };
    write("scan.xyz", xyzOf(Terrain{holed, {10, 10}, 0.1, {1000, 2000}}.randomPoints()));
    warningsOf("scan.xyz --up-axis z --pixel-size 0.05 --heights h.tif -o map.png");
    warningsOf("scan.xyz --up-axis z --pixel-size 0.05 --background red -o red.png");
    const QImage picture = load("map.png");
    const QImage onRed = load("red.png");
    for (int y = 8; y < 192; ++y)
        for (int x = 8; x < 192; ++x)
            if (const double distance = std::hypot(x - 99.5, y - 99.5); distance > 38 || distance < 22) {
                ASSERT_EQ(qAlpha(picture.pixel(x, y)), distance > 38 ? 255 : 0) << x << " " << y;
                ASSERT_EQ(onRed.pixel(x, y), distance > 38 ? picture.pixel(x, y) : qRgb(255, 0, 0));
            }
    EXPECT_NEAR(valuesAt("h.tif", {1002.025, 2007.025})[0], slope(2.025, 7.025), 1e-3);
    EXPECT_THAT(valuesAt("h.tif", {1005, 2005}), ElementsAre(-9999));
}

TEST_F(Maps, SideFilesPlacePicturesAndSpareInputs) {
    write("site.obj", Terrain{slope, {8, 4}, 2, gridCorner}.obj());
    EXPECT_THAT(warningsOf("site.obj --pixel-size 0.5 --crs 27700 -o map.jpg"), HasSubstr("metadata gives away"));
    EXPECT_EQ(read("map.jgw"), "0.5\n0\n0\n-0.5\n412300.25\n287654.25\n");
    EXPECT_EQ(codeOf("map.jpg"), "EPSG:27700");
    EXPECT_THAT(warningsOf("site.obj --pixel-size 0.5 --embed-view off -o map.jpg"),
                HasSubstr("a world file gives away"));
    EXPECT_THAT(codeOf("map.jpg"), IsEmpty()) << "The earlier map's system must not stay";

    std::filesystem::create_symlink("site.obj", "linked.pgw");
    expectRefusal("site.obj --pixel-size 1 -o linked.png", "linked.pgw");
    expectRefusal("site.obj --pixel-size 1 --heights same.tif -o same.tif", "two files would both be called");
    warningsOf("site.obj --view top --projection orthographic --size 20 -o plain.tif");
    EXPECT_FALSE(gdalInfo("plain.tif").contains("geoTransform"));
}

TEST_F(Maps, TheFilesOwnCodeHoldsOnlyWhileTheModelLiesAsItDid) {
    write("utm.las", lasWithKey({500'000, 5'400'000}, 3072, 25832));
    EXPECT_THAT(warningsOf("utm.las --pixel-size 1 -o map.tif"), IsEmpty());
    EXPECT_EQ(codeOf("map.tif"), "EPSG:25832");
    EXPECT_THAT(warningsOf("utm.las --pixel-size 1 --crs EPSG:25833 -o map.tif"), HasSubstr("is not reprojected"));
    EXPECT_THAT(warningsOf("utm.las --pixel-size 1 --transform 7,0,0:@1 -o map.tif"), HasSubstr("has been moved"));
    EXPECT_THAT(codeOf("map.tif"), IsEmpty());
    EXPECT_EQ(transformOf("map.tif")[0], 500'007);
    expectRefusal("utm.las --pixel-size 1 --crs EPSG:2994 -o map.tif", "is in feet, but utm.las is in metres");

    write("degrees.las", lasWithKey({8, 50}, 2048, 4326));
    EXPECT_THAT(warningsOf("degrees.las --heights h.tif --size 20 -o map.tif"),
                HasSubstr("no grid with a known EPSG code"));
    EXPECT_THAT(codeOf("h.tif"), IsEmpty());
}

TEST_F(Maps, FeetAreKeptAndWellKnownTextIsRecognisedWithoutItsCode) {
    write(
        "feet.las",
        las({636'000, 849'000}, 2112,
            R"(PROJCS["Own name",GEOGCS["GCS_North_American_1983_HARN",DATUM["NAD83_High_Accuracy_Regional_Network",)"
            R"(SPHEROID["GRS_1980",6378137,298.257222101]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],)"
            R"(PROJECTION["Lambert_Conformal_Conic_2SP"],PARAMETER["standard_parallel_1",43],PARAMETER["standard_parallel_2",45.5],)"
            R"(PARAMETER["latitude_of_origin",41.75],PARAMETER["central_meridian",-120.5],PARAMETER["false_easting",1312335.958005249],)"
            R"(PARAMETER["false_northing",0],UNIT["foot",0.3048]])"));
    EXPECT_THAT(warningsOf("feet.las --pixel-size 6in --heights h.tif -o map.tif"), IsEmpty());
    EXPECT_EQ(codeOf("h.tif"), "EPSG:2994");
    EXPECT_THAT(transformOf("h.tif"), ElementsAre(636'000, 0.5, 0, 849'010, 0, -0.5));
    EXPECT_THAT(valuesAt("h.tif", {636'004, 849'004}), ElementsAre(50));
}

TEST_F(Maps, ABuildingInMillimetresFollowsItsMapConversion) {
    // Its x axis points to the north-east, by 3 to 4.
    write("house.ifc", ifc(product(10, "IFCWALL", "Wall", body(block("0,0,0", "10000,2000,3000"))) +
                               "#20=IFCMAPCONVERSION(#2,[IFCPROJECTEDCRS('EPSG:25832',$,$,$,$,$,[IFCSIUNIT(*,."
                               "LENGTHUNIT.,$,.METRE.)])],"
                               "500000.,5400000.,240.,0.6,0.8,0.001);",
                           "[IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)]"));
    EXPECT_THAT(warningsOf("house.ifc --pixel-size 10cm --heights h.tif -o map.tif"), IsEmpty());
    EXPECT_EQ(codeOf("map.tif"), "EPSG:25832");
    EXPECT_THAT(transformOf("map.tif"),
                testing::Pointwise(testing::DoubleNear(1e-6), {499'998.4, 0.1, 0.0, 5'400'009.2, 0.0, -0.1}));
    EXPECT_THAT(valuesAt("h.tif", {500'005, 5'400'008}), ElementsAre(243));
    EXPECT_EQ(valuesAt("map.tif", {500'005, 5'400'008}).at(3), 255);
    EXPECT_EQ(valuesAt("map.tif", {500'005, 5'400'001}).at(3), 0);
}

TEST_F(Maps, BoxSizeAndScaleChooseThePixels) {
    write("site.obj", Terrain{slope, {8, 4}, 2, {1000, 2000}}.obj());
    const auto placeOf = [](const std::string& flags) {
        warningsOf("site.obj --up-axis z --heights h.tif -o map.tif " + flags);
        const Json info = gdalInfo("h.tif");
        std::vector<double> numbers;
        for (const Json& number : {info["geoTransform"][0], info["geoTransform"][3], info["geoTransform"][1],
                                   info["size"][0], info["size"][1]})
            numbers.push_back(std::round(number.get<double>() * 1e6) / 1e6);
        return numbers;
    };
    EXPECT_THAT(placeOf("--size 16"), ElementsAre(1000, 2004, 0.5, 16, 8));
    EXPECT_THAT(placeOf("--pixel-size 0.5 --view top --target 1002,2001,100 --box -1,1,2,-1"),
                ElementsAre(1001, 2002, 0.5, 6, 4));
    EXPECT_THAT(placeOf("--pixel-size 0.5 --view top --target 1002,2001,100 --size 4x2"),
                ElementsAre(1001, 2001.5, 0.5, 4, 2));
    EXPECT_THAT(placeOf("--scale 1:100 --dpi 25.4"), ElementsAre(999.5, 2004.5, 0.1, 90, 50));
}

TEST_F(Maps, WhatCannotBePlacedIsRefusedOrHasAWarning) {
    write("site.obj", Terrain{slope, {8, 4}, 2, {0, 0}, UpAxis::Y}.obj());
    for (const auto& [flags, message] : std::map<std::string, std::string>{
             {"--crs EPSG:4326", "--crs: EPSG:4326 (WGS 84) is in degrees"},
             {"--crs EPSG:99999", "--crs: EPSG:99999 is no coordinate system"},
             {"--crs EPSG:4978", "is no grid of eastings"},
             {"--crs britain", "--crs: expected"},
             {"--crs EPSG:27700 --units mm", "is in metres, but site.obj is in"},
             {"--crs EPSG:27700 --view front", "--crs: applies only to a top view"},
             {"--heights h.png", "--heights: 'h.png' must end in .tif"},
             {"--pixel-size 0", "--pixel-size: expected"},
             {"--pixel-size 1e-9", "--pixel-size: the map would be"},
             {"--pixel-size 1 --scale 1:50", "--pixel-size: cannot be used together with --scale"},
             {"--pixel-size 1 --projection fisheye", "--pixel-size: applies only to the orthographic"},
             {"--pixel-size 1 --sequence turntable", "--pixel-size: a map is one still"},
             {"--contours --view front", "--contours: applies only to an orthographic top view"},
             {"--contours --contour-interval 1e-6", "--contour-interval: the model is"},
             {"--contours --cloud-surface ground", "--cloud-surface: the model has no points"},
             {"--section-datum 3", "--section-datum"},
             {"--section-line 1,1,1,1", "--section-line: its two ends"},
             {"--section-line 50,50,51,50", "--section-line: it misses the model"}})
        expectRefusal("site.obj -o map.tif " + flags, message);
    expectRefusal("site.obj --pixel-size 1 -o map.pdf",
                  "--pixel-size: makes a map, which is one TIFF, PNG or JPEG picture");
    EXPECT_FALSE(std::filesystem::exists("map.tif"));
    EXPECT_THAT(warningsOf("site.obj --pixel-size 1 --crs EPSG:27700 -o map.tif"),
                HasSubstr("does not seem to lie where"));
    EXPECT_THAT(warningsOf("site.obj --pixel-size 1 --view iso -o map.tif"), HasSubstr("has no coordinates"));
    EXPECT_FALSE(gdalInfo("map.tif").contains("geoTransform"));
}

TEST_F(Maps, ContoursReachCadWholeAndPaperWithTheirLabels) {
    const auto cone = [](double x, double y) { return 104.2 - std::hypot(x - 10, y - 10) / 2; };
    write("hill.obj", Terrain{cone, {20, 20}, 0.25, gridCorner}.obj());
    const std::string flags =
        "hill.obj --contours --contour-interval 0.5 --coordinate-grid --shading lines --scale 1:100 -o hill.";
    warningsOf(flags + "dxf");
    const Json features = parseJson(succeed("ogr2ogr -f GeoJSON /vsistdout/ hill.dxf"))["features"];
    int circles = 0;
    for (const Json& feature : features) {
        const Json& points = feature["geometry"]["coordinates"];
        if (feature["geometry"]["type"] != "LineString" || points[0].size() < 3 || points[0][2] != 102.5)
            continue;
        EXPECT_EQ(points.front(), points.back());
        for (const Json& point : points)
            EXPECT_NEAR(glm::distance(gridCorner + 10.0, {point[0].get<double>(), point[1].get<double>()}), 3.4, 0.01);
        ++circles;
    }
    EXPECT_EQ(circles, 1);
    warningsOf(flags + "pdf");
    EXPECT_THAT(succeed("pdftotext hill.pdf -"),
                testing::AllOf(HasSubstr("287660 N"), HasSubstr("contours every 0.5 m")));
    warningsOf("hill.obj --section-line 412301,287655,412319,287665 --shading lines -o section.svg");
    EXPECT_THAT(read("section.svg"), testing::AllOf(HasSubstr("412319.00 E"), HasSubstr("Datum ")));
}

TEST_F(Maps, ASlantingCutOfASheetIsAnUnbrokenLine) {
    write("site.obj", Terrain{slope, {8, 4}, 0.1, gridCorner}.obj());
    const QImage picture = render("site.obj --section-line 412301,287651,412307,287653 --cut-colour red --size 400");
    for (int x = 60; x < 340; ++x) {
        int reddest = 255;
        for (int y = 0; y < picture.height(); ++y)
            reddest = std::min(reddest, difference(picture.pixel(x, y), qRgb(255, 0, 0)));
        ASSERT_LT(reddest, 200) << x;
    }
    // The sheet goes on beyond the line's end, and the picture does not.
    for (int y = 0; y < picture.height(); ++y)
        ASSERT_EQ(picture.pixel(385, y), qRgb(255, 255, 255)) << y;
}

TEST_F(Maps, RunAsSavedExportsAndInBatches) {
    write("a.obj", Terrain{slope, {8, 4}, 2, gridCorner}.obj());
    write("b.obj", Terrain{slope, {8, 4}, 2, gridCorner + 100.0}.obj());
    succeed(
        "oriel save a.obj -o s.oriel --save-export plan.png --pixel-size 50cm --crs EPSG:27700 --heights dem.tif && "
        "oriel render s.oriel --exports all -o out");
    EXPECT_EQ(codeOf("out/dem.tif"), "EPSG:27700");
    EXPECT_EQ(transformOf("out/plan.png"), transformOf("out/dem.tif"));
    warningsOf("a.obj b.obj --pixel-size 1 --heights {model}-h.tif -o {model}.png");
    EXPECT_EQ(transformOf("b.png")[0], 412'400);
    EXPECT_EQ(transformOf("a-h.tif")[0], 412'300);
    expectRefusal("a.obj b.obj --pixel-size 1 --heights h.tif -o {model}.png", "--heights: needs {model}");
    EXPECT_THAT(succeed("ldd " ORIEL_PROGRAM), testing::Not(testing::ContainsRegex("libproj\\.|libgeotiff")));
}

} // namespace oriel::test
