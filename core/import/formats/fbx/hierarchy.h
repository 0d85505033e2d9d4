#pragma once

#include "core/import/formats/fbx/transform.h"

namespace oriel::fbx {

/// A model as it stands in the scene.
struct Placed {
    const Object* model = nullptr;
    Transform transform;
    uint32_t node = 0;
    /// Holds its meshes and lights: `node`, or a child of it if they are hidden and its other children are not.
    uint32_t contents = 0;
    /// A node above it, for what an animated Pose cannot hold: an uneven undone scale, or a survey offset.
    std::optional<uint32_t> carrier = {};
    glm::dvec3 carriedOffset{0};
    glm::dmat4 worldFromNode{1}; ///< At rest.

    /// The carrier's, and the node's. With no carrier, the second is all of it, but for a shear.
    std::pair<Pose, Pose> posesAt(Moment moment) const;
};

/// Adds a node for each model, with its name, transform, visibility and properties.
class Hierarchy {
public:
    /// Throws Error.
    Hierarchy(Reading& reading, const std::vector<Take>& takes);
    Hierarchy(const Hierarchy&) = delete;
    Hierarchy& operator=(const Hierarchy&) = delete;

    /// Parents come before their children.
    const std::deque<Placed>& all() const { return m_placed; }
    /// Null for what is not in the scene.
    const Placed* find(const Object* model) const;

private:
    struct Visibility {
        bool isParentHidden = false;
        std::optional<bool> isChosenLevel = {}; ///< For the children of a group of levels of detail.
    };

    bool addBranch(const Object& model, const Placed* parent, Visibility visibility, size_t depth);
    Placed& place(const Object& model, const Placed* parent);

    Reading& m_reading;
    const std::vector<Take>& m_takes;
    std::deque<Placed> m_placed;
    std::unordered_map<const Object*, const Placed*> m_placeOfModel;
};

} // namespace oriel::fbx
