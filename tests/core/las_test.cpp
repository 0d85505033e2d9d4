#include "core/base/text.h"
#include "tests/support/scan_files.h"

#include <set>

namespace oriel::test {

using testing::ElementsAre;
using testing::IsEmpty;

class LasFiles : public ScanFiles {
protected:
    struct Point {
        glm::ivec3 place;
        uint16_t intensity = 0;
        uint8_t classCode = 0;
        glm::u16vec3 colour{0};
        bool isWithheld = false;
        std::string extra = {};
    };

    struct Las {
        std::vector<Point> points = {{{0, 0, 0}}, {{1000, 2000, 3000}}};
        int format = 0;
        glm::dvec3 scale{0.001};
        glm::dvec3 offset{0};
        Texts records = {};

        std::string bytes() const {
            const size_t length = std::array<size_t, 11>{20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67}[size_t(format)];
            const size_t colourAt = std::array<size_t, 11>{0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30}[size_t(format)];
            const bool isNew = format >= 6;
            std::string file = "LASF";
            file.resize(isNew ? 375 : 227);
            put(file, 24, std::array<uint8_t, 2>{1, uint8_t(isNew ? 4 : 2)});
            put(file, 94, uint16_t(file.size()));
            file += joined(records, "");
            put(file, 96, std::array{uint32_t(file.size()), uint32_t(records.size())});
            put(file, 104, uint8_t(format));
            put(file, 105, uint16_t(length + points[0].extra.size()));
            put(file, isNew ? 247 : 107, uint32_t(points.size()));
            put(file, 131, std::array{scale, offset});
            for (const Point& point : points) {
                std::string record(length, '\0');
                put(record, 0, point.place);
                put(record, 12, point.intensity);
                put(record, isNew ? 16 : 15, point.classCode);
                record[15] = char(record[15] | (point.isWithheld ? (isNew ? 4 : 128) : 0));
                if (colourAt != 0)
                    put(record, colourAt, point.colour);
                file += record + point.extra;
            }
            return file;
        }
    };

    static std::string record(const std::string& owner, uint16_t number, const std::string& contents) {
        std::string head = std::string(2, '\0') + owner;
        put(head, 18, std::array{number, uint16_t(contents.size())});
        head.resize(54);
        return head + contents;
    }

    static Scene withWkt(const std::string& text) {
        return from("a.las", Las{.records = {record("LASF_Projection", 2112, text)}}.bytes());
    }

    static std::string geoKeys(const std::map<uint16_t, uint16_t>& codes) {
        std::vector<uint16_t> words = {1, 1, 0, uint16_t(codes.size())};
        for (const auto& [key, code] : codes)
            words.insert(words.end(), {key, 0, 1, code});
        return record("LASF_Projection", 34735, bytesOf(words));
    }

