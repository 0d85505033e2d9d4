#include "tests/support/scan_files.h"

namespace oriel::test {

using testing::ElementsAre;
using testing::IsEmpty;

class TextClouds : public ScanFiles {
protected:
    static Scene withColumns(const std::string& first, const std::string& second, const std::string& name = "a.xyz") {
        return from(name, "5.5 2 3 " + first + "\n4.5 5 6 " + second + "\n");
    }

    static std::string ptxScan(const std::string& matrix, const std::string& cells) {
        return "3\n1\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n" + matrix + cells;
    }
};

TEST_F(TextClouds, AsPeopleSaveThem) {
    for (const char* text : {
             "665187.522 5648349.895 -1.5\n665188 5648350 2",
             "\xEF\xBB\xBF  665187.522\t5648349.895   -1.5 \r\n\r\n6.65188E5 +5648350 2\r\n",
             "X,Y,Z\n665187.522, 5648349.895, -1.5,\n,,\n665188,5648350,2\n",
             "Survey of 3 May 2024\n\nEasting;Northing;Height\n665187,522;5648349,895;-1,5\n665188;5648350;2\n",
             "\"x\",\"y\",\"z\"\n\"665187,522\",\"5648349,895\",\"-1,5\"\n665188,5648350,2\n",
             "665187,522 5648349,895 -1,5\n665188 5648350 2\n",
             "//X Y Z\n2\n665187.522 5648349.895 -1.5\n# a remark\n665188 5648350 2\n",
             "Point,North,East,Note,Elevation\n1,5648349.895,665187.522,\"oak, old\",-1.5\n2,5648350,665188,,2\n",
             "P1\t665187.522\t5648349.895\t-1.5\tkerb stone\nP2\t665188\t5648350\t2\tdrain\n",
         }) {
        SCOPED_TRACE(text);
        const Scene scene = from("a.csv", text);
        expectPlaces(scene, {{665187.522, 5648349.895, -1.5}, {665188, 5648350, 2}});
        EXPECT_EQ(scene.upAxis, UpAxis::Z);
        EXPECT_THAT(fieldsOf(scene), IsEmpty());
        EXPECT_THAT(scene.warnings, IsEmpty());
    }
}

TEST_F(TextClouds, UnnamedColumnsAreToldByTheirValues) {
    for (const auto& [first, second] : {std::pair("255 0 51", "0 102 0"),
                                        {"1.0 0 0.2", "0 0.4 0"},
                                        {"65535 0 13107", "0 26214 0"},
                                        {"-900 255 0 51", "17 0 102 0"},
                                        {"90 255 0 51", "17 0 102 0"},
                                        {"255.0 0.0 51.0 255.0", "0.0 102.0 0.0 255.0"},
                                        {"255 0 51 3.000000", "0 102 0 4.000000"},
                                        {"0 0.6 0.8 255 0 51", "1 0 0 0 102 0"},
                                        {"255 0 51 0 0.6 0.8", "0 102 0 1 0 0"}})
        EXPECT_THAT(coloursOf(withColumns(first, second)), ElementsAre(glm::ivec3(255, 0, 51), glm::ivec3(0, 102, 0)))
            << first;
    const Scene normals = withColumns("0 0.6 0.8", "1 0 0");
    EXPECT_THAT(coloursOf(normals), IsEmpty());
    EXPECT_EQ(normals.meshes[0]->normals[0], glm::vec3(0, 0.6, 0.8));
    EXPECT_THAT(valuesOf(withColumns("0.25", "7"), ScalarField::intensity), ElementsAre(0.25, 7));
    EXPECT_THAT(valuesOf(withColumns("9 1 2 255", "7 3 4 255", "a.pts"), ScalarField::intensity), ElementsAre(9, 7));
}

TEST_F(TextClouds, APointNumberIsGuessedAloud) {
    const Scene scene = from("a.csv", "101,10.5,20.5,1.25,TREE\n102,9.5,21.5,1.5,KERB\n");
    expectPlaces(scene, {{10.5, 20.5, 1.25}, {9.5, 21.5, 1.5}});
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("a point's number")));
}

