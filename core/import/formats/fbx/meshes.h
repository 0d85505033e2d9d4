#pragma once

#include "core/import/formats/fbx/deformers.h"
#include "core/import/formats/fbx/materials.h"

#include <tuple>

namespace oriel::fbx {

/// A node whose meshes have morph targets.
struct Morphing {
    uint32_t node = 0;
    std::vector<ShapeChannel> channels;
};

/// Gives nodes their meshes, skins and shapes. Instances that look alike share their meshes.
class Meshes {
public:
    Meshes(Reading& reading, const Hierarchy& hierarchy)
        : m_reading(reading), m_hierarchy(hierarchy), m_materials(reading) {}

    /// For a geometry of the kind "Mesh" or "Line". Throws Error.
    void add(const Placed& placed, const Object& geometry);
    /// Call it after the last of those.
    void finish() { m_materials.finish(); }
    const std::vector<Morphing>& morphing() const { return m_morphing; }

private:
    struct Made {
        std::vector<uint32_t> meshes;
        int skin = -1;
    };
    /// The geometry, the model's materials and textures, and the numbers of its geometric transform.
    using Instance = std::tuple<const Object*, std::vector<const Object*>, std::vector<const Object*>, std::string>;

    Made make(const Placed& placed, const Object& geometry, const std::vector<ShapeChannel>& channels);

    Reading& m_reading;
    const Hierarchy& m_hierarchy;
    Materials m_materials;
    std::map<Instance, Made> m_made;
    std::vector<Morphing> m_morphing;
};

} // namespace oriel::fbx
