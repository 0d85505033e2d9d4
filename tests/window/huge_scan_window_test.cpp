#include "core/import/viewing/clustering.h"
#include "tests/support/window_test.h"
#include "ui/window/glimpse_page.h"

namespace oriel::test {

class HugeScanWindow : public WindowTest {
protected:
    /// A level square of ten million points, 40 units wide.
    static void writeField(float height) {
        constexpr int side = 3200;
        static_assert(side * side >= fewestClusteredPrimitives);
        std::vector<float> coordinates;
        coordinates.reserve(size_t(3) * side * side);
        for (int row = 0; row < side; ++row)
            for (int column = 0; column < side; ++column)
                coordinates.insert(coordinates.end(), {float(column) / 80, height, float(row) / 80});
        write("field.ply", "ply\nformat binary_little_endian 1.0\nelement vertex " + std::to_string(side * side) +
                               "\nproperty float x\nproperty float y\nproperty float z\nend_header\n" +
                               bytesOf(coordinates));
    }
    double heightOnShow() { return frame().stage->bounds().max.y; }
};

TEST_F(HugeScanWindow, AScanIsGlimpsedCachedAndReadAgainOnceItChanges) {
    const ScanCache& cache = window->files().scanCache();
    const QSignalSpy glimpses(window->findChild<GlimpsePage*>(), &GlimpsePage::drawn);
    writeField(2);
    open("field.ply");
    EXPECT_FALSE(glimpses.isEmpty());
    EXPECT_TRUE(canvas().isVisible());
    EXPECT_EQ(heightOnShow(), 2);
    EXPECT_EQ(cache.find("field.ply", {}).value().clusterTrees.size(), 1);

    trigger("close");
    writeField(3);
    open("field.ply");
    EXPECT_EQ(heightOnShow(), 3);
    trigger("clear-cache");
    EXPECT_EQ(cache.size(), 0);
    trigger("top");
    EXPECT_EQ(canvas().picture()->failure, "");
}

} // namespace oriel::test
