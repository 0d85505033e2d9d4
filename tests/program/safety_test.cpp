#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

/// Whatever goes wrong, the user's files stay whole.
class Safety : public Sandbox {
protected:
    Safety() { writeRoom(); }

    static std::string listing(const std::string& folder = ".") {
        return succeed("LC_ALL=C ls -A " + folder + " | xargs");
    }

    static void writeVase(const std::string& model, const std::string& texture) {
        write(model + ".obj",
              "mtllib " + model + ".mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl clay\nf 1/1 2/1 3/1\n");
        write(model + ".mtl", "newmtl clay\nmap_Kd " + texture + "\n");
        QImage clay(2, 2, QImage::Format_RGB32);
        clay.fill(Qt::darkRed);
        clay.save(QString::fromStdString(texture), "PNG");
    }

    static void expectKept(const std::string& line, const std::string& file) {
        const std::string before = read(file);
        ASSERT_FALSE(before.empty()) << file;
        const Outcome outcome = shell(line);
        EXPECT_NE(outcome.status, 0) << line;
        EXPECT_TRUE(read(file) == before) << line;
        EXPECT_THAT(outcome.error, testing::StartsWith("oriel: ")) << line;
    }

    /// Waits until the background job has opened a file in the folder `out`.
    static constexpr const char* onceWriting = " & until ls -l /proc/$!/fd | grep -q /out/; do sleep 0.05; done; ";
};

TEST_F(Safety, EveryWriterOutlivesAFullDiskOrAKillAtItsLastBytes) {
    const std::string still = "oriel render room.obj --size 96x64 --shading unlit --samples 1 ";
    const std::string film = still + "--sequence turntable --frame-count 3 -o ";
    write("ball.obj", sphereObj(1, 12));
    // Its picture is smaller than the files that go with it.
    const std::string tiny =
        "oriel render room.obj --size 32x32 --shading unlit --samples 1 --quality 1 --embed-view off -o other.webp ";
    const std::vector<std::pair<std::string, std::string>> writers = {
        {still + "-o ", "a.png"},
        {still + "-o ", "a.jpg"},
        {still + "-o ", "a.tif"},
        {still + "-o ", "a.webp"},
        {still + "-o ", "a.exr"},
        {still + "-o ", "a.jps"},
        {still + "-o ", "a.mpo"},
        {film, "a.mp4"},
        {film, "a.gif"},
        {"oriel render room.obj --dpi 20 --shading unlit -o ", "a.pdf"},
        {"oriel render room.obj --shading lines -o ", "a.svg"},
        {"oriel render room.obj --shading lines -o ", "a.dxf"},
        {"oriel render room.obj --shading unlit --pixel-size 0.2 -o ", "map.tif"},
        {"oriel render ball.obj --shading unlit --samples 1 --pixel-size 0.03 --embed-view off -o map.png --heights ",
         "heights.tif"},
        {"oriel render room.obj --shading unlit --size 64 -o ", "tour.html"},
        {"oriel render room.obj --shading unlit --size 64 --preset vr360 -o ", "a.vr.jpg"},
        {film, "a.mov"},
        {"oriel save room.obj -o ", "a.glb"},
        {"oriel save room.obj -o ", "a.ply"},
        {"oriel save room.obj -o ", "a.stl"},
        {"oriel save ball.obj -o ", "a.obj"},
        {"oriel save room.obj --mark pin:0,0,0=Here -o ", "a.csv"},
        {tiny + "--depth ", "depth.exr"},
        {tiny + "--depth ", "depth.tif"},
        {tiny + "--camera-json ", "a.json"},
        {"oriel save room.obj -o ", "a.oriel"}};
    for (const auto& [command, file] : writers) {
        succeed(command + file);
        const size_t size = std::filesystem::file_size(file);
        const std::string files = listing();
        write(file, "earlier");
        const Outcome outcome = shell("prlimit --fsize=" + std::to_string(size - 12) + " " + command + file);
        EXPECT_EQ(outcome.status, 1) << file;
        EXPECT_THAT(outcome.error, HasSubstr(file + ": "));
        EXPECT_EQ(read(file), "earlier") << file;
        EXPECT_EQ(listing(), files);

        const std::string killed =
            "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=" ORIEL_KILLED_AT_SYNC " ";
        EXPECT_EQ(shell(killed + command + file + "; exit $?").status, 137) << file;
        EXPECT_EQ(read(file), "earlier") << file;
    }
}

