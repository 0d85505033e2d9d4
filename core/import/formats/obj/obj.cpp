#include "core/base/text.h"
#include "core/import/formats/obj/mtl.h"
#include "core/import/formats/obj/obj_chunk.h"
#include "core/import/formats/obj/remarks.h"
#include "core/import/formats/obj/smoothing.h"
#include "core/import/formats/readers.h"
#include "core/import/formats/vertex_colours.h"
#include "core/import/limits.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace oriel::obj {
namespace {

/// Marks, in the pool of colours, a vertex that has none.
constexpr glm::u8vec4 noColour(0);

MeshData parseChunks(std::vector<Chunk>& chunks, std::string_view text, const SceneBuilder& builder) {
    std::vector<Counts> counts(chunks.size());
    tbb::parallel_for(size_t(0), chunks.size(),
                      [&](size_t index) { counts[index] = countVertices(chunks[index].text); });
    Counts total;
    for (size_t index = 0; index < chunks.size(); ++index) {
        chunks[index].before = total;
        total = {total.positions + counts[index].positions, total.uvs + counts[index].uvs,
                 total.normals + counts[index].normals};
    }
    limits::check(total.positions, limits::primitives, "vertices");
    MeshData pools{.origin = originNear(firstPosition(text))};
    pools.positions.resize(total.positions);
    pools.uvs[0].resize(total.uvs);
    pools.normals.resize(total.normals);
    tbb::parallel_for(size_t(0), chunks.size(), [&](size_t index) {
        parseChunk(chunks[index], text, pools);
        builder.progress(0.9 * double(index) / double(chunks.size()));
    });
    return pools;
}

void poolColours(const std::vector<Chunk>& chunks, MeshData& pools) {
    float largest = 0;
    for (const Chunk& chunk : chunks) {
        pools.colours.insert(pools.colours.end(), chunk.paintedColours.begin(), chunk.paintedColours.end());
        for (const auto& [vertex, colour] : chunk.colours)
            largest = std::max({largest, colour.r, colour.g, colour.b});
    }
    if (pools.colours.empty() && largest == 0)
        return;
    pools.colours.resize(pools.positions.size(), noColour);
    const float scale = largest > 1.5F ? 1 : 255;
    for (const Chunk& chunk : chunks)
        for (const auto& [vertex, colour] : chunk.colours)
            pools.colours[vertex] = {
                glm::u8vec3(glm::min(glm::vec3(255), glm::max(glm::vec3(0), colour * scale)) + 0.5F), 255};
}

void triangulatePolygons(Stretch& stretch, const MeshData& pools) {
    const CornerLists polygons = std::exchange(stretch.polygons, {});
    const auto at = [](const std::vector<uint32_t>& list, size_t corner) {
        return list.empty() ? CornerLists::none : list[corner];
    };
    std::vector<glm::vec3> outline;
    std::vector<uint32_t> triangles;
    size_t first = 0;
    for (const uint32_t size : stretch.polygonSizes) {
        outline.clear();
        triangles.clear();
        for (size_t corner = first; corner < first + size; ++corner)
            outline.push_back(pools.positions[polygons.positions[corner]]);
        triangulate(outline, triangles);
        for (const uint32_t corner : triangles)
            stretch.triangles.add(polygons.positions[first + corner], at(polygons.uvs, first + corner),
                                  at(polygons.normals, first + corner));
        first += size;
    }
}

/// The primitives of one kind that share a node and a material.
struct Part {
    uint32_t node;
    std::string material;
    Primitive primitive;

