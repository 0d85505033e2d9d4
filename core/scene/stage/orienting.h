#pragma once

#include "core/scene/stage/stage.h"

namespace oriel {
/// Stands some of a stage's models up, together, by changing their transforms. Points and axes are the world's.
/// Turning and scaling keep the origin where it is if that lies among the models, and else their centre.
class Orienter {
public:
    /// With no `model`, all of them. It must not outlive the stage.
    Orienter(const Stage& stage, std::optional<uint32_t> model) : m_stage(stage), m_model(model) {}

    // Each returns the stage's staging, changed. They throw Error for points that decide nothing.

    /// By the smallest turn that makes their plane level.
    Staging levelled(std::span<const glm::dvec3, 3> points) const;
    /// So that the front view shows what a camera with these axes (right, up, back) does.
    Staging facing(const glm::dmat3& cameraAxes) const;
    Staging upsideDown() const;
    /// The longest axis of the surface upright and the shortest towards the front; but a round thing stands on its
    /// axis.
    Staging onPrincipalAxes() const;
    /// So that the origin and the axes (right, up, back) of this rigid frame become those of the front view.
    Staging standingOn(const glm::dmat4& worldFromFrame) const;
    Staging scaled(double factor) const;
    Staging withOriginAt(glm::dvec3 point) const;

private:
    bool moves(uint32_t model) const { return !m_model || model == *m_model; }
    /// Of the surface's area about its centroid; or of the points, where there is no surface.
    glm::dmat3 covariance() const;
    /// Of the models that move, with their hidden parts.
    Box wholeBounds() const;
    Staging aboutPivot(const glm::dmat3& linear) const;
    Staging after(const glm::dmat4& change) const;

    const Stage& m_stage;
    std::optional<uint32_t> m_model;
};

} // namespace oriel
