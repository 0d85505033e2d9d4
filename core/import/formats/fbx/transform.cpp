#include "core/import/formats/fbx/transform.h"

namespace oriel::fbx {
namespace {

constexpr std::array<std::string_view, 9> transformInputs = {"Lcl Translation", "Lcl Scaling",   "RotationOffset",
                                                             "RotationPivot",   "ScalingOffset", "ScalingPivot",
                                                             "Lcl Rotation",    "PreRotation",   "PostRotation"};
constexpr std::array<std::string_view, 6> rotationOrders = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};

} // namespace

glm::dquat eulerRotation(glm::dvec3 degrees, size_t order) {
    glm::dquat rotation(1, 0, 0, 0);
    for (const char letter : rotationOrders[order])
        if (const int axis = letter - 'x'; degrees[axis] != 0)
            rotation = glm::angleAxis(glm::radians(degrees[axis]), glm::dmat3(1)[axis]) * rotation;
    return rotation;
}

glm::dmat4 geometricTransform(const Object& model) {
    return Pose{model.vector("GeometricTranslation", 0), eulerRotation(model.vector("GeometricRotation", 0)),
                model.vector("GeometricScaling", 1)}
        .matrix();
}

Transform::Transform(const Object& model, const Transform* parent) : m_model(model), m_parent(parent) {
    for (size_t which = 0; which < InputCount; ++which)
        m_resting[which] = model.vector(transformInputs[which], which == Scaling ? 1 : 0);
    m_hasRotationSpace = model.number("RotationActive", 1) != 0 && model.number("RotationSpaceForLimitOnly", 0) == 0;
    if (const double order = model.number("RotationOrder", 0); order > 0 && order < double(rotationOrders.size()))
        m_rotationOrder = size_t(order);
    if (const double inheritance = model.number("InheritType", 1); parent && (inheritance == 0 || inheritance == 2))
        m_inheritance = Inheritance(int(inheritance));
}

glm::dvec3 Transform::input(Input which, Moment moment) const {
    const Motion* motion = moment.take ? moment.take->find(m_model, transformInputs[which]) : nullptr;
    return motion ? motion->valueAt(moment.time, m_resting[which]) : m_resting[which];
}

/// The scale from above that acts along its own axes.
glm::dvec3 Transform::inheritedScale(Moment moment) const {
    if (m_inheritance == Inheritance::ParentAxes)
        return glm::dvec3(1);
    return m_inheritance == Inheritance::ChildAxes ? m_parent->wholeScale(moment) : m_parent->inheritedScale(moment);
}

/// FBX chains: translation, rotation offset, rotation pivot, pre-rotation, rotation, post-rotation undone, rotation
/// pivot undone, scaling offset, scaling pivot, scaling, scaling pivot undone. Only one scaling comes before the
/// rotations, so all the rest gathers into one translation.
Transform::Parts Transform::at(Moment moment) const {
    const auto now = [&](Input which) { return input(which, moment); };
    Parts parts;
    Pose& pose = parts.pose;
    pose.scale = now(Scaling);
    pose.rotation = m_hasRotationSpace
                        ? eulerRotation(now(PreRotation)) * eulerRotation(now(Rotation), m_rotationOrder) *
                              glm::conjugate(eulerRotation(now(PostRotation)))
                        : eulerRotation(now(Rotation));
    const glm::dvec3 pivot = now(RotationPivot);
    pose.translation = now(Translation) + now(RotationOffset) + pivot +
                       pose.rotation * (now(ScalingOffset) + now(ScalingPivot) * (1.0 - pose.scale) - pivot);
    if (m_inheritance == Inheritance::ParentAxes)
        return parts;
    if (const glm::dvec3 above = m_parent->wholeScale(moment);
        glm::all(glm::greaterThan(glm::abs(above), glm::dvec3(1e-9)))) {
        parts.undoneScale = above;
        pose.translation *= above;
        pose.scale *= inheritedScale(moment);
    }
    return parts;
}

void Transform::addSampleTimes(const Take& take, std::vector<double>& times) const {
    for (size_t which = 0; which < InputCount; ++which)
        if (const Motion* motion = take.find(m_model, transformInputs[which])) {
            times.push_back(take.start);
            motion->addSampleTimes(times, which >= Rotation);
        }
    if (!undoesScaleOf(take))
        return;
    // Its scale is a quotient of theirs, which bends even between straight keys.
    constexpr int evenSamples = 120;
    for (int sample = 0; sample <= evenSamples; ++sample)
        times.push_back(glm::mix(take.start, take.stop, double(sample) / evenSamples));
    for (const Transform* below = this; below->m_inheritance != Inheritance::ParentAxes; below = below->m_parent)
        if (const Motion* motion = take.find(below->m_parent->m_model, transformInputs[Scaling]))
            motion->addSampleTimes(times, false);
}

bool Transform::undoesScaleOf(const Take& take) const {
    for (const Transform* below = this; below->m_inheritance != Inheritance::ParentAxes; below = below->m_parent) {
        const Transform& above = *below->m_parent;
        const Motion* motion = take.find(above.m_model, transformInputs[Scaling]);
        if (motion && (motion->varies() ||
                       glm::distance(above.input(Scaling, {&take, take.start}), above.m_resting[Scaling]) > 1e-4))
            return true;
    }
    return false;
}

} // namespace oriel::fbx
