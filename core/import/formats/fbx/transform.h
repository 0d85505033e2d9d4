#pragma once

#include "core/import/formats/fbx/takes.h"
#include "core/scene/model/animation.h"

namespace oriel::fbx {

/// A time in a take. With no take, everything is at rest.
struct Moment {
    const Take* take = nullptr;
    double time = 0;
};

/// How a model stands in its parent.
class Transform {
public:
    /// The parent's must outlive it. Null for a model at the top.
    Transform(const Object& model, const Transform* parent);

    /// The whole is `scale(1 / undoneScale) * pose.matrix()`. That has a shear if the undone scale is uneven, so it
    /// cannot always be one Pose.
    struct Parts {
        glm::dvec3 undoneScale{1};
        Pose pose;
    };
    Parts at(Moment moment) const;

    /// Adds what the take needs to follow it; nothing if the take leaves it alone.
    void addSampleTimes(const Take& take, std::vector<double>& times) const;
    /// Whether a take changes its undone scale.
    bool undoesScaleOf(const Take& take) const;

private:
    enum Input {
        Translation,
        Scaling,
        RotationOffset,
        RotationPivot,
        ScalingOffset,
        ScalingPivot,
        Rotation,
        PreRotation,
        PostRotation,
        InputCount
    };
    /// In the order of `InheritType`. The parent's scale acts along the child's axes, along its own, or not at all.
    enum class Inheritance { ChildAxes, ParentAxes, NoScale };

    glm::dvec3 input(Input which, Moment moment) const;
    glm::dvec3 inheritedScale(Moment moment) const;
    glm::dvec3 wholeScale(Moment moment) const { return inheritedScale(moment) * input(Scaling, moment); }

    const Object& m_model;
    const Transform* m_parent;
    std::array<glm::dvec3, InputCount> m_resting{};
    bool m_hasRotationSpace = true; ///< Otherwise its order of rotation, pre-rotation and post-rotation are off.
    size_t m_rotationOrder = 0;
    Inheritance m_inheritance = Inheritance::ParentAxes;
};

/// From degrees about x, y and z. `order` is a `RotationOrder`; in the first, x acts first and z last.
glm::dquat eulerRotation(glm::dvec3 degrees, size_t order = 0);
/// Places a model's own mesh, and is not passed on to its children.
glm::dmat4 geometricTransform(const Object& model);

} // namespace oriel::fbx
