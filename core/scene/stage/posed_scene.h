#pragma once

#include "core/scene/model/scene.h"

#include <map>

namespace oriel {

/// A model at one moment of a clip. It must not outlive the scene.
class PosedScene {
public:
    /// With no clip, the model is at rest.
    PosedScene(const Scene& scene, const Animation* clip, double time);

    const std::vector<glm::dmat4>& worldFromNode() const { return m_worldFromNode; }
    /// For each node, a box around it and all below it, before morphing and skinning. A branch with no meshes gets the
    /// node's own position.
    std::vector<Box> branchBounds() const;
    /// A node's mesh after morphing and skinning, still in that node's space.
    std::shared_ptr<const Mesh> meshAt(uint32_t node, uint32_t mesh) const;

private:
    const Scene& m_scene;
    std::vector<glm::dmat4> m_worldFromNode;
    std::map<uint32_t, std::vector<float>> m_morphWeights;
};

} // namespace oriel