TEST_F(Safety, ASceneOutlivesASaveThatCannotWriteAByte) {
    succeed("oriel save room.obj -o q.oriel");
    expectKept("prlimit --fsize=0 oriel save q.oriel --fov 50 -o q.oriel", "q.oriel");
    EXPECT_THAT(shell("prlimit --fsize=0 oriel save q.oriel -o q.oriel").error,
                HasSubstr("q.oriel: cannot be written"));
}

TEST_F(Safety, AStoppedOrKilledExportLeavesNothingBehind) {
    write("out/a.png", "earlier");
    const std::string huge = "oriel render room.obj --size 60000 -o out/a.png";
    EXPECT_EQ(shell(huge + onceWriting + "kill $!; wait $!").status, 130);
    shell(huge + onceWriting + "kill -9 $!; wait $!");
    EXPECT_EQ(read("out/a.png"), "earlier");
    // Where a file system has no nameless files, the draft goes with a later export.
    succeed("touch -c -d yesterday out/.oriel-* 2>/dev/null; oriel render room.obj --size 8 -o out/b.png");
    EXPECT_EQ(listing("out"), "a.png b.png\n");
}

TEST_F(Safety, EveryWriterCanBeKilledAsItWrites) {
    const std::string draw = "oriel render room.obj --shading unlit --samples 1 ";
    const std::string film = draw + "--size 64x64 --sequence turntable --frame-count 50000 -o ";
    const std::vector<std::pair<std::string, std::string>> writers = {{draw + "--size 30000 -o ", "a.jpg"},
                                                                      {draw + "--size 30000 -o ", "a.tif"},
                                                                      {draw + "--size 16000 -o ", "a.webp"},
                                                                      {draw + "--size 30000 -o ", "a.exr"},
                                                                      {draw + "--size 8000 -o ", "a.mpo"},
                                                                      {draw + "--size 8192 -o ", "a.html"},
                                                                      {draw + "--dpi 1200 -o ", "a.pdf"},
                                                                      {draw + "--dpi 1200 --paper a4 -o ", "a.svg"},
                                                                      {draw + "--pixel-size 0.0004 -o ", "map.tif"},
                                                                      {film, "a.mp4"},
                                                                      {film, "a.gif"}};
    for (const auto& [command, file] : writers) {
        write("out/" + file, "earlier");
        const std::string whileAlive =
            " & until ls -l /proc/$!/fd | grep -q /out/; do sleep 0.02; kill -0 $! || exit; done; ";
        EXPECT_EQ(shell(command + "out/" + file + whileAlive + "sleep 0.1; kill -9 $!; wait $!").status, 137) << file;
        EXPECT_EQ(read("out/" + file), "earlier") << file;
    }
    succeed("touch -c -d yesterday out/.oriel-* 2>/dev/null; oriel render room.obj --size 8 -o out/a.jpg");
    EXPECT_EQ(succeed("ls -A out | wc -l"), std::to_string(writers.size()) + "\n");
}

TEST_F(Safety, OnlyAbandonedDraftsAreSweptUp) {
    succeed("mkdir out; cd out; touch .oriel-1; touch -d yesterday .oriel-2 .oriel-3.png .oriel-4 .oriel-notes");
    succeed("flock -s out/.oriel-4 oriel render room.obj --size 8 -o out/a.png");
    EXPECT_EQ(listing("out"), ".oriel-1 .oriel-4 .oriel-notes a.png\n");
}

TEST_F(Safety, NoExportWritesOverWhatItReads) {
    writeVase("vase", "vase.png");
    succeed("oriel render room.obj --size 8 -o sky.exr && oriel render room.obj --size 8 -o view.png && oriel save "
            "vase.obj -o s.oriel");
    succeed("ln -s vase.obj link.json; ln -s s.oriel scene.png; ln -s vase.obj link.oriel; ln vase.png twin.png");
    const std::string line = "oriel render vase.obj --size 8 ";
    expectKept(line + "-o '{model}.png'", "vase.png");
    expectKept(line + "-o new/../vase.png", "vase.png");
    expectKept(line + "-o twin.png", "twin.png");
    expectKept(line + "-o a.png --camera-json vase.obj", "vase.obj");
    expectKept(line + "-o a.png --camera-json room.obj", "room.obj");
    expectKept(line + "-o a.png --camera-json link.json", "vase.obj");
    expectKept(line + "--environment sky.exr -o sky.exr", "sky.exr");
    expectKept(line + "--environment sky.exr -o a.png --depth sky.exr", "sky.exr");
    expectKept(line + "--view-from view.png -o view.png", "view.png");
    expectKept("oriel render s.oriel --size 8 -o scene.png", "s.oriel");
    expectKept("oriel save vase.obj -o link.oriel", "vase.obj");
    EXPECT_FALSE(std::filesystem::exists("a.png"));
}

