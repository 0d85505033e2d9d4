#pragma once

#include "core/camera/projection.h"
#include "core/params/bind.h"

namespace oriel {

class Equirectangular final : public ProjectionKind<Equirectangular> {
public:
    static constexpr std::string_view key = "equirectangular";
    static constexpr std::string_view title = "Equirectangular";

    glm::dvec2 span{360, 180}; ///< Degrees.

    Fields fields() override {
        return {field(span, {"span", "Span", "HORIZONTAL,VERTICAL", "Degrees of longitude and latitude covered.",
                             Limits::above(0, 360)})
                    .eachIn("degrees")};
    }

    Ray ray(glm::dvec2 uv, double) const override {
        const glm::dvec2 at = uv * glm::radians(span) / 2.0;
        const double radius = std::cos(at.y);
        return {.direction = {std::sin(at.x) * radius, std::sin(at.y), -std::cos(at.x) * radius}};
    }

    std::optional<glm::dvec2> project(glm::dvec3 point, double) const override {
        if (point == glm::dvec3(0))
            return std::nullopt;
        const glm::dvec2 at(std::atan2(point.x, -point.z), std::atan2(point.y, std::hypot(point.x, point.z)));
        return 2.0 * at / glm::radians(span);
    }

    ProjectionTraits traits() const override {
        return {.surrounds = true, .naturalAspect = span.x / span.y, .sphereSpan = span};
    }

    void validate() const override {
        if (span.y > 180)
            throw FieldError("span", "the vertical span must be at most 180");
    }

    bool magnify(double factor) override {
        const glm::dvec2 whole(360, 180);
        span = glm::min(span / std::clamp(factor, std::max(span.x / whole.x, span.y / whole.y), span.x), whole);
        return true;
    }
};

} // namespace oriel
