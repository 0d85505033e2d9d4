#pragma once

#include "core/camera/projection.h"
#include "core/params/bind.h"

namespace oriel {

class Orthographic final : public ProjectionKind<Orthographic, FlatProjection> {
public:
    static constexpr std::string_view key = "orthographic";
    static constexpr std::string_view title = "Orthographic";

    std::optional<glm::dvec4> box; ///< Left, top, right, bottom, in camera space.
    std::optional<double> extent;  ///< Counts only while there is no box.

    Fields fields() override {
        return {field(extent, {"extent", "Extent", "length",
                               "What the picture's shorter side spans; automatic fits the model.", Limits::above(0)})
                    .ofLengths()
                    .clearing([this] { box.reset(); }),
                field(box, {"box", "Box", "LEFT,TOP,RIGHT,BOTTOM",
                            "In place of the extent: the picture's exact edges, from the camera's axis."})
                    .seldomChanged()
                    .ofLengths()
                    .overriding(extent)};
    }

    std::optional<Frustum> frustum(double aspect) const override {
        if (box)
            return Frustum{{box->x, box->w}, {box->z, box->y}, true};
        const glm::dvec2 half = halfSides(aspect) * extent.value_or(2) / 2.0;
        return Frustum{-half, half, true};
    }

    ProjectionTraits traits() const override {
        return {.isParallel = true,
                .fitsSubject = !box && !extent,
                .naturalAspect = box ? std::optional((box->z - box->x) / (box->y - box->w)) : std::nullopt};
    }

    void validate() const override {
        if (box && !(box->x < box->z && box->w < box->y))
            throw FieldError("box", "LEFT must be less than RIGHT, and BOTTOM less than TOP");
    }

    void fit(const Setting& setting) override {
        if (box || extent)
            return;
        constexpr double margin = 1.1;
        double half = 0;
        for (const glm::dvec3& point : setting.subject) {
            const glm::dvec2 reach =
                glm::abs(glm::dvec2(setting.placement.toCamera(point))) / halfSides(setting.aspect);
            half = std::max({half, reach.x, reach.y});
        }
        extent = half > 0 ? 2 * half * margin : setting.placement.distance();
    }

    bool magnify(double factor) override {
        if (box)
            *box /= factor;
        else
            extent = extent.value_or(2) / factor;
        return true;
    }
};

} // namespace oriel