TEST_F(Safety, NoJobOfABatchWritesOverWhatAnotherReads) {
    writeVase("vase", "room.png");
    for (const std::string order : {"room.obj vase.obj", "vase.obj room.obj"}) {
        expectKept("oriel render --size 8 -o '{model}.png' " + order, "room.png");
        EXPECT_TRUE(std::filesystem::remove("vase.png")) << order;
    }
}

TEST_F(Safety, BatchesKeepEveryResult) {
    succeed("mkdir -p SF1 SF2; cp room.* SF1; cp room.* SF2; cp room.obj a:b.obj; cp room.obj a_b.obj; cp room.obj "
            "a.obj; cp room.obj a-b.obj");
    succeed("oriel save room.obj -o day.oriel --save-view b-c && oriel save room.obj -o night.oriel --save-view 'x/y' "
            "&& oriel save night.oriel -o night.oriel --save-view 'x:y'");
    succeed("oriel save a.obj -o one.oriel --save-view b-c && oriel save a-b.obj -o two.oriel --save-view c");
    const auto namesFrom = [](const std::string& arguments) {
        succeed("rm -rf out; oriel render --size 4 --shading unlit " + arguments);
        return succeed("cd out; find . -type f -printf '%P\\n' | LC_ALL=C sort | xargs");
    };
    EXPECT_EQ(namesFrom("SF1/room.obj SF2/room.obj -o 'out/{model}.png' --depth 'out/{model}.tif'"),
              "SF1-room.png SF1-room.tif SF2-room.png SF2-room.tif\n");
    EXPECT_EQ(namesFrom("SF1/room.obj SF2/room.obj -o 'out/{folder}/{model}.png'"), "SF1/room.png SF2/room.png\n");
    EXPECT_EQ(namesFrom("SF1/room.obj SF2/room.obj -o 'out/{folder}.png'"), "SF1.png SF2.png\n");
    EXPECT_EQ(namesFrom("day.oriel night.oriel -o 'out/{model}.png'"), "room-day.png room-night.png\n");
    EXPECT_EQ(namesFrom("a:b.obj a_b.obj -o 'out/{model}.png'"), "a_b-2.png a_b.png\n");
    EXPECT_EQ(namesFrom("night.oriel --views saved -o 'out/{view}.png'"), "x_y-1.png x_y-2.png\n");
    EXPECT_EQ(namesFrom("one.oriel two.oriel --views saved -o 'out/{model}-{view}.png'"), "a-b-2-c.png a-b-c.png\n");
}

TEST_F(Safety, AModelThatLacksAPartDoesNotStopTheBatch) {
    write("square.gltf", squareGltf());
    succeed("mkdir b; cp room.* b");
    const Outcome batch = shell("oriel render room.obj square.gltf b/room.obj --hide box0 --size 16 -o "
                                "'out/{model}.png' --depth 'out/{model}.tif'");
    EXPECT_EQ(batch.status, 1);
    EXPECT_THAT(batch.error, HasSubstr("square.gltf: --hide"));
    EXPECT_EQ(listing("out"), "b-room.png b-room.tif room.png room.tif\n");
}

TEST_F(Safety, CommandsThatSaveAtOnceAllCount) {
    succeed("oriel save room.obj -o s.oriel; for name in a b c d e f; do oriel save s.oriel -o s.oriel --save-view "
            "$name & done; wait");
    EXPECT_THAT(info("s.oriel")["views"].get<std::vector<std::string>>(),
                testing::UnorderedElementsAre("a", "b", "c", "d", "e", "f"));
}

TEST_F(Safety, EditsFollowTheirPartThroughARevision) {
    const std::string flags = " --projection orthographic --position 0,0,5 --angles 0,0,0 --box 0,1,8,0 --size 80 "
                              "--shading unlit --background white";
    const auto shownAt = [](const QImage& picture) {
        std::vector<int> places;
        for (int x = 0; x < 8; ++x)
            if (picture.pixel(10 * x + 5, 5) == qRgb(255, 0, 0))
                places.push_back(x);
        return places;
    };
    for (const auto& [first, second] : {std::pair("Tür", "Säule"), {"post", "post"}, {"", ""}}) {
        write("m.gltf", squaresGltf({{first, 0}, {second, 2}}));
        succeed("oriel save m.gltf --hide '@1#2' -o s.oriel");
        write("m.gltf", squaresGltf({{first, 4}, {first, 0}, {second, 2}}));
        EXPECT_THAT(shownAt(render("s.oriel" + flags)), testing::ElementsAre(0, 4)) << second;

        write("m.gltf", squaresGltf({{first, 4}, {first, 0}}));
        EXPECT_THAT(shownAt(render("s.oriel" + flags)), testing::ElementsAre(0, 4)) << second;
        EXPECT_THAT(shell("oriel info s.oriel").error, HasSubstr("is no longer in the model")) << second;
    }
}

