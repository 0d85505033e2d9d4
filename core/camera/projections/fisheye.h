#pragma once

#include "core/camera/projection.h"
#include "core/params/bind.h"

#include <numbers>

namespace oriel {

enum class FisheyeMapping { Equidistant, Equisolid, Stereographic, Orthographic };
enum class FisheyeCrop { Circular, Cropped, FullFrame };
enum class LensDirection { Forward, Up, Down };

inline Texts namesOf(FisheyeMapping) {
    return {"equidistant", "equisolid", "stereographic", "orthographic"};
}
inline Texts namesOf(FisheyeCrop) {
    return {"circular", "cropped", "full-frame"};
}
inline Texts namesOf(LensDirection) {
    return {"forward", "up", "down"};
}

class Fisheye final : public ProjectionKind<Fisheye> {
public:
    static constexpr std::string_view key = "fisheye";
    static constexpr std::string_view title = "Fisheye";

    double fov = 180; ///< Degrees across the image circle.
    FisheyeMapping mapping = FisheyeMapping::Equidistant;
    FisheyeCrop crop = FisheyeCrop::Circular;
    std::optional<double> focalLength; ///< Millimetres; overrides the angle.
    glm::dvec2 sensor{36, 24};         ///< Millimetres.
    LensDirection lens = LensDirection::Forward;
    double tilt = 0; ///< Degrees.

    Fields fields() override {
        return {
            field(fov, {"fov", "Field of view", "degrees", "The angle across the image circle.", Limits::above(0, 360)})
                .clearing([this] { focalLength.reset(); }),
            field(mapping, {"mapping", "Mapping", "", "How the angle off the axis becomes a radius."}),
            field(crop,
                  {"crop", "Crop", "", "Whether the circle spans the shorter side, the longer one or the diagonal."}),
            field(focalLength,
                  {"focal-length", "Focal length", "mm", "In place of the angle, with the sensor.", {0.1, 1e5}})
                .seldomChanged()
                .overriding(fov),
            field(sensor, {"sensor", "Sensor", "WIDTH,HEIGHT", "Millimetres; counts with a focal length.", {0.1, 1e4}})
                .eachIn("mm")
                .onlyIf({[this] { return focalLength.has_value(); }, "--focal-length"}),
            field(lens,
                  {"lens", "Lens points", "", "Turns the lens while the camera, and so its stereo, stays level."}),
            field(tilt, {"tilt",
                         "Tilt",
                         "degrees",
                         "The slope of a dome, in degrees: leans the lens towards the front. Raises a lens that points "
                         "forward.",
                         {-90, 90}})};
    }

    Ray ray(glm::dvec2 uv, double aspect) const override {
        const glm::dvec2 at = uv * halfSides(aspect);
        const double radius = glm::length(at);
        const double rim = rimRadius(aspect);
        const double angle = angleAt(radius * scale(aspect));
        const glm::dvec2 side = radius > 0 ? at * (std::sin(angle) / radius) : at;
        return {.direction = pitched({side, -std::cos(angle)}, lensPitch()), .inset = rim - radius};
    }

    std::optional<glm::dvec2> project(glm::dvec3 point, double aspect) const override {
        const glm::dvec3 seen = pitched(point, -lensPitch());
        const double side = glm::length(glm::dvec2(seen));
        const double angle = std::atan2(side, -seen.z);
        const double radius = radiusAt(angle) / scale(aspect);
        if (point == glm::dvec3(0) || angle > widestAngle() || radius > rimRadius(aspect) * (1 + 1e-12))
            return std::nullopt;
        return (side > 0 ? glm::dvec2(seen) / side : glm::dvec2(1, 0)) * radius / halfSides(aspect);
    }

    ProjectionTraits traits() const override {
        if (focalLength)
            return {.surrounds = true, .naturalAspect = sensor.x / sensor.y};
        return {.surrounds = true, .naturalAspect = crop == FisheyeCrop::Circular ? std::optional(1.0) : std::nullopt};
    }

    void validate() const override {
        if (!focalLength && mapping == FisheyeMapping::Orthographic && fov > 180)
            throw FieldError("fov", "an orthographic fisheye covers at most 180 degrees");
        if (!focalLength && mapping == FisheyeMapping::Stereographic && fov >= 360)
            throw FieldError("fov", "a stereographic fisheye covers less than 360 degrees");
    }

    bool magnify(double factor) override {
        if (lens == LensDirection::Up)
            return false; // A dome fixes the angle, so zooming moves the camera.
        if (focalLength)
            focalLength = std::clamp(*focalLength * factor, 1.0, 1e4);
        else
            fov = std::clamp(fov / factor, 5.0,
                             mapping == FisheyeMapping::Stereographic ? 350 : glm::degrees(2 * widestAngle()));
        return true;
    }

private:
    double widestAngle() const { return std::numbers::pi / (mapping == FisheyeMapping::Orthographic ? 2 : 1); }

    /// The radius, in focal lengths, at which a ray lands; `angle` is in radians off the axis.
    double radiusAt(double angle) const {
        switch (mapping) {
        case FisheyeMapping::Equisolid:
            return 2 * std::sin(angle / 2);
        case FisheyeMapping::Stereographic:
            return 2 * std::tan(angle / 2);
        case FisheyeMapping::Orthographic:
            return std::sin(angle);
        default:
            return angle;
        }
    }

    double angleAt(double radius) const {
        switch (mapping) {
        case FisheyeMapping::Equisolid:
            return 2 * std::asin(std::min(radius / 2, 1.0));
        case FisheyeMapping::Stereographic:
            return 2 * std::atan(radius / 2);
        case FisheyeMapping::Orthographic:
            return std::asin(std::min(radius, 1.0));
        default:
            return radius;
        }
    }

    /// In halves of the shorter side.
    double cropRadius(double aspect) const {
        const glm::dvec2 half = halfSides(aspect);
        if (crop == FisheyeCrop::Circular)
            return 1;
        return crop == FisheyeCrop::Cropped ? std::max(half.x, half.y) : glm::length(half);
    }

    /// A short lens runs out of directions before it fills the crop.
    double rimRadius(double aspect) const {
        return focalLength ? std::min(cropRadius(aspect), radiusAt(widestAngle()) / scale(aspect)) : cropRadius(aspect);
    }

    /// Focal lengths in half the shorter side.
    double scale(double aspect) const {
        if (focalLength)
            return std::min(sensor.x, sensor.y) / 2 / *focalLength;
        return radiusAt(glm::radians(fov) / 2) / cropRadius(aspect);
    }

    double lensPitch() const {
        if (lens == LensDirection::Forward)
            return glm::radians(tilt);
        return glm::radians(90 - tilt) * (lens == LensDirection::Up ? 1 : -1);
    }

    static glm::dvec3 pitched(glm::dvec3 v, double radians) {
        const double c = std::cos(radians);
        const double s = std::sin(radians);
        return {v.x, c * v.y - s * v.z, s * v.y + c * v.z};
    }
};

} // namespace oriel
