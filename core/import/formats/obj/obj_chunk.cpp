#include "core/import/formats/obj/obj_chunk.h"

#include "core/import/formats/obj/remarks.h"
#include "core/import/formats/text_scanner.h"

#include <charconv>

namespace oriel::obj {
namespace {

enum class Keyword { Position, Uv, Normal, Face, Other };

Keyword classify(std::string_view word) {
    const auto letter = [&](size_t index) { return char(word[index] | 0x20); };
    if (word.size() == 1 && (letter(0) == 'v' || letter(0) == 'f'))
        return letter(0) == 'v' ? Keyword::Position : Keyword::Face;
    if (word.size() == 2 && letter(0) == 'v' && (letter(1) == 't' || letter(1) == 'n'))
        return letter(1) == 't' ? Keyword::Uv : Keyword::Normal;
    return Keyword::Other;
}

/// Files joined end to end have byte-order marks in the middle.
std::string_view keywordOf(TextScanner& scanner) {
    const std::string_view word = scanner.word();
    return word.starts_with("\xEF\xBB\xBF") ? word.substr(3) : word;
}

class ChunkParser {
public:
    ChunkParser(Chunk& chunk, std::string_view whole, MeshData& pools)
        : m_chunk(chunk), m_scanner(chunk.text, whole), m_pools(pools), m_seen(chunk.before) {}

    void run() {
        m_chunk.stretches.emplace_back();
        for (; !m_scanner.atEnd(); m_scanner.nextLine()) {
            const std::string_view word = keywordOf(m_scanner);
            switch (classify(word)) {
            case Keyword::Position:
                readPosition();
                break;
            case Keyword::Uv:
                entry(m_pools.uvs[0], m_seen.uvs) = {m_scanner.number(),
                                                     m_scanner.atLineEnd() ? 1 : 1 - m_scanner.number()};
                break;
            case Keyword::Normal:
                entry(m_pools.normals, m_seen.normals) = triple();
                break;
            case Keyword::Face:
                readFace();
                break;
            case Keyword::Other:
                readOther(lowerCase(word));
            }
        }
    }

private:
    using Corner = glm::uvec3; ///< Position, uv and normal.

    template <class T>
    T& entry(std::vector<T>& pool, size_t& seen) {
        return pool.at(seen++);
    }

    glm::dvec3 triple() { return {m_scanner.number(), m_scanner.number(), m_scanner.number()}; }

    void readPosition() {
        entry(m_pools.positions, m_seen.positions) = triple() - m_pools.origin;
        std::array<double, 4> extras{};
        size_t count = 0;
        while (count < extras.size() && !m_scanner.atLineEnd())
            extras[count++] = m_scanner.number();
        if (count >= 3)
            m_chunk.colours.emplace_back(m_seen.positions - 1, glm::vec3(extras[0], extras[1], extras[2]));
    }

    /// Indices count from 1, or back from the latest vertex.
    uint32_t index(size_t seen, size_t total, bool isRequired) {
        const int64_t written = m_scanner.integer();
        const int64_t place = written < 0 ? int64_t(seen) + written : written - 1;
        if (place >= 0 && place < int64_t(total))
            return uint32_t(place);
        if (isRequired || (total > 0 && written != 0))
            m_scanner.fail("index " + std::to_string(written) + " is out of range; the list it refers to has " +
                           std::to_string(total) + " entries");
        return CornerLists::none;
    }

    void readCorners(size_t least) {
        m_corners.clear();
        while (!m_scanner.atLineEnd()) {
            Corner corner(index(m_seen.positions, m_pools.positions.size(), true), CornerLists::none,
                          CornerLists::none);
            if (m_scanner.skip('/') && m_scanner.atDigits())
                corner.y = index(m_seen.uvs, m_pools.uvs[0].size(), false);
            if (m_scanner.skip('/') && m_scanner.atDigits())
                corner.z = index(m_seen.normals, m_pools.normals.size(), false);
            m_corners.push_back(corner);
        }
        if (m_corners.size() < least && (m_corners.empty() || m_scanner.atEnd()))
            m_scanner.fail("too few corners");
    }

    void readFace() {
        readCorners(3);
        Stretch& stretch = m_chunk.stretches.back();
        if (m_corners.size() < 3)
            return addLines();
        CornerLists& lists = m_corners.size() == 3 ? stretch.triangles : stretch.polygons;
        if (m_corners.size() > 3)
            stretch.polygonSizes.push_back(uint32_t(m_corners.size()));
        for (const Corner& corner : m_corners)
            lists.add(corner.x, corner.y, corner.z);
    }