TEST_F(Safety, PathsThatAreNotUtf8AreKeptExactly) {
    const std::string inLatin1 = "d=$'caf\\xe9'; ";
    succeed(inLatin1 + "mkdir $d; cp room.mtl $d; cp room.obj $d/$d.obj; oriel render room.obj --size 8 -o $d/$d.exr");
    succeed(inLatin1 + "oriel save $d/$d.obj --environment $d/$d.exr --texture-folder $d --save-view $d -o s.oriel");
    succeed(
        inLatin1 +
        "oriel render s.oriel --camera $d --size 32 -o $d/a.png; oriel render $d/$d.obj --view-from $d/a.png -o b.png");
    EXPECT_EQ(shareDiffering(render("s.oriel --size 32"), load("b.png"), 0), 0);
    succeed("python3 -m json.tool s.oriel");
}

TEST_F(Safety, FilesThatAreNamedButNotDrawnAreKeptToo) {
    write("vase.obj", "mtllib vase.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write("vase.mtl", "newmtl a\nmap_Ks shine.jpg\ndisp -bm 2 relief.png\nnewmtl unused\nmap_Kd spare.jpg\n");
    write("square.gltf", squareGltf(parseJson(R"({"images": [{"uri": "spare.png"}]})")));
    succeed("oriel render vase.obj --projection equirectangular --size 64 -o sky.exr && oriel save vase.obj "
            "square.gltf --environment sky.exr -o s.oriel");
    for (const std::string file : {"shine.jpg", "relief.png", "spare.jpg", "spare.png", "sky.exr"}) {
        if (file != "sky.exr")
            write(file, "precious");
        const std::string before = read(file);
        EXPECT_NE(shell("oriel render s.oriel --environment studio --size 32 -o " + file).status, 0) << file;
        EXPECT_EQ(read(file), before) << file;
    }
}

TEST_F(Safety, ABatchKeepsTheTexturesOfAJobThatFailed) {
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    write("a.obj", "mtllib a.mtl\nusemtl a\n" + triangle);
    write("a.mtl", "newmtl a\nmap_Kd b.png\n");
    write("b.obj", "o Lid\n" + triangle);
    write("b.png", "precious");
    EXPECT_NE(shell("oriel render a.obj b.obj -o '{model}.png' --isolate Lid --size 16").status, 0);
    EXPECT_EQ(read("b.png"), "precious");
    EXPECT_THAT(shell("oriel render a.obj b.obj -o 'o/{model}/../x.png' --size 16").error, HasSubstr("several models"));
}

TEST_F(Safety, ALayoutDoesNotSwallowTheFlagsOfNamedViews) {
    succeed("oriel save --demo -o s.oriel --save-view A");
    EXPECT_EQ(render("s.oriel --layout single --views A --preset dome --size 64").size(), QSize(64, 64));
}

TEST_F(Safety, AnEditDoesNotSpreadToANewNamesake) {
    write("g.gltf", squaresGltf({{"Door", 0}, {"Wall", 2}}));
    succeed("oriel save g.gltf --hide '@1#1' -o s.oriel");
    write("g.gltf", squaresGltf({{"Door", 0}, {"Wall", 2}, {"Door", 4}}));
    EXPECT_THAT(shell("oriel info s.oriel").error, HasSubstr("'Door' is no longer in the model, or cannot be told"));
}

TEST_F(Safety, AScaleThatRunsAwayIsToldAtOnce) {
    write("ball.obj", sphereObj(50, 8));
    EXPECT_THAT(shell("oriel render ball.obj --section y=-1000 --scale 1:2 -o a.png").error,
                HasSubstr("cuts the whole model away"));
    write("file", "");
    EXPECT_THAT(shell("oriel render ball.obj --scale 1:10 -o file/a.tif").error, HasSubstr("pixels, for a model"));
}

} // namespace oriel::test