    /// Of made-up points in two chunks, compressed by LASzip 3.4.3.
    static std::string seed(const std::string& name) {
        return read(std::filesystem::path(ORIEL_RELEASED_DATA).parent_path() / "fuzz/seeds" / name);
    }
};

TEST_F(LasFiles, EveryPointFormatKeepsMillimetresAndFields) {
    for (int format = 0; format <= 10; ++format) {
        SCOPED_TRACE(format);
        const Las las{.points = {{{1, 2, 3}, 700, 2, {65535, 0, 0}},
                                 {{5, 5, 5}, 1, 1, {0, 0, 0}, true},
                                 {{-2'000'001, 7, 9}, 60000, 6, {0, 128 * 256, 51 * 257}}},
                      .format = format,
                      .offset = {500'000, 5'400'000, 100}};
        const Scene scene = from("a.las", las.bytes());
        expectPlaces(scene, {{500'000.001, 5'400'000.002, 100.003}, {497'999.999, 5'400'000.007, 100.009}});
        EXPECT_THAT(valuesOf(scene, ScalarField::intensity), ElementsAre(700, 60000));
        EXPECT_THAT(valuesOf(scene, ScalarField::classification), ElementsAre(2, 6));
        const bool hasColour = std::set{2, 3, 5, 7, 8, 10}.contains(format);
        EXPECT_EQ(coloursOf(scene), (hasColour ? std::vector{pureRed, {0, 128, 51}} : std::vector<glm::ivec3>()));
        EXPECT_EQ(scene.upAxis, UpAxis::Z);
        EXPECT_FALSE(scene.statesUnits);
        EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("1 of its points are marked as withheld")));
    }
}

TEST_F(LasFiles, ALongCorridorKeepsItsMillimetres) {
    const Las las{.points = {{{1, 0, 0}}, {{90'000'003, 1, 0}}, {{700'000'007, 2, 0}}}};
    expectPlaces(from("a.las", las.bytes()), {{0.001, 0, 0}, {90'000.003, 0.001, 0}, {700'000.007, 0.002, 0}}, 3e-4);
}

TEST_F(LasFiles, ColoursMayBeBytesAndBlankFieldsAreLeftOut) {
    Las las{.format = 2};
    const Scene blank = from("a.las", las.bytes());
    EXPECT_THAT(coloursOf(blank), IsEmpty());
    EXPECT_THAT(fieldsOf(blank), IsEmpty());
    las.points[1].colour = {10, 20, 255};
    EXPECT_THAT(coloursOf(from("a.las", las.bytes())), ElementsAre(glm::ivec3(0), glm::ivec3(10, 20, 255)));
}

TEST_F(LasFiles, ExtraBytesBecomeNamedFields) {
    std::string unnamed(192, '\0');
    unnamed[3] = 1;
    std::string scaled = std::string("\0\0\x04\x19", 4) + "Reflectance";
    put(scaled, 40, int64_t(-1));
    put(scaled, 112, 0.5);
    put(scaled, 136, 10.0);
    scaled.resize(192);
    Las las{.format = 6, .records = {record("LASF_Spec", 4, unnamed + scaled)}};
    las.points[0].extra = "x" + bytesOf<int16_t>({-6});
    las.points[1].extra = "x" + bytesOf<int16_t>({-1});
    EXPECT_THAT(valuesOf(from("a.las", las.bytes()), "Reflectance"), ElementsAre(7, testing::IsNan()));
}

TEST_F(LasFiles, UnitsAndNameFromWellKnownText) {
    const Scene feet = withWkt(R"(PROJCS["Plane [ft]",GEOGCS["G",UNIT["degree",0.01745]],UNIT["foot",0.3048],
                                  VERTCS["V",UNIT["US survey foot",1.0]]])");
    EXPECT_EQ(feet.georeference.coordinateSystem, "Plane [ft]");
    EXPECT_TRUE(feet.statesUnits);
    EXPECT_EQ(feet.metresPerUnit, 0.3048);
    expectPlaces(feet, {{0, 0, 0}, {1, 2, 3}});
    EXPECT_THAT(feet.warnings, IsEmpty());

    const Scene mixed =
        withWkt(R"(COMPOUNDCRS["A + B",PROJCRS["A",BASEGEOGCRS["G",ELLIPSOID["E",LENGTHUNIT["km",1000]]],
        AXIS["x",east,LENGTHUNIT["metre",1]]],VERTCRS["B",AXIS["h",up,LENGTHUNIT["foot",0.3048]]]])");
    EXPECT_EQ(mixed.georeference.coordinateSystem, "A + B");
    EXPECT_EQ(mixed.metresPerUnit, 1);
    expectPlaces(mixed, {{0, 0, 0}, {1, 2, 0.9144}});
    EXPECT_THAT(mixed.warnings, ElementsAre(HasSubstr("heights are in another unit")));
}

TEST_F(LasFiles, UnitsAndNameFromGeoTiffKeys) {
    const Scene feet = from("a.las", Las{.records = {geoKeys({{3072, 2903}, {3076, 9003}})}}.bytes());
    EXPECT_EQ(feet.georeference.coordinateSystem, "EPSG:2903");
    EXPECT_NEAR(feet.metresPerUnit, 0.30480061, 1e-8);
    EXPECT_TRUE(from("a.las", Las{.records = {geoKeys({{3072, 32633}})}}.bytes()).statesUnits);
    EXPECT_FALSE(from("a.las", Las{.records = {geoKeys({{3072, 2903}, {3076, 32632}})}}.bytes()).statesUnits);
}

