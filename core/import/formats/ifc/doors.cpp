// A door's own x runs along its width, and it opens towards its y. Left and right are as seen looking that way.
#include "core/import/formats/ifc/doors.h"

namespace oriel::ifc {
namespace {

std::string operationOf(const Value& door, const Relations& relations) {
    const Value type = relations.typeOfObject.first(door);
    const std::string own = door[11].text();
    return own.empty() || own == "NOTDEFINED" ? type[type.is("IFCDOORSTYLE") ? 8 : 10].text() : own;
}

/// In the product's own coordinates, of all that lies below a height.
Box boundsBelow(double height, const Product& product, std::span<const Form> forms) {
    Box bounds;
    for (const Instance& instance : product.instances)
        for (const auto& [paint, mesh] : forms[instance.form].meshes)
            for (const glm::vec3& position : mesh.positions)
                if (const glm::dvec3 point = transformed(instance.productFromForm, mesh.origin + glm::dvec3(position));
                    point.z <= height)
                    bounds.add(point);
    return bounds;
}

} // namespace

std::vector<DoorSwing> swingsOf(const Product& product, std::span<const Form> forms, const Relations& relations) {
    if (!product.entity.is("IFCDOOR", "IFCDOORSTANDARDCASE"))
        return {};
    const std::string operation = operationOf(product.entity, relations);
    const bool isPair = operation == "DOUBLE_DOOR_SINGLE_SWING" || operation == "DOUBLE_DOOR_DOUBLE_SWING";
    const bool isSingle = operation.starts_with("SINGLE_SWING_") || operation.starts_with("DOUBLE_SWING_");
    const Box whole = boundsBelow(HUGE_VAL, product, forms);
    if (!(isPair || isSingle) || whole.empty())
        return {};
    // Its foot has no handles, so its faces are the frame's.
    const Box foot = boundsBelow(whole.min.z + 0.1 * whole.size().z, product, forms);
    const double width = product.entity[9].isNumber() ? product.entity[9].number() : foot.size().x;
    if (!(width > foot.size().y && std::abs(foot.size().x - width) < 0.35 * width)) // It is not placed as IFC asks.
        return {};

    std::vector<DoorSwing> swings;
    const glm::dmat3 axes(product.worldFromProduct);
    const double leaf = isPair ? width / 2 : width;
    for (const double side : {-1.0, 1.0})
        for (const double way : {1.0, -1.0})
            if ((isPair || operation.ends_with(side < 0 ? "_LEFT" : "_RIGHT")) &&
                (way > 0 || operation.find("DOUBLE_SWING") != std::string::npos)) {
                const glm::dvec3 hinge(foot.centre().x + side * width / 2, way > 0 ? foot.max.y : foot.min.y,
                                       foot.min.z);
                swings.push_back({0, transformed(product.worldFromProduct, hinge), axes[0] * (-side * leaf),
                                  axes[1] * (way * leaf), axes[2] * whole.size().z});
            }
    return swings;
}

} // namespace oriel::ifc
