#pragma once

#include "core/camera/projection.h"
#include "core/params/bind.h"

namespace oriel {

enum class CubeLayout { Strip, Cross, ThreeByTwo };

inline Texts namesOf(CubeLayout) {
    return {"strip", "cross", "3x2"};
}

/// Six 90° views, in the order and orientation that FFmpeg's v360 filter expects.
class CubeMap final : public ProjectionKind<CubeMap> {
public:
    static constexpr std::string_view key = "cubemap";
    static constexpr std::string_view title = "Cube map";

    CubeLayout layout = CubeLayout::Strip;

    Fields fields() override {
        return {field(layout, {"cube-layout", "Layout", "", "How the six faces are arranged."})};
    }

    Ray ray(glm::dvec2 uv, double) const override {
        const glm::dvec2 at = glm::dvec2(uv.x + 1, 1 - uv.y) / 2.0 * glm::dvec2(grid());
        const glm::ivec2 cell = glm::clamp(glm::ivec2(glm::floor(at)), glm::ivec2(0), grid() - 1);
        if (std::max(std::abs(uv.x), std::abs(uv.y)) <= 1)
            for (size_t index = 0; index < faces.size(); ++index)
                if (const Face& face = faces[index]; cellOf(index) == cell) {
                    const glm::dvec2 within = 2.0 * (at - glm::dvec2(cell)) - 1.0;
                    return {.direction = face.forward + within.x * face.right() - within.y * face.up};
                }
        return {.inset = -1};
    }

    std::optional<glm::dvec2> project(glm::dvec3 point, double) const override {
        const auto* face =
            std::ranges::max_element(faces, {}, [&](const Face& f) { return glm::dot(f.forward, point); });
        const double depth = glm::dot(face->forward, point);
        if (depth == 0)
            return std::nullopt;
        const glm::dvec2 within = glm::dvec2(glm::dot(face->right(), point), glm::dot(face->up, point)) / depth;
        return areaOf(size_t(face - faces.data())).toUncropped(within);
    }

    ProjectionTraits traits() const override {
        ProjectionTraits result{.surrounds = true, .naturalAspect = double(grid().x) / grid().y, .panels = {}};
        for (size_t index = 0; index < faces.size(); ++index)
            result.panels.push_back({areaOf(index), faces[index].name});
        return result;
    }

private:
    struct Face {
        std::string_view name;
        glm::dvec3 forward;
        glm::dvec3 up;
        glm::ivec2 cellInCross;

        glm::dvec3 right() const { return glm::cross(forward, up); }
    };

    static inline const std::array<Face, 6> faces = {{{"right", {1, 0, 0}, {0, 1, 0}, {2, 1}},
                                                      {"left", {-1, 0, 0}, {0, 1, 0}, {0, 1}},
                                                      {"up", {0, 1, 0}, {0, 0, 1}, {1, 0}},
                                                      {"down", {0, -1, 0}, {0, 0, -1}, {1, 2}},
                                                      {"front", {0, 0, -1}, {0, 1, 0}, {1, 1}},
                                                      {"back", {0, 0, 1}, {0, 1, 0}, {3, 1}}}};

    /// Columns and rows.
    glm::ivec2 grid() const {
        if (layout == CubeLayout::Strip)
            return {6, 1};
        return layout == CubeLayout::Cross ? glm::ivec2(4, 3) : glm::ivec2(3, 2);
    }

    glm::ivec2 cellOf(size_t face) const {
        return layout == CubeLayout::Cross ? faces[face].cellInCross
                                           : glm::ivec2(int(face) % grid().x, int(face) / grid().x);
    }

    Crop areaOf(size_t face) const {
        const glm::dvec2 size = 2.0 / glm::dvec2(grid());
        const glm::dvec2 corner = glm::dvec2(cellOf(face)) * size;
        return {{corner.x - 1, 1 - corner.y}, size.x, size.y};
    }
};

} // namespace oriel
