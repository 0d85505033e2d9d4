#pragma once

#include "core/camera/projection.h"
#include "core/params/bind.h"

#include <numbers>

namespace oriel {

class Cylindrical final : public ProjectionKind<Cylindrical> {
public:
    static constexpr std::string_view key = "cylindrical";
    static constexpr std::string_view title = "Cylindrical";

    std::optional<glm::dvec2> span;      ///< Degrees.
    std::optional<double> verticalAngle; ///< Degrees; counts only while there is no span.

    Fields fields() override {
        return {field(span, {"span", "Span", "HORIZONTAL,VERTICAL",
                             "Degrees covered; automatic is a full circle with square pixels.", Limits::above(0, 360)})
                    .eachIn("degrees")
                    .overriding(verticalAngle),
                field(verticalAngle, {"vertical-angle", "Vertical angle", "degrees",
                                      "In place of the span: covers what a flat camera with this vertical angle would.",
                                      Limits::between(0, 180)})
                    .seldomChanged()};
    }

    Ray ray(glm::dvec2 uv, double aspect) const override {
        const glm::dvec2 at = uv * reach(aspect);
        return {.direction = {std::sin(at.x), at.y, -std::cos(at.x)}};
    }

    std::optional<glm::dvec2> project(glm::dvec3 point, double aspect) const override {
        const double radius = std::hypot(point.x, point.z);
        if (radius == 0)
            return std::nullopt;
        return glm::dvec2(std::atan2(point.x, -point.z), point.y / radius) / reach(aspect);
    }

    ProjectionTraits traits() const override {
        if (!span && verticalAngle)
            return {}; // It stands in for a flat camera.
        // Left automatic, the full circle is 90° high.
        return {.surrounds = true, .naturalAspect = span ? reach(1).x / reach(1).y : std::numbers::pi};
    }

    void validate() const override {
        if (span && span->y >= 180)
            throw FieldError("span", "a cylinder's vertical span must be below 180");
    }

    bool magnify(double factor) override {
        const std::optional<double> aspect = traits().naturalAspect;
        if (!aspect)
            return false;
        const glm::dvec2 now = reach(*aspect);
        const glm::dvec2 next = now / std::clamp(factor, now.x / std::numbers::pi, now.x / 0.01);
        span = glm::min(glm::degrees(2.0 * glm::dvec2(next.x, std::atan(next.y))), 360.0);
        return true;
    }

private:
    /// At the top-right corner: longitude in radians, and height on the cylinder of radius 1.
    glm::dvec2 reach(double aspect) const {
        if (span)
            return {glm::radians(span->x) / 2, std::tan(glm::radians(span->y) / 2)};
        if (!verticalAngle)
            return {std::numbers::pi, std::numbers::pi / aspect};
        const double height = std::tan(glm::radians(*verticalAngle) / 2);
        return {std::atan(aspect * height), height};
    }
};

} // namespace oriel
