#pragma once

#include "core/base/weak_cache.h"
#include "core/raster/gl/driver.h"
#include "core/raster/gl/objects.h"
#include "core/raster/texture_levels.h"
#include "core/scene/model/material.h"
#include "core/scene/model/mesh.h"

#include <tuple>

namespace oriel {

/// Meshes and textures in OpenGL's hands: each uploaded once, when it is first drawn.
class GpuScene {
public:
    struct Buffers {
        gl::Buffer indices;
        gl::Buffer positions;
        gl::Buffer normals;
        gl::Buffer tangents;
        std::array<gl::Buffer, 2> uvs;
        gl::Buffer colours;
    };

    explicit GpuScene(gl::Driver& driver);

    /// Before a frame is drawn: lets very large textures do without the mipmaps that it cannot show.
    void prepare(const Frame& frame) { m_levels.prepare(frame); }
    void bindMesh(const std::shared_ptr<const Mesh>& mesh);
    /// Of a mesh that has been bound.
    const Buffers& buffersOf(const std::shared_ptr<const Mesh>& mesh) { return m_meshes.find(mesh)->buffers; }
    /// These add to the mesh, which must be bound: one of its scalar fields, and the steps of its PointWidths.
    void bindScalars(const std::shared_ptr<const Mesh>& mesh, size_t field);
    void bindWidthSteps(const std::shared_ptr<const Mesh>& mesh, const Array<uint8_t>& steps);
    void bindTexture(const std::shared_ptr<const Image>& image, const TextureUse& use, bool isColour, int unit);
    /// Frees what no scene uses any more.
    void dropOrphans();

private:
    struct GpuMesh {
        gl::VertexArray layout;
        Buffers buffers;
        std::map<const void*, gl::Buffer> extras; ///< Uploaded when first wanted; by where their values lie.
    };

    struct GpuTexture {
        gl::Texture texture;
        int firstLevel = -1; ///< The image's mipmap that is the texture's level 0; negative while it holds none.
    };

    void fill(const gl::Buffer& buffer, std::span<const std::byte> bytes) const;
    GpuMesh upload(const Mesh& mesh) const;
    void bindExtra(const std::shared_ptr<const Mesh>& mesh, GLuint location, GLenum type,
                   std::span<const std::byte> bytes);
    int finestLevel(const Image& image);
    const gl::Sampler& samplerFor(const TextureUse& use);

    gl::Driver& m_driver;
    WeakCache<Mesh, GpuMesh> m_meshes;
    std::array<WeakCache<Image, GpuTexture>, 2> m_textures; ///< Data, and colour.
    std::map<std::tuple<Wrap, Wrap, bool, Minification>, gl::Sampler> m_samplers;
    TextureLevels m_levels;
    bool m_filtersAnisotropically;
    bool m_borrowsMemory; ///< A software driver can read a mesh where it lies.
};

} // namespace oriel
