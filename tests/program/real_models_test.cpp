#include "core/base/text.h"
#include "core/import/import.h"
#include "tests/support/sandbox.h"

#include <regex>
#include <set>

namespace oriel::test {

class RealModels : public Sandbox {
protected:
    /// Those of a building that have a shape, which may lie in nodes below them.
    static size_t elementsOf(const Scene& scene) {
        std::set<int> elements;
        for (int index = 0; index < std::ssize(scene.nodes); ++index) {
            int owner = scene.nodes[size_t(index)].meshes.empty() ? -1 : index;
            while (owner >= 0 && scene.nodes[size_t(owner)].category.empty())
                owner = scene.nodes[size_t(owner)].parent;
            if (owner >= 0 && !scene.nodes[size_t(owner)].startsHidden)
                elements.insert(owner);
        }
        return elements.size();
    }

    static size_t countOf(const std::string& things, const Scene& scene, const Json& facts) {
        if (things == "elements")
            return elementsOf(scene);
        if (things == "points" || things == "splats")
            return facts.value(things, size_t(0));
        size_t count = 0;
        for (const Node& node : scene.nodes)
            for (const Property& property : node.properties)
                if (property.name == "Faces")
                    count += things == "faces" ? std::stoul(property.value) : 1;
        return count;
    }

    /// Such as "18 placed solids, 160 faces".
    static std::string countFaults(const std::string& counts, const Scene& scene, const Json& facts) {
        const std::regex form(R"((\d+) (elements|points|splats|placed solids|faces))");
        std::string faults = std::regex_search(counts, form) ? "" : " its count is of an unknown kind;";
        for (std::sregex_iterator count(counts.begin(), counts.end(), form), end; count != end; ++count)
            if (const size_t found = countOf(count->str(2), scene, facts); found != std::stoul(count->str(1)))
                faults += " " + std::to_string(found) + " for " + count->str() + ";";
        return faults;
    }

    /// Such as "0.2 × 0.15 × 0.084 m". A size in metres is so whatever the file's unit; another unit is the file's.
    static std::string sizeFaults(const std::string& size, const Json& facts) {
        std::smatch parts;
        if (!std::regex_match(size, parts, std::regex(R"(([\d.]+) × ([\d.]+) × ([\d.]+) ?(m|feet|US feet|))")))
            return " its size is of an unknown form;";
        const std::string unit = parts[4];
        const double metresPerUnit = facts["metresPerUnit"];
        std::string faults;
        if (unit.ends_with("feet") && std::abs(metresPerUnit - (unit == "feet" ? 0.3048 : 1200.0 / 3937)) > 1e-9)
            faults = " a unit of " + formatNumber(metresPerUnit) + " m for " + unit + ";";
        size_t decimals = 3; // The table drops trailing zeros, and rounds some sizes more finely.
        for (size_t axis = 0; axis < 3; ++axis)
            if (const std::string side = parts[axis + 1]; side.find('.') != std::string::npos)
                decimals = std::max(decimals, side.size() - side.find('.') - 1);
        for (size_t axis = 0; axis < 3; ++axis) {
            const double side = double(facts["bounds"]["max"][axis]) - double(facts["bounds"]["min"][axis]);
            const double found = side * (unit == "m" ? metresPerUnit : 1);
            const double wanted = parseNumber(parts.str(axis + 1)).value();
            if (std::abs(found - wanted) > std::max(std::pow(0.1, double(decimals)), 3e-4 * wanted))
                faults += " " + formatNumber(found, 7) + " for " + parts.str(axis + 1) + " along " + "xyz"[axis] + ";";
        }
        return faults;
    }

    /// Empty if there are none.
    static std::string faultsOf(const std::filesystem::path& file, std::string_view counts, std::string_view size,
                                bool hasHeightsInFeet) {
        const Outcome outcome = shell("oriel info --json '" + file.string() + "'");
        if (outcome.status != 0)
            return outcome.error;
        Json facts = parseJson(outcome.out);
        // The table has the file's own numbers; Oriel gives heights the unit of the plan, so that shapes are true.
        for (const char* end : {"min", "max"})
            facts["bounds"][end][2] = double(facts["bounds"][end][2]) * (hasHeightsInFeet ? 3937.0 / 1200 : 1);
        return countFaults(std::string(counts), *importModel(file), facts) + sizeFaults(std::string(size), facts);
    }
};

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

/// Their table has "Count" and "Size" as columns 4 and 5.
TEST_F(RealModels, BuildingsPartsScansAndSplatsHaveTheirCountsAndSizes) {
    const std::filesystem::path folder = qgetenv("ORIEL_TEST_MODELS").toStdString();
    if (folder.empty())
        GTEST_SKIP() << "ORIEL_TEST_MODELS is not set";
    const std::set<std::string> kinds = {"ifc", "step", "las", "laz", "e57", "text-cloud", "splat"};
    const std::string table = read(folder / "SOURCES.md");
    int count = 0;
    for (const std::string_view row : split(table, '\n')) {
        const auto cells = split(row, '|');
        const std::string name = row.starts_with("| `") ? replaced(std::string(cells[1]), "`", "") : "";
        if (!kinds.contains(name.substr(0, name.find('/'))))
            continue;
        if (const std::string faults =
                faultsOf(folder / name, cells.at(4), cells.at(5),
                         row.find("metres across and US feet upwards") != std::string_view::npos);
            !faults.empty())
            ADD_FAILURE() << name << ":" << faults;
        ++count;
    }
    EXPECT_GT(count, 0);
}

} // namespace oriel::test
