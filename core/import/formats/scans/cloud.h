#pragma once

#include "core/import/scene_builder.h"

#include <functional>

namespace oriel::scans {

/// Some points as they come from a file. Each list is empty, or as long as `positions`.
struct Batch {
    std::vector<glm::dvec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::u16vec3> colours;       ///< Up to 255 or 65535; the largest in the cloud decides which.
    std::vector<std::vector<float>> scalars; ///< One list for each of the cloud's fields.
};

/// Gathers one scan into meshes. It takes several where floats around a single origin would lose its detail.
class Cloud {
public:
    /// `expected` points are made room for. `step` is the file's own resolution, if it has one.
    Cloud(Texts fields, size_t expected, double step = 0);

    /// Makes batches on all cores, and keeps them in order. `done` is told the share of them that is kept.
    void read(size_t batches, const std::function<Batch(size_t)>& make, const std::function<void(double)>& done);
    size_t size() const { return m_size; }
    void offerGlimpse(SceneBuilder& builder) const;
    /// Leaves out colours and fields that the file only has room for.
    void addTo(SceneBuilder& builder, uint32_t node);

private:
    struct Tile {
        MeshData mesh;
        std::vector<glm::u16vec3> colours;
    };

    bool reaches(const Tile& tile, glm::dvec3 position) const;
    Tile& tileFor(glm::dvec3 position);
    void add(const Batch& batch);
    void settleColours();
    void dropBlankFields();

    Texts m_fields;
    size_t m_expected;
    double m_reach; ///< From a tile's origin to its sides.
    size_t m_size = 0;
    std::vector<Tile> m_tiles;
};

/// The usual names of intensity and class as ScalarField spells them, and any other name as it is.
std::string fieldName(std::string_view name);

} // namespace oriel::scans