    void addLines() {
        for (size_t end = 1; end < m_corners.size(); ++end)
            for (const size_t corner : {end - 1, end})
                m_chunk.stretches.back().lines.add(m_corners[corner].x);
    }

    /// Eight hexadecimal digits a vertex: mask, red, green, blue.
    void readPaint() {
        for (std::string_view digits = m_scanner.word(); digits.size() >= 8; digits.remove_prefix(8)) {
            uint32_t bits = 0;
            std::from_chars(digits.data(), digits.data() + 8, bits, 16);
            m_chunk.paintedColours.emplace_back(bits >> 16, bits >> 8, bits, 255);
        }
    }

    void readSmoothing() {
        const std::string_view word = m_scanner.word();
        // Some programs write 32 flags as a signed number. "off" is no number, and so leaves 0.
        int64_t group = lowerCase(word.substr(0, word.find('#'))) == "on" ? 1 : 0;
        std::from_chars(word.data(), word.data() + word.size(), group);
        Stretch& stretch = m_chunk.stretches.back();
        stretch.smoothings.push_back(
            {uint32_t(group), stretch.triangles.positions.size() / 3, stretch.polygonSizes.size()});
    }

    void readOther(const std::string& keyword) {
        if (keyword == "o") {
            m_chunk.stretches.emplace_back().object = withoutRemark(m_scanner.restOfLine());
        } else if (keyword == "g") {
            m_chunk.stretches.emplace_back().group = withoutRemark(m_scanner.restOfLine());
        } else if (keyword == "usemtl") {
            m_chunk.stretches.emplace_back().material = m_scanner.restOfLine();
        } else if (keyword == "mtllib") {
            m_chunk.libraries.emplace_back(m_scanner.restOfLine());
        } else if (keyword == "s") {
            readSmoothing();
        } else if (keyword == "l") {
            readCorners(2);
            addLines();
        } else if (keyword == "p") {
            readCorners(1);
            for (const Corner& corner : m_corners)
                m_chunk.stretches.back().points.add(corner.x);
        } else if (keyword == "#mrgb") {
            readPaint();
        } else if (!keyword.empty() && keyword[0] != '#' && keyword != "vp" && keyword != "mg" &&
                   m_chunk.unknownKeyword.empty()) {
            // Skipping a vertex would shift every later index.
            if (keyword.size() > 2 && (keyword[0] == 'v' || keyword[0] == 'f') &&
                !std::isalpha(static_cast<unsigned char>(keyword[1])))
                m_scanner.fail("expected plain spaces between the parts of " + inQuotes(keyword.substr(0, 40)));
            m_chunk.unknownKeyword = keyword.substr(0, 40);
        }
    }

    Chunk& m_chunk;
    TextScanner m_scanner;
    MeshData& m_pools;
    Counts m_seen;
    std::vector<Corner> m_corners;
};

} // namespace

std::vector<Chunk> splitIntoChunks(std::string_view text) {
    constexpr size_t chunkBytes = 1 << 20;
    std::vector<Chunk> chunks;
    while (!text.empty()) {
        size_t end = text.find('\n', chunkBytes);
        while (end != std::string_view::npos && (text[end - 1] == '\\' || text[end - 2] == '\\'))
            end = text.find('\n', end + 1);
        chunks.push_back({text.substr(0, end == std::string_view::npos ? end : end + 1)});
        text.remove_prefix(chunks.back().text.size());
    }
    return chunks;
}

Counts countVertices(std::string_view text) {
    std::array<size_t, 5> counts{};
    for (TextScanner scanner(text); !scanner.atEnd(); scanner.nextLine())
        ++counts[size_t(classify(keywordOf(scanner)))];
    return {counts[size_t(Keyword::Position)], counts[size_t(Keyword::Uv)], counts[size_t(Keyword::Normal)]};
}

glm::dvec3 firstPosition(std::string_view text) {
    for (TextScanner scanner(text); !scanner.atEnd(); scanner.nextLine())
        if (classify(keywordOf(scanner)) == Keyword::Position)
            return {scanner.number(), scanner.number(), scanner.number()};
    return glm::dvec3(0);
}

void parseChunk(Chunk& chunk, std::string_view whole, MeshData& pools) {
    ChunkParser(chunk, whole, pools).run();
}

} // namespace oriel::obj
