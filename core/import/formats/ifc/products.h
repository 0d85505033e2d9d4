#pragma once

#include "core/import/formats/ifc/bodies.h"
#include "core/import/geometry/mesh_data.h"
#include "core/scene/model/scene.h"

#include <optional>

namespace oriel::ifc {

/// Meshes that any number of products may show.
struct Form {
    std::map<Paint, MeshData> meshes;
    Shortfall shortfall;
};

struct Instance {
    size_t form;
    glm::dmat4 productFromForm;
};

/// A site, a building, a storey, a space or an element.
struct Product {
    Value entity;
    std::string category;
    glm::dmat4 worldFromProduct{1};
    std::vector<Instance> instances = {};
    std::vector<Property> properties = {};
    std::optional<Room> room = {}; ///< Still without its node and its name.
    Shortfall shortfall = {};
    std::vector<DoorSwing> swings = {}; ///< Still without their node.
};

struct Catalogue {
    std::vector<Product> products; ///< In the order of their numbers in the file.
    std::vector<Form> forms;
};

/// Works on all cores. Throws Error only for what concerns the whole file.
Catalogue catalogueOf(const StepFile& file, const Relations& relations, const Units& units, const Progress& progress);

} // namespace oriel::ifc
