#include "core/base/text.h"
#include "core/import/import.h"
#include "tests/support/model_files.h"

namespace oriel::test {

class Zips : public ModelFiles {
protected:
    Zips() { std::filesystem::create_directory("temporary"); }

    static constexpr const char* textured =
        "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    static constexpr const char* one = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    static constexpr const char* two = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";

    static std::string library(const std::string& texture) { return "newmtl m\nKd 1 1 1\nmap_Kd " + texture + "\n"; }

    /// With another size in both of the headers of its first file.
    static std::string claiming(std::string zip, const std::string& name, uint32_t size) {
        zip.replace(zip.find(name) - 8, 4, bytesOf(std::vector{size}));
        return zip.replace(zip.rfind(name) - 22, 4, bytesOf(std::vector{size}));
    }
};

TEST_F(Zips, TheMainModelFindsItsTexturesThroughAnInnerZip) {
    const std::string inner = zipped({{"chair.obj", textured}, {"m.mtl", library("C:\\Work\\Wood.PNG")}});
    const Scene scene = from("Chair.ZIP", zipped({{"source/chair.zip", inner},
                                                  {"textures/wood.png", png({{0xFF00FF00}})},
                                                  {"__MACOSX/source/other.obj", "x"},
                                                  {"._another.obj", "x"},
                                                  {"prices.csv", "1,2,3\n"},
                                                  {"chair.max", "x"}}));
    EXPECT_EQ(at(scene, 0.2, 0.2).colour, pureGreen);
    EXPECT_EQ(scene.name, "Chair.ZIP");
    EXPECT_THAT(scene.warnings, testing::IsEmpty());
    EXPECT_THAT(scene.sideFiles, testing::ElementsAre(std::filesystem::absolute("Chair.ZIP").string()));
    EXPECT_EQ(importModel("Chair.ZIP/source/chair.zip/chair.obj")->name, "chair.obj");
}

TEST_F(Zips, NamesMayBeInACodePageAndHaveBackslashes) {
    for (const char* texture : {"K\x81"
                                "che.png",
                                "Küche.png"}) {
        const Scene scene = from("a.zip", zipped({{"a\\a.obj", textured},
                                                  {"a\\m.mtl", library(texture)},
                                                  {"a\\K\x81"
                                                   "che.png",
                                                   png({{0xFFFF0000}})}}));
        EXPECT_EQ(at(scene, 0.2, 0.2).colour, pureRed);
    }
}

TEST_F(Zips, OfOneModelInSeveralFormatsTheRichestOpens) {
    const Scene scene = from("a.zip", zipped({{"OBJ/chair.obj", one}, {"glTF/Chair.gltf", squareGltf()}}));
    EXPECT_EQ(scene.count(Primitive::Triangles), 2);
    EXPECT_THAT(scene.warnings, testing::ElementsAre(HasSubstr("a.zip/OBJ/chair.obj")));
}

TEST_F(Zips, A3mfFileThatWasSavedAsAZipOpens) {
    const std::string model =
        R"(<model unit="inch"><resources><object id="1"><mesh><vertices><vertex x="0" y="0" z="0"/>
<vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles>
</mesh></object></resources><build><item objectid="1"/></build></model>)";
    const std::string relations = R"(<Relationships><Relationship Target="/3D/3dmodel.model"
Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)";
    EXPECT_EQ(from("a.zip", zipped({{"_rels/.rels", relations}, {"3D/3dmodel.model", model}})).metresPerUnit, 0.0254);
}

TEST_F(Zips, SeveralModelsAreListedAndOneCanBeNamedAndSaved) {
    write("site.zip", zipped({{"a/model.obj", one}, {"b/model.obj", two}}));
    const Outcome listed = shell("oriel info site.zip");
    EXPECT_EQ(listed.status, 1);
    EXPECT_THAT(listed.error, HasSubstr("'site.zip/a/model.obj', 'site.zip/b/model.obj'"));
    EXPECT_EQ(info("site.zip/a")["triangles"], 1);
    EXPECT_THAT(shell("oriel info site.zip/c.obj").error, HasSubstr("holds no file 'c.obj'"));

    write("main.zip", zipped({{"model.obj", one}}));
    succeed("oriel save site.zip/b/model.obj main.zip -o both.oriel && mkdir moved && mv *.zip both.oriel moved");
    EXPECT_EQ(parseJson(read("moved/both.oriel"))["models"][0]["file"], "site.zip/b/model.obj");
    EXPECT_EQ(info("moved/both.oriel")["triangles"], 3);
}

