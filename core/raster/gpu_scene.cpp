#include "core/raster/gpu_scene.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <functional>

namespace oriel {
namespace {

/// The next mipmap. Colours are averaged as light, taking 2 for their gamma.
Image halved(const Image& image, bool isColour) {
    const glm::ivec2 size = glm::max(image.size / 2, 1);
    const auto width = size_t(size.x);
    std::vector<glm::u8vec4> pixels(width * size_t(size.y));
    const size_t right = image.size.x > 1 ? 1 : 0;
    const size_t down = image.size.y > 1 ? size_t(image.size.x) : 0;
    tbb::parallel_for(tbb::blocked_range<size_t>(0, size_t(size.y), 1 + 100'000 / width), [&](const auto& rows) {
        for (size_t row = rows.begin(); row < rows.end(); ++row)
            for (size_t column = 0; column < width; ++column) {
                const glm::u8vec4* first = &image.pixels[2 * (row * size_t(image.size.x) + column)];
                const glm::ivec4 a(first[0]), b(first[right]), c(first[down]), d(first[down + right]);
                glm::ivec4 mean = (a + b + c + d + 2) >> 2;
                if (isColour)
                    mean = {glm::sqrt(glm::vec3(a * a + b * b + c * c + d * d) / 4.0F) + 0.5F, mean.a};
                pixels[row * width + column] = mean;
            }
    });
    return {size, std::move(pixels)};
}

/// Visits every mipmap in pieces, each with its level and top row. The first few, which are large, are made a band at
/// a time and never held whole.
void forEachMipmapPiece(Image image, bool isColour, const std::function<void(const Image&, int, int)>& visit) {
    constexpr int bandRows = 512;
    constexpr int bandedLevels = 3;
    int level = 0;
    if (const int bands = image.size.y / bandRows; bands > 1) {
        const auto width = size_t(image.size.x);
        std::vector<glm::u8vec4> joined;
        for (int index = 0; index < bands; ++index) {
            const int top = index * bandRows;
            const int rows = index + 1 < bands ? bandRows : image.size.y - top;
            Image band{{width, rows}, {{&image.pixels[width * size_t(top)], width * size_t(rows)}, nullptr}};
            for (level = 0; level < bandedLevels; ++level, band = halved(band, isColour))
                visit(band, level, top >> level);
            joined.insert(joined.end(), band.pixels.begin(), band.pixels.end());
        }
        image = {glm::max(image.size >> level, 1), std::move(joined)};
    }
    for (visit(image, level, 0); image.size != glm::ivec2(1); visit(image, ++level, 0))
        image = halved(image, isColour);
}

/// With the mipmaps from `firstLevel` on.
gl::Texture textureOf(const Image& image, int firstLevel, bool isColour) {
    gl::Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    // Told that mipmaps will follow, the driver makes room for all at once, and need not copy the first to a new place.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    forEachMipmapPiece(image, isColour, [&](const Image& piece, int level, int top) {
        if (level < firstLevel)
            return;
        if (top == 0)
            glTexImage2D(GL_TEXTURE_2D, level - firstLevel, isColour ? GL_SRGB8_ALPHA8 : GL_RGBA8, piece.size.x,
                         std::max(image.size.y >> level, 1), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexSubImage2D(GL_TEXTURE_2D, level - firstLevel, 0, top, piece.size.x, piece.size.y, GL_RGBA,
                        GL_UNSIGNED_BYTE, piece.pixels.data());
    });
    return texture;
}

GLint minifyingFilter(Minification minification) {
    return std::array{GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_NEAREST}.at(size_t(minification));
}

GLint wrapMode(Wrap wrap) {
    return std::array{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT}.at(size_t(wrap));
}

} // namespace