    auto operator<=>(const Part&) const = default;
};

std::map<Part, CornerLists> sortIntoParts(std::vector<Chunk>& chunks, SceneBuilder& builder) {
    std::map<std::pair<uint32_t, std::string>, uint32_t> nodes;
    const auto childOf = [&](uint32_t parent, const std::string& name) {
        if (name.empty() || name == builder.scene.nodes[parent].name)
            return parent;
        const auto [place, isNew] = nodes.try_emplace({parent, name});
        return isNew ? place->second = builder.addNode(name, parent) : place->second;
    };
    std::map<Part, CornerLists> parts;
    std::string object;
    std::string group;
    std::string material;
    for (Chunk& chunk : chunks)
        for (const Stretch& stretch : std::exchange(chunk.stretches, {})) {
            object = stretch.object.value_or(object);
            group = stretch.group.value_or(stretch.object ? "" : group);
            material = stretch.material.value_or(material);
            for (const auto& [primitive, corners] : {std::pair(Primitive::Triangles, &stretch.triangles),
                                                     {Primitive::Lines, &stretch.lines},
                                                     {Primitive::Points, &stretch.points}})
                if (!corners->positions.empty())
                    parts[{childOf(childOf(0, object), group), material, primitive}].append(*corners);
        }
    return parts;
}

void addPart(uint32_t node, MeshData mesh, std::optional<uint32_t> material, SceneBuilder& builder) {
    const bool isTextured = material && builder.scene.materials[*material].texture(TextureSlot::BaseColour).image >= 0;
    if (isTextured || size_t(std::ranges::count(mesh.colours, noColour)) == mesh.colours.size())
        mesh.colours.clear();
    std::ranges::replace(mesh.colours, noColour, unpaintedColour);
    if (!material || !mesh.colours.empty())
        return builder.addPlainMesh(node, std::move(mesh));
    mesh.material = *material;
    builder.scene.nodes[node].meshes.push_back(builder.addMesh(std::move(mesh)));
}

void addParts(std::map<Part, CornerLists>& parts, MeshData& pools, MaterialLibraries& libraries,
              SceneBuilder& builder) {
    for (auto& [part, corners] : parts) {
        const auto tiling = part.primitive == Primitive::Triangles ? libraries.tiling(part.material) : std::nullopt;
        if (!tiling) {
            addPart(part.node, gather(pools, std::move(corners), part.primitive), libraries.use(part.material),
                    builder);
            continue;
        }
        for (auto& [tile, triangles] : sortIntoTiles(std::exchange(corners, {}), *tiling, pools))
            addPart(part.node, gather(pools, std::move(triangles)), libraries.use(part.material, tile), builder);
    }
}

void read(Bytes bytes, SceneBuilder& builder) {
    MaterialLibraries libraries(builder, isFromBlender(bytes.view));
    std::vector<Chunk> chunks = splitIntoChunks(bytes.view);
    MeshData pools = parseChunks(chunks, bytes.view, builder);
    // Programs end their last line; a person's short file often does not.
    if (bytes.view.size() > 4096 && !bytes.view.ends_with('\n') && bytes.view[bytes.view.rfind('\n') + 1] != '#')
        builder.warn("its last line is not ended, so the file may be cut off");
    bytes = {};
    poolColours(chunks, pools);
    applySmoothingGroups(chunks, pools);
    tbb::parallel_for(size_t(0), chunks.size(), [&](size_t index) {
        for (Stretch& stretch : chunks[index].stretches)
            triangulatePolygons(stretch, pools);
    });

    for (const Chunk& chunk : chunks) {
        for (const std::string& names : chunk.libraries)
            libraries.load(names);
        if (!chunk.unknownKeyword.empty())
            builder.warn("lines that start with " + inQuotes(chunk.unknownKeyword) + " were left out");
    }
    std::map<Part, CornerLists> parts = sortIntoParts(chunks, builder);
    addParts(parts, pools, libraries, builder);
    if (parts.empty()) {
        if (!pools.positions.empty())
            builder.warn(
                "it has vertices and no faces, so it is shown as points; if it should have faces, it is cut off");
        pools.primitive = Primitive::Points;
        pools.uvs[0].clear();
        if (pools.normals.size() != pools.positions.size())
            pools.normals.clear();
        addPart(0, std::move(pools), std::nullopt, builder);
    }
}

} // namespace
} // namespace oriel::obj

void oriel::readObj(Bytes bytes, SceneBuilder& builder) {
    obj::read(plainText(std::move(bytes)), builder);
}