TEST_F(Zips, ALooseSogIsAmongTheModelsAndOtherJsonIsNot) {
    write("a.zip", zipped({{"a.obj", one}, {"capture/meta.json", "{}"}, {"capture/means_l.webp", "x"}}));
    EXPECT_THAT(shell("oriel info a.zip").error, HasSubstr("'a.zip/a.obj', 'a.zip/capture/meta.json'"));
    EXPECT_EQ(from("b.zip", zipped({{"a.obj", one}, {"meta.json", "{}"}})).count(Primitive::Triangles), 1);
}

TEST_F(Zips, AnExportCannotOverwriteTheZip) {
    const std::string zip = zipped({{"a.obj", one}, {"b.obj", two}});
    write("site.zip", zip);
    std::filesystem::create_symlink("site.zip", "b.png");
    for (const char* words : {"site.zip/a.obj -o b.png", "site.zip/a.obj site.zip/b.obj -o '{model}.png'"})
        EXPECT_THAT(shell(std::string("oriel render --size 16 ") + words).error, HasSubstr("would be lost"));
    EXPECT_NE(shell("oriel save site.zip/a.obj -o site.zip/a.obj").status, 0);
    EXPECT_EQ(read("site.zip"), zip);
}

TEST_F(Zips, PathsCannotLeaveIt) {
    for (const char* name : {"../a.obj", "a/../../a.obj", "..\\a.obj", "C:\\a.obj"})
        EXPECT_THAT(refusal("a.zip", zipped({{name, one}})), HasSubstr("leads out of the zip"));
    const std::string outside = std::filesystem::absolute("temporary/outside.png").string();
    EXPECT_THAT(refusal("a.zip", zipped({{outside, one}})), HasSubstr("leads out of the zip"));
    EXPECT_FALSE(std::filesystem::exists(outside));

    write(outside, png({{0xFF0000FF}}));
    EXPECT_THAT(refusal("a.zip", zipped({{"a.obj", textured}, {"m.mtl", library(outside)}})),
                HasSubstr("outside the zip"));
    EXPECT_EQ(at(*importModel("a.zip", {{"temporary"}}), 0.2, 0.2).colour, pureBlue);
}

TEST_F(Zips, WhatCannotBeOpenedIsExplained) {
    const std::string whole = zipped({{"a.obj", one}});
    EXPECT_THAT(refusal("a.zip", whole.substr(0, whole.size() - 30)), HasSubstr("cut off"));
    EXPECT_THAT(refusal("a.zip", claiming(whole, "a.obj", 5)), HasSubstr("damaged"));
    EXPECT_THAT(refusal("a.zip", zipped({{"a.3dm", "x"}, {"notes.txt", "x"}})), HasSubstr("Rhino"));
    EXPECT_THAT(refusal("a.zip", zipped({{"in/a.stl", "solid"}})), testing::StartsWith("a.zip/in/a.stl: "));
    std::string nested = whole;
    for (int level = 0; level < 4; ++level)
        nested = zipped({{"inner.zip", nested}});
    EXPECT_THAT(refusal("a.zip", nested), HasSubstr("the limit is 4"));
    std::string huge = zipped({{"a.obj", one}, {"1.png", "x"}, {"2.png", "x"}, {"3.png", "x"}});
    for (const char* name : {"1.png", "2.png", "3.png"})
        huge = claiming(huge, name, 3'000'000'000);
    EXPECT_THAT(refusal("a.zip", huge), HasSubstr("limit of 8 GB"));
}

TEST_F(Zips, NothingIsLeftBehind) {
    write("good.zip", zipped({{"a.obj", one}}));
    write("bad.zip", zipped({{"a.stl", "solid"}}));
    EXPECT_EQ(shell("TMPDIR=temporary oriel info good.zip").status, 0);
    EXPECT_EQ(shell("TMPDIR=temporary oriel info bad.zip").status, 1);
    EXPECT_TRUE(std::filesystem::is_empty("temporary"));

    // With Oriel gone, the unpacker's standard input is at its end.
    std::filesystem::create_directories("temporary/private/zip/a");
    const auto reader = std::filesystem::path(ORIEL_PROGRAM).replace_filename("oriel-reader");
    succeed("'" + reader.string() + "' " ORIEL_VERSION " unpack good.zip '' temporary/private/zip </dev/null");
    EXPECT_TRUE(std::filesystem::is_empty("temporary"));
}

} // namespace oriel::test
