#pragma once

#include "core/camera/projection.h"
#include "core/params/bind.h"

#include <numbers>

namespace oriel {

enum class RolloutSurface { Cylinder, Cone };

inline Texts namesOf(RolloutSurface) {
    return {"cylinder", "cone"};
}

/// The outside of something round, as it would print on a sheet that is wrapped about it and then laid flat. The axis
/// runs along the camera's y, through a point straight ahead; the side that faces the camera is in the middle.
/// A cone lies flat as part of a ring about its apex, in which an azimuth shrinks by the sine of the cone's angle.
class Rollout final : public ProjectionKind<Rollout> {
public:
    static constexpr std::string_view key = "rollout";
    static constexpr std::string_view title = "Rollout";

    RolloutSurface surface = RolloutSurface::Cylinder;
    std::optional<double> radius;    ///< Level with the camera.
    std::optional<double> coneAngle; ///< Degrees.
    std::optional<double> seam;      ///< Degrees. It decides where the camera stands.
    std::optional<double> extent;
    std::optional<glm::dvec2> centre;
    std::optional<glm::dvec4> box; ///< Left, top, right, bottom.

    // These follow from the subject, and are no options.
    double axisDistance = 0;
    double standOff = 1; ///< How far outside the sheet rays start.

    Fields fields() override {
        return {
            field(surface, {"unroll-on", "Unroll on", "", "A cone suits a wall that leans; it unrolls as a fan."}),
            field(radius, {"radius", "Radius", "length",
                           "Where the scale is true; automatic is the wall at its widest, or the cone that fits it, "
                           "at half the height.",
                           Limits::above(0)})
                .ofLengths(),
            field(coneAngle, {"cone-angle",
                              "Cone angle",
                              "degrees",
                              "How far the cone's side leans outward from the axis; automatic fits the wall.",
                              {-85, 85}})
                .onlyIf({[this] { return surface == RolloutSurface::Cone; }, "--unroll-on cone", true}),
            field(seam, {"seam",
                         "Seam",
                         "degrees",
                         "Where the picture is cut open, from the front towards the right; automatic is at the back, "
                         "or in a sherd's gap.",
                         {-360, 360}}),
            field(extent, {"extent", "Extent", "length",
                           "What the picture's shorter side spans; automatic fits the model.", Limits::above(0)})
                .ofLengths()
                .clearing([this] { box.reset(); }),
            field(centre, {"centre", "Centre", "X,Y", "The picture's middle, from the middle of the unrolled surface."})
                .seldomChanged()
                .ofLengths()
                .clearing([this] { box.reset(); }),
            field(box, {"box", "Box", "LEFT,TOP,RIGHT,BOTTOM",
                        "In place of the extent: the picture's exact edges, from the middle of the unrolled surface."})
                .seldomChanged()
                .ofLengths()
                .overriding(extent)};
    }

    /// Where the sheet's point at an azimuth, in radians, and some way up its slope comes to lie.
    glm::dvec2 laidFlat(double azimuth, double slope) const {
        const double sine = lean().y;
        if (sine == 0)
            return {azimuth * girth(), slope};
        const double apex = girth() / sine;
        return (apex + slope) * glm::dvec2(std::sin(azimuth * sine), std::cos(azimuth * sine)) - glm::dvec2(0, apex);
    }

    /// The cosine and the sine of the cone's angle.
    glm::dvec2 lean() const {
        const double angle = surface == RolloutSurface::Cone ? glm::radians(coneAngle.value_or(0)) : 0;
        return std::abs(angle) < 1e-6 ? glm::dvec2(1, 0) : glm::dvec2(std::cos(angle), std::sin(angle));
    }

    Ray ray(glm::dvec2 uv, double aspect) const override {
        const Frustum window = *unrolledWindow(aspect);
        const glm::dvec2 at = glm::mix(window.min, window.max, uv / 2.0 + 0.5);
        const double cosine = lean().x;
        const double sine = lean().y;
        double azimuth = at.x / girth();
        double slope = at.y;
        if (sine != 0) {
            const glm::dvec2 fromApex = std::copysign(1.0, sine) * (at + glm::dvec2(0, girth() / sine));
            azimuth = std::atan2(fromApex.x, fromApex.y) / sine;
            slope = std::copysign(glm::length(fromApex), sine) - girth() / sine;
        }
        const glm::dvec3 outward(std::sin(azimuth), 0, std::cos(azimuth));
        const double startRadius = girth() + slope * sine + standOff * cosine;
        const glm::dvec2 sides = window.max - window.min;
        return {.origin = outward * startRadius + glm::dvec3(0, slope * cosine - standOff * sine, -axisDistance),
                .direction = glm::dvec3(0, sine, 0) - outward * cosine,
                .inset = 2 * (std::numbers::pi + 1e-9 - std::abs(azimuth)) * (girth() + slope * sine) /
                         std::min(sides.x, sides.y),
                .end = startRadius / cosine};
    }

    std::optional<glm::dvec3> unrolled(glm::dvec3 point) const override {
        point.z += axisDistance;
        const glm::dvec2 offset(std::hypot(point.x, point.z) - girth(), point.y);
        const double slope = offset.x * lean().y + offset.y * lean().x;
        if (girth() + slope * lean().y < 0) // Beyond the apex.
            return std::nullopt;
        return glm::dvec3(laidFlat(std::atan2(point.x, point.z), slope),
                          standOff - offset.x * lean().x + offset.y * lean().y);
    }

    std::optional<glm::dvec2> project(glm::dvec3 point, double aspect) const override {
        const Frustum window = *unrolledWindow(aspect);
        const auto at = unrolled(point);
        return at ? std::optional(2.0 * (glm::dvec2(*at) - window.min) / (window.max - window.min) - 1.0)
                  : std::nullopt;
    }

    std::optional<Frustum> unrolledWindow(double aspect) const override {
        if (box)
            return Frustum{{box->x, box->w}, {box->z, box->y}, true};
        const glm::dvec2 half =
            halfSides(aspect) * (extent ? *extent / 2 : std::numbers::pi * girth() / halfSides(aspect).x);
        return Frustum{centre.value_or(glm::dvec2(0)) - half, centre.value_or(glm::dvec2(0)) + half, true};
    }

    ProjectionTraits traits() const override {
        return {.naturalAspect = box ? std::optional((box->z - box->x) / (box->y - box->w)) : std::nullopt,
                .sharesNoEye = true};
    }

    void validate() const override {
        if (box && !(box->x < box->z && box->w < box->y))
            throw FieldError("box", "LEFT must be less than RIGHT, and BOTTOM less than TOP");
    }

    /// About the picture's middle.
    bool magnify(double factor) override {
        if (box)
            *box = glm::mix((*box + glm::dvec4(box->z, box->w, box->x, box->y)) / 2.0, *box, 1 / factor);
        else
            extent = extent.value_or(2 * std::numbers::pi * girth()) / factor;
        return true;
    }

    void slide(glm::dvec2 lengths) override {
        if (box)
            *box += glm::dvec4(lengths, lengths);
        else
            centre = centre.value_or(glm::dvec2(0)) + lengths;
    }

private:
    double girth() const { return radius.value_or(1); }
};

} // namespace oriel
