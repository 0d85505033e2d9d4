#pragma once

#include "core/base/up_axis.h"
#include "core/scene/model/animation.h"
#include "core/scene/model/building.h"
#include "core/scene/model/material.h"
#include "core/scene/model/mesh.h"

#include <optional>
#include <string>

namespace oriel {

struct ClusterTree;

/// What a node's meshes do with light, in place of their own materials.
enum class Finish { Own, Mirror, Glass };

/// Something that the file says about a node, and that changes no picture.
struct Property {
    std::string name;
    std::string value;
};

struct Node {
    std::string name;
    int parent = -1; ///< Always an earlier node; negative for node 0, the root.
    glm::dmat4 parentFromNode{1};
    std::vector<uint32_t> meshes = {};
    Finish finish = Finish::Own;
    Pose rest = {}; ///< `parentFromNode` in parts, for animations that replace only some of them.
    int skin = -1;  ///< Into the scene's skins; negative for none.
    std::vector<float> morphWeights = {};
    std::string id = {};       ///< Only where the file has one that is meant to outlast its revisions.
    bool startsHidden = false; ///< The file hides it, and with it all below.
    std::vector<Property> properties = {};
    std::string category = {}; ///< Its class in a building model, such as IfcWall.
};

enum class LightKind { Directional, Point, Spot };

/// It shines down −z of its own space.
struct Light {
    LightKind kind = LightKind::Point;
    uint32_t node = 0;
    glm::dmat4 nodeFromLight{1};
    glm::vec3 intensity{1}; ///< Linear; only the ratios between a model's lights matter.
    float range = 0;        ///< 0 for no limit.
    float innerAngle = 0;   ///< Radians off a spot's axis.
    float outerAngle = 0;
};

/// A camera that the model's author placed. It looks down −z of its own space.
struct StoredCamera {
    std::string name;
    uint32_t node = 0;
    glm::dmat4 nodeFromCamera{1};
    double verticalAngle = 0; ///< Degrees; 0 for an orthographic camera.
    double halfHeight = 0;    ///< Of an orthographic camera.
    double aspect = 0;        ///< 0 when the author left it open.
};

/// One model, in its file's own coordinates and units. It never changes once it is shared.
struct Scene {
    std::string name;
    std::vector<Node> nodes;
    std::vector<std::shared_ptr<const Mesh>> meshes;
    std::vector<Material> materials;
    std::vector<std::shared_ptr<const Image>> images;
    std::vector<StoredCamera> cameras;
    std::vector<Light> lights;
    std::vector<Skin> skins;
    std::vector<Animation> animations;

    UpAxis upAxis = UpAxis::Y;
    double metresPerUnit = 1;
    bool statesUnits = false; ///< Otherwise `metresPerUnit` is the format's custom.
    /// Made to be seen from within, in daylight: it opens through its first camera, under a sky.
    bool isOpenAir = false;
    Texts warnings;
    Texts missingTextures; ///< As the file names them.
    Texts sideFiles;       ///< The buffers, material libraries and textures that were read with it.
    std::string file = {}; ///< From which it was read; absolute. Empty for one that was made in memory.
    Texts variants = {};   ///< Names of other sets of materials.
    Building building = {};
    Georeference georeference = {};
    bool lacksSideFiles = false; ///< It names some that were not found.
    /// Coarser forms of a huge scan, which only viewports use.
    std::vector<std::shared_ptr<const ClusterTree>> clusterTrees = {};

    /// Counts every placed instance.
    size_t count(Primitive primitive) const;
};

} // namespace oriel
