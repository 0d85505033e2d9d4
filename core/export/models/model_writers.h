#pragma once

#include "core/base/output_file.h"
#include "core/base/progress.h"
#include "core/scene/stage/stage.h"

#include <deque>

/// Assimp's exporters hold coordinates as floats, which cannot keep survey coordinates; hence writers of our own.
namespace oriel {
/// Buffers what a writer puts out, and tells of its progress.
class ModelStream {
public:
    ModelStream(const std::filesystem::path& file, const Stage& stage, Progress progress);

    const std::filesystem::path& name() const { return m_file.name(); }
    void text(std::string_view bytes);
    /// In this machine's byte order, which the formats share.
    template <class T>
    void binary(const T& value) {
        text({reinterpret_cast<const char*>(&value), sizeof(T)});
    }
    /// Call for each vertex and each primitive, as far as the format has them.
    void countOne() { ++m_done; }
    void addSideFile(const std::filesystem::path& file, std::string_view bytes);
    /// No file takes its name before all are whole, since the earlier model needs its earlier textures.
    void commit();

private:
    void flush();

    OutputFile m_file;
    std::deque<OutputFile> m_sideFiles;
    Progress m_progress;
    std::string m_buffer;
    size_t m_done = 0;
    size_t m_total = 1;
};

/// A mesh's vertices where the world has them.
class PlacedMesh {
public:
    explicit PlacedMesh(const Instance& instance);

    glm::dvec3 position(size_t vertex) const;
    /// Zero if the mesh has none.
    glm::vec3 normal(size_t vertex) const;
    /// The vertex at a corner of a primitive; triangles keep their outside in a mirrored instance.
    uint32_t vertexAt(size_t primitive, size_t corner) const;
    /// sRGB: the vertex's colour times the material's.
    glm::u8vec4 colour(size_t vertex) const;
    /// In the colour map, with v running upward; zero if there is none.
    glm::vec2 uv(size_t vertex) const;

private:
    const Instance& m_instance;
    const Mesh& m_mesh;
    glm::dmat3 m_normalMatrix;
    bool m_isMirrored;
};

/// The base colour textures as PNG files beside a model, each tinted by its material.
class ColourMaps {
public:
    ColourMaps(const Stage& stage, const std::filesystem::path& model);

    const std::vector<std::filesystem::path>& files() const { return m_files; }
    /// Into `files`; negative for none.
    int indexOf(const Instance& instance) const;
    void write(ModelStream& out) const;

private:
    using Map = std::pair<const Image*, glm::vec3>;

    static Map mapOf(const Instance& instance);

    std::vector<Map> m_maps;
    std::vector<std::filesystem::path> m_files;
};

std::string encodedPng(glm::ivec2 size, const glm::u8vec4* pixels);
std::filesystem::path materialLibraryOf(const std::filesystem::path& model);

void writePly(ModelStream& out, const Stage& stage, const ColourMaps& maps);
/// With its material library.
void writeObj(ModelStream& out, const Stage& stage, const ColourMaps& maps);
void writeStl(ModelStream& out, const Stage& stage);
void writeGlb(ModelStream& out, const Stage& stage);

} // namespace oriel
