#include "core/base/error.h"
#include "core/import/import.h"
#include "core/import/side_files.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class FilesBeside : public Sandbox {
protected:
    static std::string found(const std::string& name) {
        SideFiles files("model/a.obj", {});
        const auto file = files.find(name, files.modelFolder());
        return file ? file->lexically_relative(files.modelFolder()).string() : "nothing";
    }

    static inline const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
    static inline const std::string face = "f 1/1 2/1 3/1\n";
};

TEST_F(FilesBeside, NamesInACodePageFindTheirFiles) {
    const std::vector<std::pair<std::string, std::string>> names = {
        {"GR\xDCN.png", "grün.png"},
        {"C:\\\xCC\xF9\xCD\xBC\\\xC2\xCC\xC9\xAB.png", "maps/绿色.png"},
        {"\x95\x5C.png", "表.png"}, // In Shift JIS, its second byte is a backslash.
        {"\xF1\xF2\xE5\xED\xE0.png", "стена.png"},
        {"caf\xE9.png", "cafe\u0301.png"}, // As macOS spells it.
        {"raw\xFC.png", "raw\xFC.png"}};
    for (const auto& [written, onDisk] : names)
        write("model/" + onDisk, "");
    for (const auto& [written, onDisk] : names)
        EXPECT_EQ(found(written), onDisk);
    std::filesystem::remove("model/raw\xFC.png"); // Qt cannot.
    EXPECT_EQ(found("gr\xF6n.png"), "nothing");
    write("model/à.png", "");
    write("model/а.png", ""); // Cyrillic, and the same byte.
    EXPECT_EQ(found("\xE0.png"), "nothing");
}

TEST_F(FilesBeside, TheExactAndTheNearerNameWin) {
    for (const char* file : {"A.png", "a.png", "deep/a.png", "deep/B.png", "deep/b.png", "deep/er/still/c.png"})
        write(std::string("model/") + file, "");
    EXPECT_EQ(found("x/a.png"), "a.png");
    EXPECT_EQ(found("DEEP/a.png"), "deep/a.png");
    EXPECT_EQ(found("b.png"), "deep/b.png");
    EXPECT_EQ(found("B.png"), "deep/B.png");
    EXPECT_EQ(found("../MODEL/deep/er/still/C.png"), "../model/deep/er/still/c.png");
    EXPECT_EQ(found("c.png"), "nothing");
}

TEST_F(FilesBeside, ThousandsOfMissingTexturesHideNeitherFilesNorWarnings) {
    constexpr size_t missing = 3000;
    std::string library;
    std::string model = "mtllib a.mtl\n" + triangle;
    for (size_t index = 0; index <= missing; ++index) {
        const std::string number = std::to_string(index);
        library += "newmtl m" + number + "\nmap_Kd D:\\job" + number + "\\t" + number + ".png\n";
        model += "usemtl m" + number + "\n" + face;
        if (index < 500)
            write("model/folder" + number + "/other.txt", "");
    }
    write("model/last/t3000.png", "version https://git-lfs.github.com/spec/v1\n");
    write("model/a.mtl", library);
    write("model/a.obj", model);
    const auto scene = importModel("model/a.obj");
    EXPECT_EQ(scene->missingTextures.size(), missing);
    EXPECT_THAT(scene->warnings, testing::Contains(HasSubstr("3000 textures were not found")));
    EXPECT_THAT(scene->warnings.back(), HasSubstr("LFS"));
}

TEST_F(FilesBeside, WhatADownloadLeftInAFilesPlaceIsNamed) {
    write("a.obj", "mtllib a.mtl\nusemtl m\n" + triangle + face);
    write("b.obj", "mtllib b.mtl\nusemtl m\n" + triangle + face);
    write("b.mtl", "newmtl m\nmap_Kd b.png\n");
    Json document = parseJson(squareGltf());
    document["buffers"][0]["uri"] = "a.bin";
    write("a.gltf", jsonText(document));
    for (const auto& [content, name] : {std::pair("version https://git-lfs.github.com/spec/v1\nsize 9\n", "LFS"),
                                        {"\n\n<!-- cached -->\n<HTML lang=en><body>Sign in", "web page"}}) {
        for (const char* file : {"a.mtl", "b.png", "a.bin"})
            write(file, content);
        EXPECT_THAT(importModel("a.obj")->warnings, testing::ElementsAre(HasSubstr(name)));
        EXPECT_THAT(importModel("b.obj")->warnings, testing::ElementsAre(HasSubstr(name)));
        EXPECT_THAT([] { importModel("a.gltf"); },
                    testing::ThrowsMessage<Error>(testing::AllOf(HasSubstr("a.bin"), HasSubstr(name))));
    }
}

} // namespace oriel::test
