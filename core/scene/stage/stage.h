#pragma once

#include "core/scene/stage/part_references.h"
#include "core/scene/stage/posed_scene.h"
#include "core/scene/stage/staging.h"

#include <atomic>
#include <map>
#include <mutex>
#include <set>

namespace oriel {

/// One mesh, placed in the world.
struct Instance {
    std::shared_ptr<const Mesh> mesh;
    const Scene* scene = nullptr;
    NodeId node;
    glm::dmat4 worldFromMesh{1}; ///< Includes the mesh's origin.
    Box bounds;                  ///< May be loose when the mesh is turned.
    int reflector = -1;          ///< Into the stage's reflectors; negative for none.

    uint32_t materialIndex = 0; ///< Into the scene's materials: the mesh's own, or the chosen variant's.
    const Material* stagedMaterial = nullptr;

    /// With the user's changes.
    const Material& material() const { return *stagedMaterial; }
    bool isMirrored() const { return glm::determinant(glm::dmat3(worldFromMesh)) < 0; }
    /// Turns its normals into the world's, without keeping their length.
    glm::mat3 normalFromMesh() const;
};

/// A node that shows its surroundings through a cube map taken from its centre.
struct Reflector {
    NodeId node;
    Finish finish = Finish::Mirror;
    Box bounds;
};

struct PlacedCamera {
    StoredCamera stored;
    glm::dmat4 worldFromCamera{1};
};

struct PlacedLight {
    Light stored;
    glm::dmat4 worldFromLight{1};
};

/// Models with the user's changes applied, flattened into what is to be seen. Immutable, so threads can share it.
/// Making one is quick: meshes are morphed, skinned and placed by the first thread that asks where anything lies.
class Stage {
public:
    /// References that match no node are passed over, and listed in `unmatched`.
    explicit Stage(Scenes scenes, const Staging& staging = {});
    /// Shows these in place of the other's instances, from which they derive.
    Stage(const Stage& other, std::vector<Instance> instances);

    const Scenes& scenes() const { return m_scenes; }
    const Staging& staging() const { return m_staging; }
    const std::vector<Instance>& instances() const { return geometry().instances; }
    const std::vector<Reflector>& reflectors() const { return geometry().reflectors; }
    const std::vector<PlacedCamera>& cameras() const { return m_cameras; }
    const std::vector<PlacedLight>& lights() const { return m_lights; }
    /// Seconds that the longest of the chosen clips lasts.
    double duration() const { return m_duration; }
    const std::vector<Section>& sections() const { return m_staging.sections; }
    /// Pairs of flag and reference.
    const std::vector<std::pair<std::string, std::string>>& unmatched() const { return m_unmatched; }
    /// A warning for each of those.
    Texts lostEdits() const;
    /// Whether the meshes have been placed.
    bool hasGeometry() const { return m_hasGeometry; }

    UpAxis upAxis() const { return m_upAxis; }
    double metresPerUnit() const { return m_metresPerUnit; }
    /// Whether neither the first model nor the user states it.
    bool assumesUnit() const { return !m_staging.unit && (m_scenes.empty() || !m_scenes.front()->statesUnits); }
    bool isOpenAir() const { return !m_scenes.empty() && m_scenes.front()->isOpenAir; }
    bool isVisible(NodeId id) const { return m_models[id.model].visible[id.node]; }
    /// From a model's own coordinates to where the user has put the whole of it.
    glm::dmat4 worldFromModel(uint32_t model) const;
    /// What the user's transforms, of the node and of those above it, do to it.
    glm::dmat4 movedFromPosed(NodeId id) const;
    /// With the user's changes.
    const Material& material(MaterialId id) const;
    const PosedScene& posed(uint32_t model) const { return m_models[model].posed; }
    /// Whether `id` is `ancestor` or lies below it.
    bool isWithin(NodeId id, NodeId ancestor) const;

    /// Holds everything, perhaps loosely.
    const Box& bounds() const { return geometry().bounds; }
    /// The bounds' diagonal, or 1 when there is nothing to measure.
    double size() const { return bounds().diagonal() > 0 ? bounds().diagonal() : 1; }
    /// The diagonal of a model's box as placed, with its hidden parts too. It skins nothing.
    double wholeSizeOf(uint32_t model) const;
    /// Of a node and all that is visible below it.
    Box boundsOf(NodeId id) const;
    /// The outermost vertices in many directions: enough for framing, and exact along the axes.
    const std::vector<glm::dvec3>& outline() const;
    Box exactBounds() const;

private:
    /// One model as the user has it, node by node.
    struct StagedModel {
        PosedScene posed;
        std::vector<glm::dmat4> movedFromPosed;      ///< Empty if nothing has been moved.
        std::vector<std::optional<Finish>> finishes; ///< Where there is none, the parent's counts.
        std::vector<bool> visible;
        std::optional<size_t> variant;
        std::map<uint32_t, Material> editedMaterials = {};
        std::set<uint32_t> mirrorMaterials = {};

        glm::dmat4 worldFromNode(uint32_t node) const;
    };

    struct Geometry {
        std::vector<Instance> instances;
        std::vector<Reflector> reflectors;
        Box bounds;
    };

    void editMaterials();
    const Geometry& geometry() const;
    void place(uint32_t model, Geometry& geometry) const;

    Scenes m_scenes;
    Staging m_staging;
    std::vector<StagedModel> m_models;
    std::vector<PlacedCamera> m_cameras;
    std::vector<PlacedLight> m_lights;
    double m_duration = 0;
    std::vector<std::pair<std::string, std::string>> m_unmatched;
    UpAxis m_upAxis = UpAxis::Y;
    double m_metresPerUnit = 1;

    mutable std::mutex m_placing;
    mutable std::atomic<bool> m_hasGeometry = false;
    mutable Geometry m_geometry;
    mutable std::once_flag m_sizesOnce;
    mutable std::vector<double> m_wholeSizes;
    mutable std::once_flag m_outlineOnce;
    mutable std::vector<glm::dvec3> m_outline;
};

} // namespace oriel
