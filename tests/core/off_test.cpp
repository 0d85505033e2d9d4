#include "tests/support/model_files.h"

#include <bit>

namespace oriel::test {

using testing::ElementsAre;
using testing::IsEmpty;

class OffFiles : public ModelFiles {
protected:
    /// The corners of the unit square, each followed by the same values.
    static std::string corners(const std::string& more = "") {
        return "0 0 0" + more + "\n1 0 0" + more + "\n1 1 0" + more + "\n0 1 0" + more + "\n";
    }
};

TEST_F(OffFiles, EveryFormOfHeader) {
    const std::string face = "4 0 1 2 3\n";
    for (const std::string& text : Texts{
             "OFF\n4 1 0\n" + corners() + face, "# A square\nOFF 4 1 4 # counts\n\n" + corners() + face,
             "OFF4 1 0\n" + corners() + face, "4 1 0\n" + corners() + face, "off\r\n4 1\r\n" + corners() + face,
             "OFF\n4\n1\n0\n" + corners() + face, "OFF 4 2 0 0 0 0 1 0 0 1 1 0 0 1 0 3 0 1 2 3 0 2 3",
             "nOFF\n2\n4 1 0\n0 0\n1 0\n1 1\n0 1\n" + face, "4OFF\n4 1 0\n0 0 0 2\n2 0 0 2\n2 2 0 2\n0 2 0 2\n" + face,
             "STOFF\n4 1 0\n" + corners(" 0.5 0.5") + face, "NOFF\n4 1 0\n" + corners(" 0 0 1") + face}) {
        const Scene scene = from("a.off", text);
        EXPECT_EQ(scene.count(Primitive::Triangles), 2) << text;
        EXPECT_EQ(scene.meshes.at(0)->bounds().max, glm::vec3(1, 1, 0)) << text;
        EXPECT_EQ(at(scene, 0.1, 0.9).colour, plainGrey) << text;
        EXPECT_THAT(scene.warnings, IsEmpty()) << text;
    }
}

TEST_F(OffFiles, ColoursOfVertices) {
    for (const auto& [keyword, values] : {std::pair("COFF", " 51 204 102 255"),
                                          {"COFF", " 51 204 102"},
                                          {"COFF", " 51 204 102 1"},
                                          {"COFF", " 51 204 102 0"},
                                          {"COFF", " 0.2 0.8 0.4 1.0"},
                                          {"NCOFF", " 0 0 1 51 204 102 255"},
                                          {"STCNOFF", " 0 0 1 0.2 0.8 0.4 0.5 0.5"}}) {
        const SurfacePoint point =
            at(from("a.off", std::string(keyword) + "\n4 1 0\n" + corners(values) + "4 0 1 2 3"), 0.5, 0.2);
        EXPECT_EQ(point.colour, glm::ivec3(51, 204, 102)) << values;
        EXPECT_EQ(point.opacity, 1) << values;
    }
}

TEST_F(OffFiles, ColoursOfFaces) {
    const auto halves = [](const std::string& lower, const std::string& upper) {
        return from("a.off", "OFF\n4 2 0\n" + corners() + "3 0 1 2 " + lower + "\n3 0 2 3 " + upper + "\n");
    };
    const Scene mixed = halves("0 255 1", "1.0 0 0 0.4");
    EXPECT_EQ(at(mixed, 0.8, 0.2).colour, glm::ivec3(0, 255, 1));
    EXPECT_EQ(at(mixed, 0.2, 0.8).colour, pureRed);
    EXPECT_NEAR(at(mixed, 0.2, 0.8).opacity, 0.4, 0.01);
    const Scene partly = halves("", "0 0 1 # blue");
    EXPECT_EQ(at(partly, 0.8, 0.2).colour, plainGrey);
    EXPECT_EQ(at(partly, 0.2, 0.8).colour, pureBlue);
    EXPECT_THAT(halves("7", "8").warnings, ElementsAre(HasSubstr("colour map")));

    const Scene both = from("a.off", "COFF\n4 2 0\n" + corners(" 255 0 0 255") + "3 0 1 2\n3 0 2 3 0 255 0\n");
    EXPECT_EQ(at(both, 0.8, 0.2).colour, pureRed);
    EXPECT_EQ(at(both, 0.2, 0.8).colour, pureGreen);
}

TEST_F(OffFiles, Binary) {
    std::string bytes = "OFF BINARY\n";
    const auto add = [&](auto... values) {
        for (const uint32_t bits : {std::bit_cast<uint32_t>(values)...})
            for (const int shift : {24, 16, 8, 0})
                bytes += char(bits >> shift);
    };
    add(3, 1, 0, 0.0F, 0.0F, 0.0F, 1.0F, 0.0F, 0.0F, 0.0F, 1.0F, 0.0F);
    add(3, 0, 1, 2, 3, 0.2F, 0.8F, 0.4F);
    EXPECT_EQ(at(from("a.off", bytes), 0.2, 0.2).colour, glm::ivec3(51, 204, 102));
    EXPECT_THAT(refusal("a.off", bytes.substr(0, 40)), HasSubstr("cut off after 1 of 3 vertices"));
}

TEST_F(OffFiles, PointsLinesAndSurveyCoordinates) {
    EXPECT_EQ(from("a.off", "OFF\n4 0 0\n" + corners()).count(Primitive::Points), 4);
    const Scene scene = from("a.off", "OFF\n2 2 0\n500000.01 5400000.01 0\n500000.02 5400000.03 0\n2 0 1\n1 1\n");
    EXPECT_EQ(scene.count(Primitive::Lines), 1);
    const Mesh& point = *scene.meshes.at(0);
    EXPECT_NEAR(point.origin.y + point.positions[0].y, 5400000.03, 1e-6);
}

TEST_F(OffFiles, FaultsAreNamed) {
    EXPECT_THAT(refusal("a.off", "OFF\n4 1 0\n" + corners() + "3 2 3 4\n"), HasSubstr("line 7: a face uses vertex 4"));
    EXPECT_THAT(refusal("a.off", "OFF\n9999999999 1 0\n"), HasSubstr("limit"));
    EXPECT_THAT(refusal("a.off", "solid cube\n"), HasSubstr("not an OFF file"));
    EXPECT_THAT(from("a.off", "OFF\n4 2 0\n" + corners() + "3 0 1 2\n3 0").warnings,
                ElementsAre(HasSubstr("cut off after 1 of 2 faces")));
    EXPECT_THAT(from("a.off", "OFF\n4 1 0\n" + corners(" 1 2 3") + "3 0 1 2\n").warnings,
                ElementsAre(HasSubstr("more numbers")));
}

} // namespace oriel::test
