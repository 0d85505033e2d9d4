#pragma once

#include "core/camera/projection.h"
#include "core/params/bind.h"

namespace oriel {

/// Degrees across the shorter side of a flat picture.
constexpr double defaultFieldOfView = 40;

inline Field keepVerticalsField(bool& member) {
    return field(member, {"keep-verticals", "Keep verticals", "",
                          "Keeps vertical lines parallel by turning the camera's pitch into a shift of the lens."});
}

/// Levels the placement, and returns the upward lens shift, as a slope, that shows what the pitch showed.
inline double pitchIntoShift(Setting& setting) {
    constexpr double steepest = 75; // Degrees; the shift grows without bound towards 90.
    const double pitch = std::clamp(setting.placement.angles(setting.upAxis).pitch, -steepest, steepest);
    setting.placement = setting.placement.levelled(setting.upAxis);
    return std::tan(glm::radians(pitch));
}

/// Quesa's view-angle-aspect camera.
class Perspective final : public ProjectionKind<Perspective, FlatProjection> {
public:
    static constexpr std::string_view key = "perspective";
    static constexpr std::string_view title = "Perspective";

    double fov = defaultFieldOfView;
    std::optional<double> focalLength;
    bool keepVerticals = false;

    Fields fields() override {
        return {field(fov, {"fov", "Field of view", "degrees", "The angle across the picture's shorter side.",
                            Limits::between(0, 180)})
                    .clearing([this] { focalLength.reset(); }),
                field(focalLength, {"focal-length",
                                    "Focal length",
                                    "mm",
                                    "In place of the angle: a lens for a 36 × 24 mm frame, whose long side the "
                                    "picture's long side matches.",
                                    {0.1, 1e5}})
                    .overriding(fov),
                keepVerticalsField(keepVerticals)};
    }

    std::optional<Frustum> frustum(double aspect) const override {
        const glm::dvec2 sides = halfSides(aspect);
        const double slope =
            focalLength ? 18 / *focalLength / std::max(sides.x, sides.y) : std::tan(glm::radians(fov) / 2);
        const glm::dvec2 centre(0, m_shift);
        return Frustum{centre - sides * slope, centre + sides * slope};
    }

    void settle(Setting& setting) override {
        if (keepVerticals)
            m_shift = pitchIntoShift(setting);
    }

private:
    double m_shift = 0;
};

} // namespace oriel