TEST_F(TextClouds, CountersBeforeTheCoordinatesArePassedOver) {
    for (const char* text :
         {"900,10.5,20.5,1.25\n7,9.5,21.5,1.5\n", "0 7 10.5 20.5 1.25 255 0 9\n0 8 9.5 21.5 1.5 0 9 0\n"}) {
        const Scene scene = from("a.xyz", text);
        expectPlaces(scene, {{10.5, 20.5, 1.25}, {9.5, 21.5, 1.5}});
        EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("were taken as")));
    }
    expectPlaces(from("a.xyz", "0 7 1.5 0.6 0.0 0.8\n1 7 2.5 0.0 0.6 0.8\n"), {{0, 7, 1.5}, {1, 7, 2.5}});
}

TEST_F(TextClouds, ATxtFileIsACloudIfItLooksLikeOne) {
    for (const char* name : {"a.txt", "a.xyzrgb"})
        expectPlaces(from(name, "//X Y Z R G B\n1.5 2 3 255 0 0\n4 5 6 0 9 0\n"), {{1.5, 2, 3}, {4, 5, 6}});
    EXPECT_THAT(refusal("a.txt", "Notes\nThe walls are\n1 2 3 metres high\n"), HasSubstr("not a model"));
    EXPECT_THAT(refusal("a.fls", "x"), HasSubstr("export it as E57"));
}

TEST_F(TextClouds, SavingChecksTheFieldToColourBy) {
    write("a.csv", "x,y,z,depth\n1,2,3,4\n5,6,7,8\n");
    succeed("oriel save a.csv --colour-by depth -o a.oriel");
    const Outcome refused = shell("oriel save a.csv --colour-by width -o b.oriel");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.error, HasSubstr("no field 'width'"));
    write("a.csv", "x,y,z\n1,2,3\n5,6,7\n");
    succeed("oriel save a.oriel --point-size 3 -o a.oriel");
}

TEST_F(TextClouds, NoPointVanishesUnsaid) {
    EXPECT_THAT(from("a.csv", "x,y,z\n1,2,3\n#DIV/0!,5,6\n7,,9\n").warnings,
                ElementsAre(HasSubstr("2 triangles, lines or points")));
    EXPECT_THAT(from("a.csv", "1.5,2..5,3\n4,5,6\n").warnings,
                ElementsAre(HasSubstr("'1.5,2..5,3' was taken for a title")));
}

TEST_F(TextClouds, HeadersNameFieldsAndUnits) {
    const Scene scene = from("a.csv", "X (ft),Y (ft),Z (ft),Blue,Green,Red,Classification,Intensity,Roughness\n"
                                      "1,2,3,0,0,255,2,10,0.5\n4,5,6,255,0,0,6,20,\n");
    EXPECT_EQ(scene.metresPerUnit, 0.3048);
    EXPECT_THAT(coloursOf(scene), ElementsAre(pureRed, pureBlue));
    EXPECT_THAT(fieldsOf(scene), ElementsAre("class", "intensity", "Roughness"));
    EXPECT_THAT(valuesOf(scene, "Roughness"), ElementsAre(0.5, testing::IsNan()));
    expectPlaces(from("a.csv", "lat,lon,alt\n0,30,5\n0,30.001,6\n"), {{0, 0, 5}, {111.319, 0, 6}}, 0.001);
}

TEST_F(TextClouds, ValuesStayWithTheirPointsThroughPiecesAndSorting) {
    constexpr int count = 90'000;
    std::string text = "x y z number\nnan 0 0 -1\n";
    for (int index = 0; index < count; ++index) {
        const int number = index * 7919 % count;
        text +=
            std::to_string(number % 300) + " " + std::to_string(number / 300) + " 0 " + std::to_string(number) + "\n";
    }
    const Scene scene = from("a.xyz", text);
    std::vector<glm::dvec3> expected;
    for (const float number : valuesOf(scene, "number"))
        expected.emplace_back(int(number) % 300, int(number) / 300, 0);
    EXPECT_EQ(expected.size(), count);
    expectPlaces(scene, expected);
}

