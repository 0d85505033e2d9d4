#include "core/import/blank_scene.h"

#include "core/base/colour.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace oriel {
namespace {

/// Why a mesh shows nothing or, from BlackMaterial on, only black.
enum class Blank {
    Hidden,
    ScaledAway,
    Collapsed,
    ClearMaterial,
    ClearVertices,
    ClearTexture,
    BlackMaterial,
    BlackVertices,
    BlackTexture,
    Unmapped,
    Occluded,
    BlackProduct
};

constexpr std::array blankCauses = {"the file hides its parts (--unhide brings them back)",
                                    "its transforms scale it to nothing",
                                    "its triangles or lines are degenerate, with no area or length",
                                    "its materials are transparent",
                                    "its vertex colours are transparent",
                                    "its textures are transparent",
                                    "its materials are black",
                                    "its vertex colours are black",
                                    "its textures are black",
                                    "it has no texture coordinates, and its textures' corners are black",
                                    "its occlusion maps are black",
                                    "its colours multiply to black"};

bool isBlack(glm::vec3 linear) {
    return std::max({linear.r, linear.g, linear.b}) < 0.0025F; // 8 of sRGB's 255.
}

/// Linear, and in each channel no less than any of the colours; white for none.
glm::vec4 brightestOf(std::span<const glm::u8vec4> colours) {
    glm::u8vec4 most(colours.empty() ? 255 : 0);
    for (const glm::u8vec4 colour : colours) {
        most = glm::max(most, colour);
        if (most.a == 255 && std::min({most.r, most.g, most.b}) >= 64) // The usual case needs no more looking.
            return glm::vec4(1);
    }
    return {linearFromSrgb(glm::vec3(most) / 255.0F), float(most.a) / 255};
}

bool hasExtent(const Mesh& mesh) {
    if (mesh.primitive == Primitive::Points || !mesh.morphTargets.empty())
        return true;
    for (size_t index = 0; index < mesh.primitiveCount(); ++index) {
        const auto edge = [&](size_t corner) {
            return glm::dvec3(mesh.positions[mesh.vertex(index, corner)]) -
                   glm::dvec3(mesh.positions[mesh.vertex(index, 0)]);
        };
        // Corners on one line are no longer quite so once they are rounded to floats.
        if (mesh.primitive == Primitive::Lines
                ? glm::length(edge(1)) > 0
                : glm::length(glm::cross(edge(1), edge(2))) > 1e-6 * glm::length(edge(1)) * glm::length(edge(2)))
            return true;
    }
    return false;
}

/// Whether it leaves such primitives anything to show: triangles need two dimensions, and lines one.
bool keepsExtent(const glm::dmat3& axes, Primitive primitive) {
    for (int axis = 0; axis < 3; ++axis)
        if ((primitive == Primitive::Triangles ? glm::cross(axes[axis], axes[(axis + 1) % 3]) : axes[axis]) !=
            glm::dvec3(0))
            return true;
    return primitive == Primitive::Points;
}

class BlankFinder {
public:
    explicit BlankFinder(const Scene& scene) : m_scene(scene) {}

    std::optional<Blank> causeFor(uint32_t mesh) {
        const auto [known, isNew] = m_causes.try_emplace(mesh);
        if (isNew)
            known->second = examine(*m_scene.meshes[mesh]);
        return known->second;
    }

private:
    glm::vec4 brightestTexel(const Mesh& mesh, const TextureUse& use) {
        if (use.image < 0)
            return glm::vec4(1);
        const Image& image = *m_scene.images[size_t(use.image)];
        if (isUnmapped(mesh, use)) {
            const Array<glm::u8vec4>& all = image.pixels;
            const auto width = size_t(image.size.x);
            return brightestOf(std::array{all[0], all[width - 1], all[all.size() - width], all[all.size() - 1]});
        }
        const auto [known, isNew] = m_brightest.try_emplace(use.image);
        if (isNew)
            known->second = brightestOf(image.pixels);
        return known->second;
    }

    static bool isUnmapped(const Mesh& mesh, const TextureUse& use) {
        return mesh.uvs[0].empty() && mesh.uvs[1].empty() && use.transform[2] == glm::vec2(0);
    }

    std::optional<Blank> examine(const Mesh& mesh) {
        if (!hasExtent(mesh))
            return Blank::Collapsed;
        const Material& material = m_scene.materials.at(mesh.material);
        const TextureUse& colourMap = material.texture(TextureSlot::BaseColour);
        const glm::vec4 vertices = brightestOf(mesh.colours);
        const glm::vec4 texels = brightestTexel(mesh, colourMap);
        const glm::vec4 product = material.baseColour * vertices * texels;
        const float leastAlpha = material.alphaMode == AlphaMode::Mask ? material.alphaCutoff : 0.01F;
        if (material.alphaMode != AlphaMode::Opaque && product.a < leastAlpha) {
            if (material.baseColour.a <= std::min(vertices.a, texels.a))
                return Blank::ClearMaterial;
            return vertices.a < texels.a ? Blank::ClearVertices : Blank::ClearTexture;
        }
        const glm::vec3 glow = brightestTexel(mesh, material.texture(TextureSlot::Emission));
        const bool shines = material.hasSheen() || (material.ior == 0 && !isBlack(material.specularColour));
        if (!material.unlit && (shines || !isBlack(material.emission * glow)))
            return std::nullopt;
        if (isBlack(material.baseColour))
            return Blank::BlackMaterial;
        if (isBlack(vertices))
            return Blank::BlackVertices;
        if (isBlack(texels))
            return isUnmapped(mesh, colourMap) ? Blank::Unmapped : Blank::BlackTexture;
        if (!material.unlit && material.occlusionStrength > 0.99F &&
            isBlack(glm::vec3(brightestTexel(mesh, material.texture(TextureSlot::Occlusion)).r)))
            return Blank::Occluded;
        return isBlack(product) ? std::optional(Blank::BlackProduct) : std::nullopt;
    }

    const Scene& m_scene;
    std::map<uint32_t, std::optional<Blank>> m_causes;
    std::map<int, glm::vec4> m_brightest;
};

} // namespace

std::optional<std::string> blankSceneWarning(const Scene& scene) {
    BlankFinder finder(scene);
    std::set<Blank> causes;
    std::vector<std::pair<bool, glm::dmat3>> placed; // Whether each node is hidden, and its axes in the world.
    for (const Node& node : scene.nodes) {
        const auto above =
            size_t(node.parent) < placed.size() ? placed[size_t(node.parent)] : std::pair(false, glm::dmat3(1));
        const auto& [isHidden, axes] =
            placed.emplace_back(above.first || node.startsHidden, above.second * glm::dmat3(node.parentFromNode));
        for (const uint32_t mesh : node.meshes) {
            // A skin's joints place its meshes, and not their node.
            const bool isScaledAway = node.skin < 0 && !keepsExtent(axes, scene.meshes[mesh]->primitive);
            const auto cause = isHidden ? Blank::Hidden : (isScaledAway ? Blank::ScaledAway : finder.causeFor(mesh));
            if (!cause)
                return std::nullopt;
            causes.insert(*cause);
        }
    }
    if (causes.empty())
        return std::nullopt;
    Texts reasons;
    for (const Blank cause : causes)
        reasons.emplace_back(blankCauses.at(size_t(cause)));
    if (*causes.rbegin() < Blank::BlackMaterial)
        return "nothing of the model can be seen: " + joined(reasons, "; ");
    return "the model shows nothing but black: " + joined(reasons, "; ") + "; --shading clay shows its shape";
}

} // namespace oriel
