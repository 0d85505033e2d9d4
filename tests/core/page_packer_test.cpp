#include "core/export/job/sheet_options.h"
#include "core/export/page/paper_drawing.h"
#include "core/export/sheet/page_packer.h"

#include <gtest/gtest.h>

#include <random>

namespace oriel::test {

TEST(PagePacker, BoxesStayInTheRoomInTheirOrderAndApart) {
    std::mt19937 random(7);
    std::uniform_real_distribution<double> side(3, 150);
    const glm::dvec2 room(190, 260);
    for (size_t count = 1; count < 60; ++count) {
        std::vector<glm::dvec2> sizes(count);
        for (glm::dvec2& size : sizes)
            size = {side(random), side(random)};
        const PackedPages packed = packOnPages(sizes, room, count % 2 == 0).value();
        const auto boxOf = [&](size_t box) { return PaperBox::at(packed.places[box].corner, sizes[box]); };
        const PaperBox page = PaperBox{glm::dvec2(0), room}.grown(1e-9);
        for (size_t box = 0; box < count; ++box) {
            ASSERT_TRUE(page.contains(boxOf(box).min) && page.contains(boxOf(box).max));
            for (size_t earlier = 0; earlier < box; ++earlier) {
                ASSERT_LE(packed.places[earlier].page, packed.places[box].page);
                ASSERT_FALSE(packed.places[earlier].page == packed.places[box].page &&
                             boxOf(box).grown(4.9).overlaps(boxOf(earlier)));
            }
        }
        EXPECT_EQ(packed.places.back().page + 1, packed.pageCount);
    }
    EXPECT_FALSE(packOnPages(std::vector<glm::dvec2>{{191, 10}}, room, true));
}

TEST(PagePacker, LowBoxesAreStackedToSaveAPageAndRowsAreEvenedOut) {
    EXPECT_EQ(packOnPages(std::vector<glm::dvec2>{{100, 100}, {100, 45}, {100, 45}}, {210, 110}, true)->pageCount, 1);
    const PackedPages six = packOnPages(std::vector(6, glm::dvec2(40)), {230, 200}, false).value();
    EXPECT_EQ(six.places[3].corner, glm::dvec2(0, 45));
}

TEST(PagePacker, PapersAndPlacesReadBackFromTheirText) {
    EXPECT_EQ(Paper::parse("8.5x11in").value().millimetres, glm::dvec2(215.9, 279.4));
    EXPECT_EQ(Paper::parse("17 cm × 240mm").value().text(), "170x240mm");
    EXPECT_EQ(Paper::parse("A3").value().text(), "a3");
    for (const char* wrong : {"a9", "170", "170x", "1x2x3", "170x240px", "9x9m", "infx100"})
        EXPECT_FALSE(Paper::parse(wrong)) << wrong;
    EXPECT_EQ(ViewPlace::parse("a=b, c=1.5,2").value().text(), "a=b, c=1.5,2,1");
    for (const char* wrong : {"1,2", "a=1", "a=1,2,0", "a=1,2,1.5", "a=inf,2"})
        EXPECT_FALSE(ViewPlace::parse(wrong)) << wrong;
    EXPECT_FALSE(ViewCrop::parse("a=0,0,1,1"));
}

} // namespace oriel::test
