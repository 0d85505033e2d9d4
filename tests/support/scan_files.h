#pragma once

#include "tests/support/model_files.h"

#include <cstring>

namespace oriel::test {

/// A test that writes point clouds and looks at what is read from them.
class ScanFiles : public ModelFiles {
protected:
    // Each lists all meshes' points, in the order of the nodes.
    static std::vector<glm::dvec3> placesOf(const Scene& scene);
    static std::vector<glm::ivec3> coloursOf(const Scene& scene);
    static std::vector<float> valuesOf(const Scene& scene, std::string_view field);
    /// Of the first mesh.
    static Texts fieldsOf(const Scene& scene);

    static void expectPlaces(const Scene& scene, const std::vector<glm::dvec3>& expected, double tolerance = 1e-4);

    /// Overwrites bytes, after making room for them.
    template <class T>
    static void put(std::string& bytes, size_t offset, const T& value) {
        bytes.resize(std::max(bytes.size(), offset + sizeof value));
        std::memcpy(&bytes[offset], &value, sizeof value);
    }
};

} // namespace oriel::test