// Mesa's software version is many times slower than the shader's own; see textures.glsl.
GpuScene::GpuScene(gl::Driver& driver)
    : m_driver(driver),
      m_filtersAnisotropically(!driver.isSoftware && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")),
      m_borrowsMemory(driver.isSoftware && epoxy_has_gl_extension("GL_AMD_pinned_memory")) {}

void GpuScene::fill(const gl::Buffer& buffer, std::span<const std::byte> bytes) const {
    const GLenum target = m_borrowsMemory ? GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD : GL_ARRAY_BUFFER;
    glBindBuffer(target, buffer.name());
    glBufferData(target, GLsizeiptr(bytes.size()), bytes.data(), GL_STATIC_DRAW);
    glBindBuffer(target, 0);
}

GpuScene::GpuMesh GpuScene::upload(const Mesh& mesh) const {
    GpuMesh gpu;
    glBindVertexArray(gpu.layout.name());
    if (!mesh.indices.empty())
        fill(gpu.buffers.indices, std::as_bytes(std::span(mesh.indices)));
    GLuint location = 0; // In the order of surface.vert.
    const auto add = [&]<class Vector>(const Array<Vector>& array, const gl::Buffer& buffer) {
        if (!array.empty()) {
            const bool isBytes = std::is_same_v<Vector, glm::u8vec4>;
            fill(buffer, std::as_bytes(std::span(array)));
            glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location, Vector::length(), isBytes ? GL_UNSIGNED_BYTE : GL_FLOAT, isBytes, 0,
                                  nullptr);
        }
        ++location;
    };
    add(mesh.positions, gpu.buffers.positions);
    add(mesh.normals, gpu.buffers.normals);
    add(mesh.tangents, gpu.buffers.tangents);
    add(mesh.uvs[0], gpu.buffers.uvs[0]);
    add(mesh.uvs[1], gpu.buffers.uvs[1]);
    add(mesh.colours, gpu.buffers.colours);
    return gpu;
}

void GpuScene::bindMesh(const std::shared_ptr<const Mesh>& mesh) {
    const GpuMesh& gpu = m_meshes.get(mesh, [&] { return upload(*mesh); });
    glBindVertexArray(gpu.layout.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu.buffers.indices.name());
}

void GpuScene::bindExtra(const std::shared_ptr<const Mesh>& mesh, GLuint location, GLenum type,
                         std::span<const std::byte> bytes) {
    const auto [place, isNew] = m_meshes.find(mesh)->extras.try_emplace(bytes.data());
    if (isNew)
        fill(place->second, bytes);
    glBindBuffer(GL_ARRAY_BUFFER, place->second.name());
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, 1, type, GL_FALSE, 0, nullptr);
}

void GpuScene::bindScalars(const std::shared_ptr<const Mesh>& mesh, size_t field) {
    bindExtra(mesh, 6, GL_FLOAT, std::as_bytes(std::span(mesh->scalars[field].values)));
}

void GpuScene::bindWidthSteps(const std::shared_ptr<const Mesh>& mesh, const Array<uint8_t>& steps) {
    bindExtra(mesh, 7, GL_UNSIGNED_BYTE, std::as_bytes(std::span(steps)));
}

int GpuScene::finestLevel(const Image& image) {
    const int needed = m_levels.firstLevel(image);
    int level = needed;
    while (std::max(image.size.x, image.size.y) >> level > m_driver.longestTextureSide)
        ++level;
    if (const glm::ivec2 size = glm::max(image.size >> level, 1); level > needed)
        m_driver.warn("a texture of " + std::to_string(image.size.x) + " × " + std::to_string(image.size.y) +
                      " pixels was scaled down to " + std::to_string(size.x) + " × " + std::to_string(size.y) +
                      " to fit the graphics driver");
    return level;
}

const gl::Sampler& GpuScene::samplerFor(const TextureUse& use) {
    const auto [place, isNew] = m_samplers.try_emplace({use.wrapU, use.wrapV, use.smooth, use.minification});
    if (isNew) {
        const GLuint sampler = place->second.name();
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrapMode(use.wrapU));
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrapMode(use.wrapV));
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, minifyingFilter(use.minification));
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, use.smooth ? GL_LINEAR : GL_NEAREST);
        if (m_filtersAnisotropically && use.smooth && use.minification == Minification::Mipmaps)
            glSamplerParameteri(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, 16); // Or the driver's most.
    }
    return place->second;
}

void GpuScene::bindTexture(const std::shared_ptr<const Image>& image, const TextureUse& use, bool isColour, int unit) {
    glActiveTexture(GLenum(GL_TEXTURE0 + unit));
    const int level = finestLevel(*image);
    GpuTexture& gpu = m_textures.at(isColour ? 1 : 0).get(image, [] { return GpuTexture(); });
    if (gpu.firstLevel < 0 || gpu.firstLevel > level) {
        glFlush(); // The driver draws what it has meanwhile.
        gpu = {};  // First, so that the two are never held together.
        gpu = {textureOf(*image, level, isColour), level};
    }
    gl::bind(gpu.texture, unit);
    // Finer levels that an earlier frame needed stay, unused.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, level - gpu.firstLevel);
    glBindSampler(GLuint(unit), samplerFor(use).name());
}

void GpuScene::dropOrphans() {
    m_meshes.dropOrphans();
    m_levels.dropOrphans();
    for (auto& textures : m_textures)
        textures.dropOrphans();
}

} // namespace oriel