TEST_F(LasFiles, DegreesBecomeMetres) {
    const Las las{.points = {{{0, 0, 0}}, {{10'000, 0, 0}}, {{0, 10'000, 5000}}},
                  .scale = {1e-7, 1e-7, 0.001},
                  .offset = {10, 60, 0},
                  .records = {geoKeys({{1024, 2}, {2048, 4326}})}};
    const Scene scene = from("a.las", las.bytes());
    // At 60°, tables give 55.80 km for a degree of longitude and 111.41 km for one of latitude.
    expectPlaces(scene, {{0, 0, 0}, {55.80, 0, 0}, {0, 111.41, 5}}, 0.01);
    EXPECT_EQ(scene.georeference.latitude, 60);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("degrees")));
}

TEST_F(LasFiles, BadFilesAreRefusedWithTheirCause) {
    const std::string whole = Las().bytes();
    const auto changed = [&](size_t offset, auto value) {
        std::string bytes = whole;
        put(bytes, offset, value);
        return refusal("a.las", bytes);
    };
    EXPECT_THAT(refusal("a.las", whole.substr(0, whole.size() - 1)), HasSubstr("cut off after 1 of 2 points"));
    EXPECT_THAT(refusal("a.las", whole.substr(0, 100)), HasSubstr("cut off"));
    EXPECT_THAT(refusal("a.las", "~Version\nVERS. 2.0"), HasSubstr("well log"));
    EXPECT_THAT(changed(107, uint32_t(4'000'000'000)), HasSubstr("the limit is 500000000"));
    EXPECT_THAT(changed(104, uint8_t(11)), HasSubstr("point format is 11"));
    EXPECT_THAT(changed(105, uint16_t(12)), HasSubstr("needs 20"));
    for (const char* name : {"interleaved.laz", "layered.laz"}) {
        EXPECT_THAT(refusal("a.laz", seed(name).substr(0, 3000)), HasSubstr("cut off"));
        EXPECT_THAT(refusal("a.laz", seed(name).replace(1000, 200, 200, '\0')), HasSubstr("a compressed chunk"));
    }
}

TEST_F(LasFiles, CompressedPointsAreThoseThatWereCompressed) {
    Las las{.points = {}, .format = 7, .scale = glm::dvec3(0.01)};
    std::vector<float> ranges;
    for (uint32_t index = 0; index < 200; ++index) {
        const auto noise = [&](uint32_t salt) {
            return (index * 2654435761U + salt * 40503) * ((index + salt) | 1) >> 16;
        };
        const auto channel = [&](uint32_t salt) { return 257 * (noise(index % 5 == 0 ? 8 : salt) % 256); };
        las.points.push_back({{100 * index + noise(1) % 50, noise(2), noise(3) % 300},
                              uint16_t(noise(4) % 1000),
                              uint8_t(noise(7) % 20),
                              {channel(8), channel(9), channel(10)}});
        ranges.push_back(float(noise(11) % 600));
    }
    const Scene plain = from("a.las", las.bytes());
    for (const char* name : {"interleaved.laz", "layered.laz"}) { // Formats 5 and 10, which have every kind of field.
        SCOPED_TRACE(name);
        const Scene scene = from("a.laz", seed(name));
        expectPlaces(scene, placesOf(plain), 0);
        EXPECT_EQ(coloursOf(scene), coloursOf(plain));
        for (const std::string& field : fieldsOf(plain))
            EXPECT_EQ(valuesOf(scene, field), valuesOf(plain, field));
        EXPECT_EQ(valuesOf(scene, "range"), ranges);
    }
}

TEST_F(LasFiles, RealLazFilesEqualTheirTwins) {
    const std::filesystem::path folder = qgetenv("ORIEL_TEST_MODELS").toStdString();
    if (folder.empty())
        GTEST_SKIP() << "ORIEL_TEST_MODELS is not set";
    int pairs = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "las")) {
        const std::filesystem::path twin = folder / "laz" / entry.path().filename().replace_extension("laz");
        if (!std::filesystem::exists(twin))
            continue;
        SCOPED_TRACE(twin);
        ++pairs;
        const Scene plain = from("a.las", read(entry.path()));
        const Scene compressed = from("a.laz", read(twin));
        EXPECT_TRUE(placesOf(compressed) == placesOf(plain));
        EXPECT_TRUE(coloursOf(compressed) == coloursOf(plain));
        EXPECT_EQ(fieldsOf(compressed), fieldsOf(plain));
        for (const std::string& field : fieldsOf(plain))
            EXPECT_TRUE(valuesOf(compressed, field) == valuesOf(plain, field)) << field;
    }
    EXPECT_GT(pairs, 0);
}

} // namespace oriel::test
