#include "core/import/import.h"
#include "core/import/isolation/reader_process.h"
#include "core/import/isolation/transfer.h"
#include "core/import/other_reads.h"
#include "core/scene/clusters/cluster_tree.h"
#include "core/view/frame.h"
#include "tests/support/sandbox.h"

#include <cmath>
#include <fstream>
#include <random>

namespace oriel::test {

class Isolation : public Sandbox {
protected:
    /// Of a shell script in the reader's place.
    static std::string failureOf(const std::string& script, const Progress& progress = {}) {
        try {
            runReader({"sh", "-c", script}, progress, {.stalledSeconds = 1, .memoryBytes = 100 << 20});
        } catch (const Error& error) {
            return error.what();
        }
        return "none";
    }

    static size_t addressSpace() {
        size_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        return pages * 4096;
    }
};

TEST_F(Isolation, FaultsOfAReaderBecomeMessages) {
    const std::string hang = "while :; do :; done";
    EXPECT_THAT(failureOf("kill -SEGV $$"), HasSubstr("crashed (Segmentation fault)"));
    EXPECT_THAT(failureOf("echo half a message >&0"), HasSubstr("crashed"));
    EXPECT_THAT(failureOf(hang), HasSubstr("no progress"));
    EXPECT_EQ(failureOf(hang, [](double) { return false; }), "cancelled");
    EXPECT_THAT(failureOf("exec tail /dev/zero"), HasSubstr("memory"));
}

TEST_F(Isolation, ACrashIsNotBlamedOnTheFile) {
    succeed("mkdir alone; cp \"$(command -v oriel)\" alone");
    write("alone/oriel-reader", "#!/bin/sh\nkill -SEGV $$\n");
    succeed("chmod +x alone/oriel-reader; echo anything | tee a.3ds > a.blend");
    EXPECT_THAT(shell("alone/oriel info a.3ds").error,
                testing::AllOf(HasSubstr("crashed"), HasSubstr("another format"), testing::Not(HasSubstr("damaged"))));
    EXPECT_THAT(shell("alone/oriel info a.blend").error, HasSubstr("Blender's own format"));
}

TEST_F(Isolation, DamagedFilesAreRefusedOrUsable) {
    const std::vector<std::pair<std::string, std::string>> files = {
        {"a.obj", sphereObj(1, 3)},
        {"a.gltf", squareGltf()},
        {"a.ply", "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\nproperty float "
                  "y\nproperty float z\nelement face 1\n"
                  "property list uchar int vertex_indices\nend_header\n" +
                      bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + "\3" + bytesOf<int>({0, 1, 2})},
        {"a.stl",
         std::string(80, ' ') + bytesOf<uint32_t>({1, 0, 0, 0}) + bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + "  "},
        {"a.x3d",
         R"(<X3D><Scene><Shape><IndexedFaceSet coordIndex="0 1 2 -1"><Coordinate point="0 0 0 1 0 0 0 1 0"/></IndexedFaceSet></Shape></Scene></X3D>)"}};
    std::mt19937 random(6);
    int usable = 0;
    for (size_t trial = 0; trial < 1000; ++trial) {
        auto [name, bytes] = files[trial % files.size()];
        if (trial % 3 == 0)
            bytes.resize(random() % bytes.size());
        else
            bytes[random() % bytes.size()] ^= char(1 << random() % 8);
        write(name, bytes);
        try {
            const Frame frame = makeFrame(std::make_shared<Stage>(Scenes{importModel(name)}), {}, {}, {64, 48});
            EXPECT_TRUE(std::isfinite(frame.drawnRange.hither)) << trial;
            ++usable;
        } catch (const FileError& error) {
            EXPECT_THAT(error.what(), HasSubstr(name));
        }
    }
    EXPECT_GT(usable, 100);
}

TEST_F(Isolation, ThisProcessIsNeverForked) {
    static std::atomic<int> forks = 0;
    pthread_atfork([] { ++forks; }, nullptr, nullptr);
    write("a.obj", sphereObj(1, 3));
    const int before = forks;
    EXPECT_GT(importModel("a.obj")->count(Primitive::Triangles), 0);
    EXPECT_EQ(forks, before);
}

TEST_F(Isolation, AModelKeepsOnlyTheAddressSpaceItUses) {
    write("a.obj", sphereObj(1, 8));
    Scenes scenes = {importModel("a.obj")}; // The first also starts threads.
    const size_t before = addressSpace();
    for (int count = 0; count < 3; ++count)
        scenes.push_back(importModel("a.obj"));
    EXPECT_LT(addressSpace(), before + (200 << 20));
}

TEST_F(Isolation, ScenesArriveReadOnly) {
    write("a.obj", sphereObj(1, 8));
    const auto scene = importModel("a.obj");
    const auto address = uintptr_t(scene->meshes.at(0)->positions.data());
    std::ifstream maps("/proc/self/maps");
    std::string rights;
    for (std::string line; std::getline(maps, line);) {
        size_t dash = 0;
        if (std::stoull(line, &dash, 16) <= address && address < std::stoull(line.substr(dash + 1), nullptr, 16))
            rights = line.substr(line.find(' ') + 1, 3);
    }
    EXPECT_EQ(rights, "r--");
}

TEST_F(Isolation, AnyPlainStructCrossesWithAllItsMembers) {
    struct Part {
        std::string name;
        Array<int> numbers;
    };
    struct Whole {
        double size = 0;
        std::array<Part, 2> pair;
        std::vector<std::shared_ptr<const Part>> parts;
    };
    Whole whole{2.5, {{{"a", std::vector{1}}, {"bc", {}}}}, {std::make_shared<Part>(Part{"d", std::vector{7, 8, 9}})}};
    transfer::Writer measure;
    measure.pass(whole);
    std::string bytes(measure.length(), '\0');
    transfer::Writer([&](size_t offset, std::string_view some) {
        some.copy(bytes.data() + offset, some.size());
    }).pass(whole);

    const auto back = unflattened<Whole>(Bytes(bytes));
    EXPECT_EQ(back.size, 2.5);
    EXPECT_EQ(back.pair[1].name, "bc");
    EXPECT_EQ(back.parts.at(0)->numbers.toVector(), (std::vector{7, 8, 9}));
    for (size_t length = 0; length < bytes.size(); ++length)
        EXPECT_THROW(unflattened<Whole>(Bytes(bytes.substr(0, length))), Error) << length;
}

TEST_F(Isolation, EnvironmentFilesAreReadApartToo) {
    write("sky.hdr",
          std::string("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n") + "\x80\x40\x20\x81\x20\x40\x80\x82");
    const RadianceMap map = importRadianceMap("sky.hdr");
    EXPECT_EQ(map.texels.toVector(), (std::vector<glm::vec3>{{1, 0.5, 0.25}, {0.5, 1, 2}}));

    succeed("mkdir alone; cp \"$(command -v oriel)\" alone");
    const Outcome outcome = shell("alone/oriel render --demo --environment sky.hdr --size 8 -o a.png");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.error, HasSubstr("sky.hdr: the program oriel-reader is missing"));
}

} // namespace oriel::test
