#include "core/base/text.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class RealModels : public Sandbox {};

/// ORIEL_TEST_MODELS names a folder whose SOURCES.md has a table with a row for each model, and "Triangles" as
/// column 4. Its other tables list formats that have other measures.
TEST_F(RealModels, AllDrawWithTheirTriangles) {
    const std::filesystem::path folder = qgetenv("ORIEL_TEST_MODELS").toStdString();
    if (folder.empty())
        GTEST_SKIP() << "ORIEL_TEST_MODELS is not set";
    const std::string table = read(folder / "SOURCES.md");
    int count = 0;
    bool countsTriangles = false;
    for (const std::string_view row : split(table, '\n')) {
        const auto cells = split(row, '|');
        if (row.starts_with("| File "))
            countsTriangles = cells.at(4) == "Triangles";
        if (!countsTriangles || !row.starts_with("| `") || cells[1].ends_with(".hdr`") ||
            cells[5].find("no geometry") != std::string_view::npos)
            continue;
        const std::string file = "'" + (folder / replaced(std::string(cells[1]), "`", "")).string() + "'";
        if (const auto triangles = parseNumber(cells[4])) {
            EXPECT_EQ(info(file)["triangles"], *triangles) << file;
        }
        const QImage picture = render(file + " --size 96x96 --samples 1 --occlusion off --background transparent");
        QImage empty = picture;
        empty.fill(0);
        EXPECT_GT(shareDiffering(picture, empty, 100), 0.01) << file;
        ++count;
    }
    EXPECT_GT(count, 0);
}

} // namespace oriel::test
