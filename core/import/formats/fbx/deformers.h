#pragma once

#include "core/import/formats/fbx/hierarchy.h"

namespace oriel::fbx {

/// One slider of a blend shape. It passes through its shapes in turn, each of which is a morph target.
struct ShapeChannel {
    struct Stop {
        const Record* shape = nullptr;
        double percent = 100;    ///< At which the shape is whole.
        const Record* mask = {}; ///< Blender's percentages for each of the shape's points, or null.
    };

    const Object* owner = nullptr; ///< Has the property that a take animates.
    std::string_view property;
    double restingPercent = 0;
    std::vector<Stop> stops; ///< By rising percentage.
};

std::vector<ShapeChannel> shapeChannels(const Object& geometry, const Document& document);
/// One for each stop of each channel.
std::vector<float> morphWeights(const std::vector<ShapeChannel>& channels, Moment moment);

/// What a shape adds to one control point.
struct PointOffset {
    uint32_t point = 0;
    glm::vec3 position{0};
    glm::vec3 normal{0};
};
/// In the geometry's own space, and only for points that it has. Throws Error.
std::vector<PointOffset> offsetsOf(const ShapeChannel::Stop& stop, size_t points);

/// The lists have an entry for each control point; all is empty if the geometry has no skin.
struct Skinning {
    Skin skin;
    std::vector<glm::u16vec4> joints;
    std::vector<glm::vec4> weights;
};
/// Each point keeps its four strongest bones. Throws Error.
Skinning readSkinning(const Object& geometry, size_t points, const Placed& placed, const Hierarchy& hierarchy,
                      Reading& reading);

} // namespace oriel::fbx
