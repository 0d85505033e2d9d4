#include "tests/support/model_files.h"

#include "core/base/colour.h"
#include "core/import/import.h"

#include <zip.h>

#include <cmath>

namespace oriel::test {
namespace {

SurfacePoint surfaceOf(const Scene& scene, const Mesh& mesh, size_t triangle, glm::vec3 weights) {
    const auto between = [&](const auto& valueOf) {
        return weights.x * valueOf(mesh.vertex(triangle, 0)) + weights.y * valueOf(mesh.vertex(triangle, 1)) +
               weights.z * valueOf(mesh.vertex(triangle, 2));
    };
    const auto linear = [](glm::u8vec4 bytes) {
        return glm::vec4(linearFromSrgb(glm::vec3(bytes) / 255.0F), float(bytes.a) / 255);
    };
    const Material& material = scene.materials.at(mesh.material);
    glm::vec4 colour = material.baseColour;
    if (!mesh.colours.empty())
        colour *= between([&](uint32_t vertex) { return linear(mesh.colours[vertex]); });
    if (const TextureUse& use = material.texture(TextureSlot::BaseColour); use.image >= 0) {
        const Image& image = *scene.images.at(size_t(use.image));
        const glm::vec2 uv =
            use.transform * glm::vec3(between([&](uint32_t vertex) { return mesh.uvs[0][vertex]; }), 1);
        const glm::vec2 wrapped = use.wrapU == Wrap::Clamp ? glm::clamp(uv, 0.0F, 0.999F) : glm::fract(uv);
        const glm::ivec2 texel = wrapped * glm::vec2(image.size);
        colour *= linear(image.pixels[size_t(texel.y) * size_t(image.size.x) + size_t(texel.x)]);
    }
    return {glm::round(255.0F * srgbFromLinear(glm::vec3(colour))),
            material.alphaMode == AlphaMode::Opaque ? 1 : colour.a,
            glm::normalize(between([&](uint32_t vertex) { return mesh.normals[vertex]; })), material.name};
}

} // namespace

Scene ModelFiles::from(const std::string& name, std::string_view bytes) {
    write(name, bytes);
    return *importModel(name);
}

std::string ModelFiles::refusal(const std::string& name, std::string_view bytes) {
    try {
        from(name, bytes);
    } catch (const FileError& error) {
        return error.what();
    }
    return "accepted";
}

std::string ModelFiles::zipped(const std::map<std::string, std::string>& parts) {
    zip_t* archive = zip_open("scratch.zip", ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : parts)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_close(archive);
    return read("scratch.zip");
}

std::string ModelFiles::png(const std::vector<std::vector<QRgb>>& rows) {
    QImage picture(int(rows[0].size()), int(rows.size()), QImage::Format_ARGB32);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            picture.setPixel(x, y, rows[size_t(y)][size_t(x)]);
    picture.save("scratch.picture", "PNG");
    return read("scratch.picture");
}

SurfacePoint ModelFiles::at(const Scene& scene, double x, double y) {
    SurfacePoint nearest;
    double highest = -INFINITY;
    std::vector<std::pair<glm::dmat4, bool>> placed; // And whether it is hidden.
    for (const Node& node : scene.nodes) {
        const auto above = node.parent < 0 ? std::pair(glm::dmat4(1), false) : placed[size_t(node.parent)];
        placed.emplace_back(above.first * node.parentFromNode, above.second || node.startsHidden);
        for (const uint32_t index : node.meshes) {
            const Mesh& mesh = *scene.meshes.at(index);
            for (size_t triangle = 0; mesh.corners() == 3 && triangle < mesh.primitiveCount(); ++triangle) {
                glm::dmat3 flat;
                glm::dvec3 heights;
                for (int corner = 0; corner < 3; ++corner) {
                    const glm::dvec3 own =
                        mesh.origin + glm::dvec3(mesh.positions[mesh.vertex(triangle, size_t(corner))]);
                    const glm::dvec3 world = placed.back().first * glm::dvec4(own, 1);
                    flat[corner] = {world.x, world.y, 1};
                    heights[corner] = world.z;
                }
                const glm::dvec3 weights = glm::inverse(flat) * glm::dvec3(x, y, 1);
                if (!placed.back().second && glm::all(glm::greaterThanEqual(weights, glm::dvec3(0))) &&
                    glm::dot(weights, heights) > highest) {
                    highest = glm::dot(weights, heights);
                    nearest = surfaceOf(scene, mesh, triangle, weights);
                }
            }
        }
    }
    return nearest;
}

} // namespace oriel::test
