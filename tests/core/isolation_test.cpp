#include "core/import/import.h"
#include "core/import/isolation/child_process.h"
#include "core/view/frame.h"
#include "tests/support/sandbox.h"

#include <csignal>
#include <mutex>
#include <random>
#include <semaphore>
#include <thread>

namespace oriel::test {

class Isolation : public Sandbox {
protected:
    static std::string failureOf(const std::function<void()>& work, const Progress& progress = {}) {
        try {
            runInChild([&](const Append&, const Progress&) { work(); }, progress,
                       {.stalledSeconds = 1, .memoryBytes = 100 << 20});
        } catch (const Error& error) {
            return error.what();
        }
        return "none";
    }

    static void hang() {
        for (std::atomic<bool> isEndless = true; isEndless;)
            std::this_thread::yield();
    }
};

TEST_F(Isolation, FaultsOfAReaderBecomeMessages) {
    EXPECT_THAT(failureOf([] { std::raise(SIGKILL); }), HasSubstr("crashed"));
    EXPECT_THAT(failureOf(hang), HasSubstr("no progress"));
    EXPECT_EQ(failureOf(hang, [](double) { return false; }), "cancelled");
    EXPECT_THAT(failureOf([] {
                    const std::vector<char> hoard(300 << 20, 1);
                    hang();
                }),
                HasSubstr("memory"));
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

TEST_F(Isolation, ALockHeldAtTheForkDoesNotHangTheReader) {
    std::binary_semaphore lock(0);
    std::once_flag released;
    const auto work = [&](const Append& append, const Progress&) {
        lock.acquire();
        append("done");
    };
    const auto afterFork = [&](double) {
        std::call_once(released, [&] { lock.release(); });
        return true;
    };
    EXPECT_EQ(runInChild(work, afterFork, {}).view, "done");
}

} // namespace oriel::test