TEST_F(TextClouds, PtsHasCountsBetweenItsScans) {
    const std::string text = "2\n1 2 3 -2048 255 0 0\n4 5 6 0 0 255 0\n1\n7 8 9 2047 0 0 255\n";
    const Scene scene = from("a.pts", text);
    expectPlaces(scene, {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
    EXPECT_THAT(coloursOf(scene), ElementsAre(pureRed, pureGreen, pureBlue));
    EXPECT_THAT(valuesOf(scene, ScalarField::intensity), ElementsAre(-2048, 0, 2047));
    EXPECT_THAT(refusal("a.pts", text.substr(0, text.find('7'))), HasSubstr("cut off after 2 of 3 points"));
    EXPECT_THAT(refusal("a.pts", text.substr(0, text.size() - 7)), HasSubstr("cut off"));
    EXPECT_THAT(refusal("a.pts", "9000000000\n1 2 3\n"), HasSubstr("the limit is"));
}

TEST_F(TextClouds, PtxScansArePosedAndLoseTheirEmptyCells) {
    const std::string text = ptxScan("0 1 0 0\n-1 0 0 0\n0 0 1 0\n600000 20 0 1\n",
                                     "0 0 0 0.5 0 0 0\n1 0 0 0.25 255 0 0\n0 2 3 1 0 0 255\n") +
                             ptxScan("1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 5 1\n", "1 1 1 0.5\n0 0 0 0.5\n2 2 2 0.75\n");
    const Scene scene = from("a.ptx", text);
    expectPlaces(scene, {{600'000, 21, 0}, {599'998, 20, 3}, {1, 1, 6}, {2, 2, 7}});
    EXPECT_EQ(scene.nodes.at(2).name, "Scan 2");
    EXPECT_THAT(coloursOf(scene), ElementsAre(pureRed, pureBlue));
    EXPECT_THAT(valuesOf(scene, ScalarField::intensity), ElementsAre(0.25, 1, 0.5, 0.75));
    EXPECT_THAT(refusal("a.ptx", text.substr(0, text.rfind("2 2 2"))), HasSubstr("cut off after 2 of a scan's 3"));
}

TEST_F(TextClouds, OtherFilesAndBadLinesAreRefusedWithTheirCause) {
    for (const auto& [text, cause] :
         {std::pair("2\nwater\nO 0.0 0.0 0.1\nH 0.0 0.7 -0.4\n", "a molecule"),
          {"1\n2 2 2\n0. 1. 0. 1. 0. 1. 0. 1.\n0. 0. 1. 1. 0. 0. 1. 1.\n0. 0. 0. 0. 1. 1. 1. 1.\n", "Plot3D"},
          {"ncols 3\nnrows 1\n1 2 3\n", "grid of heights"},
          {"name,age\nAda,36\n", "no lines with three numbers"},
          {"1 2 3\n4 5 6\n7 eight 9\n", "line 3: expected a number, not 'eight'"},
          {"1 2 3\n4 5\n7 8 9\n", "line 2: expected 3 values"},
          {"1,234;2,345;3,456\n", "could mark decimals or thousands"}})
        EXPECT_THAT(refusal("a.xyz", text), HasSubstr(cause));
}

TEST_F(TextClouds, FurtherPropertiesOfAPlyAreFields) {
    const std::string head = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                             "property float z\nproperty uchar alpha\nproperty float scalar_Intensity\n"
                             "property float scalar_Distance\n";
    const std::string vertices = "end_header\n0 0 0 255 5 0.5\n1 0 0 255 6 0.25\n0 1 0 255 7 1\n";
    const std::string faces =
        "element face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\n";
    for (const std::string& text : {head + vertices, head + faces + vertices + "3 0 1 2 6 0 0 1 0 0 1\n"}) {
        const Scene scene = from("a.ply", text);
        EXPECT_THAT(fieldsOf(scene), ElementsAre("intensity", "distance"));
        EXPECT_THAT(valuesOf(scene, "distance"), ElementsAre(0.5, 0.25, 1));
    }
}

} // namespace oriel::test
