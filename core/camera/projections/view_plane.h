#pragma once

#include "core/camera/projections/perspective.h"

namespace oriel {

/// An off-axis camera: the picture is a rectangle on a plane square to the view axis.
class ViewPlane final : public ProjectionKind<ViewPlane, FlatProjection> {
public:
    static constexpr std::string_view key = "view-plane";
    static constexpr std::string_view title = "View plane";

    std::optional<std::array<double, 5>> plane;  ///< Distance, half width, half height, centre x, centre y.
    std::optional<std::array<double, 9>> screen; ///< Lower-left, lower-right and upper-left corners, in world space.
    glm::dvec2 shift{0};
    bool keepVerticals = false;

    Fields fields() override {
        return {field(plane, {"view-plane", "Plane", "DISTANCE,HALF_WIDTH,HALF_HEIGHT,CENTRE_X,CENTRE_Y",
                              "The picture's rectangle; automatic is a normal lens with square pixels."})
                    .ofLengths(),
                field(screen, {"screen", "Screen corners", "X,Y,Z,X,Y,Z,X,Y,Z",
                               "In place of the plane: the lower-left, lower-right and upper-left corners of a "
                               "physical screen, seen from the position."})
                    .seldomChanged()
                    .ofLengths()
                    .overriding(plane),
                field(shift,
                      {"shift", "Lens shift", "X,Y", "Slides the rectangle by these shares of its size.", {-10, 10}}),
                keepVerticalsField(keepVerticals)};
    }

    std::optional<Frustum> frustum(double aspect) const override {
        glm::dvec2 half = halfSides(aspect) * std::tan(glm::radians(defaultFieldOfView) / 2);
        glm::dvec2 centre(0, m_rise);
        if (plane) {
            const auto& [distance, halfWidth, halfHeight, centreX, centreY] = *plane;
            half = glm::dvec2(halfWidth, halfHeight) / distance;
            centre += glm::dvec2(centreX, centreY) / distance;
        }
        centre += 2.0 * shift * half;
        return Frustum{centre - half, centre + half};
    }

    ProjectionTraits traits() const override {
        if (screen)
            return {.naturalAspect = glm::length(across()) / glm::length(upward()),
                    .screenDistance = plane ? std::optional((*plane)[0]) : std::nullopt};
        return {.naturalAspect = plane ? std::optional((*plane)[1] / (*plane)[2]) : std::nullopt};
    }

    void validate() const override {
        if (plane && !((*plane)[0] > 0 && (*plane)[1] > 0 && (*plane)[2] > 0))
            throw FieldError("view-plane", "the distance, half width and half height must be above 0");
        if (!screen)
            return;
        const double area = glm::length(across()) * glm::length(upward());
        if (!(area > 0))
            throw FieldError("screen", "the three corners must be different points");
        // A degree or so of slack allows for corners measured with a tape.
        if (std::abs(glm::dot(across(), upward())) > 0.02 * area)
            throw FieldError("screen", "the corners do not make a right angle at the first, lower-left, one");
    }

    void settle(Setting& setting) override {
        if (screen)
            faceScreen(setting.placement);
        else if (keepVerticals)
            m_rise = pitchIntoShift(setting);
    }

private:
    glm::dvec3 corner(size_t index) const {
        return {(*screen)[3 * index], (*screen)[3 * index + 1], (*screen)[3 * index + 2]};
    }
    glm::dvec3 across() const { return corner(1) - corner(0); }
    glm::dvec3 upward() const { return corner(2) - corner(0); }

    /// Kooima's generalised perspective projection.
    void faceScreen(Placement& placement) {
        const glm::dvec3 right = glm::normalize(across());
        const glm::dvec3 back = glm::normalize(glm::cross(across(), upward()));
        const glm::dmat3 axes(right, glm::cross(back, right), back);
        const glm::dvec3 centre = ((corner(1) + corner(2)) / 2.0 - placement.location) * axes;
        if (!(centre.z < 0))
            throw FieldError("screen", "the eye at --position is behind the screen or in its plane");
        plane = {-centre.z, glm::length(across()) / 2, glm::dot(upward(), axes[1]) / 2, centre.x, centre.y};
        placement = Placement::fromAxes(placement.location, axes, -centre.z);
    }

    double m_rise = 0;
};

} // namespace oriel
