#include "core/import/formats/readers.h"
#include "core/import/formats/text_scanner.h"
#include "core/import/limits.h"

#include <numeric>

namespace oriel {
namespace {

constexpr size_t headerBytes = 84;
constexpr size_t facetBytes = 50;

template <class T>
T valueAt(std::string_view bytes, size_t offset) {
    T value;
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

/// Binary files may start with "solid" too, but they have zero bytes in their count.
bool isText(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return true;
    if (bytes.size() >= headerBytes && headerBytes + facetBytes * valueAt<uint32_t>(bytes, 80) == bytes.size())
        return false;
    return bytes.substr(0, headerBytes + facetBytes).find('\0') == std::string_view::npos;
}

/// Magics, which writes "COLOR=" in the header, and VisCAM disagree on both the flag and the order of the channels.
std::vector<glm::u8vec4> facetColours(std::string_view bytes, size_t facets) {
    const size_t mark = bytes.substr(0, 80).find("COLOR=");
    const bool magics = mark < 71;
    const glm::u8vec4 plain(magics ? valueAt<glm::u8vec3>(bytes, mark + 6) : glm::u8vec3(203), 255);
    std::vector<glm::u8vec4> colours;
    for (size_t facet = 0; facet < facets; ++facet) {
        const auto bits = valueAt<uint16_t>(bytes, headerBytes + facetBytes * facet + 48);
        const glm::u8vec3 rgb(glm::ivec3(bits & 31, bits >> 5 & 31, bits >> 10 & 31) * 255 / 31);
        if (bool(bits >> 15) != magics && bits != 0) {
            colours.resize(3 * facet, plain);
            colours.resize(3 * facet + 3, magics ? glm::u8vec4(rgb, 255) : glm::u8vec4(rgb.b, rgb.g, rgb.r, 255));
        }
    }
    if (!colours.empty() || magics)
        colours.resize(3 * facets, plain);
    return colours;
}

MeshData readBinary(std::string_view bytes, SceneBuilder& builder) {
    if (bytes.size() < headerBytes)
        throw Error("it is cut off within its header");
    const size_t stated = valueAt<uint32_t>(bytes, 80);
    limits::check(stated, limits::primitives, "triangles according to its header");
    const size_t present = (bytes.size() - headerBytes) / facetBytes;
    const size_t facets = stated == 0 ? present : std::min(stated, present);
    if (facets != stated)
        builder.warn("its header promises " + std::to_string(stated) + " triangles, and it holds " +
                     std::to_string(facets) + (stated > facets ? "; the file is cut off" : ""));
    const char* first = bytes.data() + headerBytes + 12;
    MeshData soup;
    soup.colours = facetColours(bytes, facets);
    if (soup.colours.empty())
        return welded(first, facetBytes, facets);
    soup.positions.resize(3 * facets);
    for (size_t facet = 0; facet < facets; ++facet)
        std::memcpy(&soup.positions[3 * facet], first + facetBytes * facet, 36);
    soup.indices.resize(soup.positions.size());
    std::iota(soup.indices.begin(), soup.indices.end(), 0);
    return soup;
}

void readText(std::string_view text, SceneBuilder& builder) {
    TextScanner scanner(text);
    MeshData soup;
    std::vector<glm::vec3> loop;
    std::string name;
    const auto endLoop = [&] {
        if (loop.size() < 3)
            scanner.fail("a facet has only " + std::to_string(loop.size()) + " vertices");
        for (size_t index = 2; index < loop.size(); ++index)
            soup.positions.insert(soup.positions.end(), {loop[0], loop[index - 1], loop[index]});
        loop.clear();
    };
    const auto endSolid = [&] {
        MeshData mesh = welded(reinterpret_cast<const char*>(soup.positions.data()), 3 * sizeof(glm::vec3),
                               soup.positions.size() / 3);
        mesh.origin = std::exchange(soup, {}).origin;
        builder.addPlainMesh(name.empty() ? 0 : builder.addNode(name), std::move(mesh));
    };
    while (scanner.findWord()) {
        const std::string keyword = lowerCase(scanner.word());
        if (keyword == "vertex") {
            const glm::dvec3 position{scanner.number(), scanner.number(), scanner.number()};
            if (soup.positions.empty() && loop.empty())
                soup.origin = originNear(position);
            loop.emplace_back(position - soup.origin);
        } else if (keyword == "endloop") {
            endLoop();
            builder.progress(double(scanner.position() - text.data()) / double(text.size()));
        } else if (keyword == "solid") {
            // A file written on one line has its first facet where the name would be.
            if (TextScanner ahead = scanner; lowerCase(ahead.restOfLine()).find("endloop") == std::string::npos)
                name = scanner.restOfLine();
        } else if (keyword == "endsolid") {
            scanner.restOfLine();
            endSolid();
        }
    }
    if (!soup.positions.empty() || !loop.empty()) {
        builder.warn("it has no 'endsolid' line, so the file may be cut off");
        endSolid();
    }
}

} // namespace

void readStl(Bytes bytes, SceneBuilder& builder) {
    builder.scene.upAxis = UpAxis::Z;
    builder.scene.metresPerUnit = 0.001;
    if (isText(bytes.view))
        return readText(plainText(bytes).view, builder);
    MeshData mesh = readBinary(bytes.view, builder);
    bytes = {};
    builder.progress(0.3);
    builder.addPlainMesh(0, std::move(mesh));
}

} // namespace oriel
