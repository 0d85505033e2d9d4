#include "core/export/models/model_writers.h"

#include "core/base/colour.h"
#include "core/base/error.h"
#include "core/export/job/file_names.h"

#include <png.h>

#include <bit>

namespace oriel {
namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little);

namespace {

/// Without spaces, at which readers would split it.
fs::path beside(const fs::path& model, const std::string& ending) {
    return model.parent_path() / (replaced(safeFileName(model.stem().string()), " ", "_") + ending);
}

} // namespace

ModelStream::ModelStream(const fs::path& file, const Stage& stage, Progress progress)
    : m_file(file), m_progress(std::move(progress)) {
    for (const Instance& instance : stage.instances())
        m_total += instance.mesh->positions.size() + instance.mesh->primitiveCount();
}

void ModelStream::text(std::string_view bytes) {
    constexpr size_t bufferBytes = 1 << 20;
    m_buffer += bytes;
    if (m_buffer.size() >= bufferBytes)
        flush();
}

void ModelStream::addSideFile(const fs::path& file, std::string_view bytes) {
    m_sideFiles.emplace_back(file).append(bytes);
    flush();
}

void ModelStream::commit() {
    flush();
    std::ranges::for_each(m_sideFiles, &OutputFile::commit);
    m_file.commit();
}

void ModelStream::flush() {
    m_file.append(m_buffer);
    m_buffer.clear();
    report(m_progress, std::min(1.0, double(m_done) / double(m_total)));
}

PlacedMesh::PlacedMesh(const Instance& instance)
    : m_instance(instance), m_mesh(*instance.mesh),
      m_normalMatrix(glm::transpose(glm::inverse(glm::dmat3(instance.worldFromMesh)))),
      m_isMirrored(instance.isMirrored()) {}

glm::dvec3 PlacedMesh::position(size_t vertex) const {
    return m_instance.worldFromMesh * glm::dvec4(m_mesh.positions[vertex], 1);
}

glm::vec3 PlacedMesh::normal(size_t vertex) const {
    const glm::dvec3 turned =
        m_mesh.normals.empty() ? glm::dvec3(0) : m_normalMatrix * glm::dvec3(m_mesh.normals[vertex]);
    return glm::length(turned) > 0 ? glm::normalize(turned) : glm::dvec3(0);
}

uint32_t PlacedMesh::vertexAt(size_t primitive, size_t corner) const {
    return m_mesh.vertex(primitive, m_isMirrored ? m_mesh.corners() - 1 - corner : corner);
}

glm::u8vec4 PlacedMesh::colour(size_t vertex) const {
    const glm::u8vec4 own = m_mesh.colours.empty() ? glm::u8vec4(255) : m_mesh.colours[vertex];
    const Material& material = m_instance.material();
    if (material.baseColour == glm::vec4(1) || material.texture(TextureSlot::BaseColour).image >= 0)
        return own;
    return packedColour(material.baseColour * glm::vec4(linearFromSrgb(glm::vec3(own) / 255.0F), float(own.a) / 255));
}

glm::vec2 PlacedMesh::uv(size_t vertex) const {
    const TextureUse& map = m_instance.material().texture(TextureSlot::BaseColour);
    const Array<glm::vec2>& uvs = m_mesh.uvs.at(size_t(map.uvSet));
    if (uvs.empty())
        return glm::vec2(0);
    const glm::vec2 placed = map.transform * glm::vec3(uvs[vertex], 1);
    return {placed.x, 1 - placed.y};
}

ColourMaps::Map ColourMaps::mapOf(const Instance& instance) {
    const int image = instance.material().texture(TextureSlot::BaseColour).image;
    return {image < 0 ? nullptr : instance.scene->images[size_t(image)].get(), instance.material().baseColour};
}

ColourMaps::ColourMaps(const Stage& stage, const fs::path& model) {
    for (const Instance& instance : stage.instances())
        if (const Map map = mapOf(instance); map.first && indexOf(instance) < 0) {
            m_maps.push_back(map);
            m_files.push_back(beside(model, "-texture-" + std::to_string(m_maps.size()) + ".png"));
        }
}

int ColourMaps::indexOf(const Instance& instance) const {
    const auto found = std::ranges::find(m_maps, mapOf(instance));
    return found == m_maps.end() ? -1 : int(found - m_maps.begin());
}

void ColourMaps::write(ModelStream& out) const {
    for (size_t index = 0; index < m_maps.size(); ++index) {
        const auto& [image, tint] = m_maps[index];
        std::array<glm::u8vec4, 256> tinted{};
        for (size_t level = 0; level < tinted.size(); ++level)
            tinted[level] = packedColour({tint * linearFromSrgb(float(level) / 255), 1});
        std::vector<glm::u8vec4> pixels = image->pixels.toVector();
        for (glm::u8vec4& pixel : pixels)
            pixel = {tinted[pixel.r].r, tinted[pixel.g].g, tinted[pixel.b].b, pixel.a};
        out.addSideFile(m_files[index], encodedPng(image->size, pixels.data()));
    }
}

std::string encodedPng(glm::ivec2 size, const glm::u8vec4* pixels) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = uint32_t(size.x),
                    .height = uint32_t(size.y),
                    .format = PNG_FORMAT_RGBA,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(length, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &length, 0, pixels, 0, nullptr) == 0)
        throw Error(std::string("a texture cannot be encoded: ") + image.message);
    bytes.resize(length);
    return bytes;
}

fs::path materialLibraryOf(const fs::path& model) {
    return beside(model, ".mtl");
}

} // namespace oriel
