#include "core/import/formats/fbx/deformers.h"

#include "core/import/limits.h"

#include <glm/gtc/type_ptr.hpp>

namespace oriel::fbx {
namespace {

/// Version 6 connects deformers to the model.
std::vector<const Object*> deformersOf(const Object& geometry, std::string_view kind) {
    return (geometry.host ? *geometry.host : geometry).sourcesOf("Deformer", kind);
}

ShapeChannel channelOf(const Object& source, const Document& document) {
    const Setting percent = source.ownSetting("DeformPercent");
    ShapeChannel channel{&source, "DeformPercent", percent.number(source["DeformPercent"].number()), {}};
    const std::vector<const Object*> shapes = source.sourcesOf("Geometry", "Shape");
    const Record& fullWeights = source["FullWeights"];
    if (document.blenderVersion() && shapes.size() == 1) {
        channel.stops = {{shapes[0]->record, 100, &fullWeights}};
        return channel;
    }
    const std::vector<double> percents = fullWeights.numbers();
    for (size_t index = 0; index < shapes.size(); ++index) {
        const bool isStated = percents.size() == shapes.size() && std::abs(percents[index]) > 0;
        channel.stops.push_back(
            {shapes[index]->record, isStated ? percents[index] : 100.0 * double(index + 1) / double(shapes.size())});
    }
    std::ranges::stable_sort(channel.stops, {}, &ShapeChannel::Stop::percent);
    return channel;
}

/// Mixes the two stops around the percentage, or the outermost two beyond them. The mesh itself is a stop at 0.
void addWeights(std::vector<float>& weights, const ShapeChannel& channel, double percent) {
    std::vector<double> percents;
    for (const ShapeChannel::Stop& stop : channel.stops)
        percents.push_back(stop.percent);
    if (percents.empty())
        return;
    const auto neutral = std::ranges::lower_bound(percents, 0.0) - percents.begin();
    percents.insert(percents.begin() + neutral, 0);
    const auto upper = size_t(std::lower_bound(percents.begin() + 1, percents.end() - 1, percent) - percents.begin());
    const double span = percents[upper] - percents[upper - 1];
    std::vector<float> shares(percents.size());
    shares[upper] = span > 0 && std::isfinite(percent) ? float((percent - percents[upper - 1]) / span) : 0;
    shares[upper - 1] = 1 - shares[upper];
    shares.erase(shares.begin() + neutral);
    weights.insert(weights.end(), shares.begin(), shares.end());
}

std::optional<glm::dmat4> matrixIn(const Record& record) {
    const std::vector<double> numbers = record.numbers();
    return numbers.size() == 16 ? std::optional(glm::make_mat4(numbers.data())) : std::nullopt;
}

/// A file's `Transform` leads from the mesh's model into the bone, though Autodesk's library reports another matrix.
glm::dmat4 boneFromModel(const Object& cluster, const Placed& bone, const Placed& mesh) {
    return matrixIn(cluster["Transform"])
        .value_or(glm::inverse(matrixIn(cluster["TransformLink"]).value_or(bone.worldFromNode)) * mesh.worldFromNode);
}

} // namespace

std::vector<ShapeChannel> shapeChannels(const Object& geometry, const Document& document) {
    std::vector<ShapeChannel> channels;
    for (const Object* deformer : deformersOf(geometry, "BlendShape"))
        for (const Object* channel : deformer->sourcesOf("Deformer", "BlendShapeChannel"))
            channels.push_back(channelOf(*channel, document));
    // Before version 7.2 shapes stand in the mesh, and each has a property of its name.
    const Object& owner = geometry.host ? *geometry.host : geometry;
    for (const Record& shape : geometry.record->children)
        if (shape.name == "Shape")
            channels.push_back({&owner, shape.text(), owner.number(shape.text(), 0), {{&shape}}});
    return channels;
}

std::vector<float> morphWeights(const std::vector<ShapeChannel>& channels, Moment moment) {
    std::vector<float> weights;
    for (const ShapeChannel& channel : channels) {
        const Motion* motion = moment.take ? moment.take->find(*channel.owner, channel.property) : nullptr;
        const glm::dvec3 resting(channel.restingPercent);
        addWeights(weights, channel, (motion ? motion->valueAt(moment.time, resting) : resting).x);
    }
    return weights;
}

std::vector<PointOffset> offsetsOf(const ShapeChannel::Stop& stop, size_t points) {
    const std::vector<int32_t> indices = (*stop.shape)["Indexes"].integers();
    const std::vector<double> positions = (*stop.shape)["Vertices"].numbers();
    std::vector<double> normals = (*stop.shape)["Normals"].numbers();
    if (positions.size() < 3 * indices.size())
        throw Error("it is damaged: a blend shape has fewer offsets than points");
    normals.resize(positions.size());
    const std::vector<double> mask = stop.mask ? stop.mask->numbers() : std::vector<double>();
    std::vector<PointOffset> offsets;
    for (size_t entry = 0; entry < indices.size(); ++entry) {
        const double share = mask.size() == indices.size() ? mask[entry] / 100 : 1;
        const glm::dvec3 position = share * glm::make_vec3(&positions[3 * entry]);
        const glm::dvec3 normal = share * glm::make_vec3(&normals[3 * entry]);
        if (size_t(indices[entry]) < points && glm::length(position) + glm::length(normal) < 1e18)
            offsets.push_back({uint32_t(indices[entry]), position, normal});
    }
    return offsets;
}

Skinning readSkinning(const Object& geometry, size_t points, const Placed& placed, const Hierarchy& hierarchy,
                      Reading& reading) {
    if (!deformersOf(geometry, "VertexCacheDeformer").empty())
        reading.leftOut.insert("vertex caches");
    const std::vector<const Object*> skins = deformersOf(geometry, "Skin");
    if (skins.empty())
        return {};
    if (skins.size() > 1)
        reading.leftOut.insert("a mesh's skins after its first");
    if (const std::string_view type = (*skins[0])["SkinningType"].text(); type == "DualQuaternion" || type == "Blend")
        reading.leftOut.insert("dual-quaternion skinning (it is linear instead)");

    Skinning result{{}, std::vector(points, glm::u16vec4(0)), std::vector(points, glm::vec4(0))};
    std::vector<float> totals(points);
    for (const Object* cluster : skins[0]->sourcesOf("Deformer", "Cluster")) {
        const std::vector<const Object*> models = cluster->sourcesOf("Model");
        const Placed* bone = models.empty() ? nullptr : hierarchy.find(models[0]);
        const std::vector<int32_t> indices = (*cluster)["Indexes"].integers();
        const std::vector<double> weights = (*cluster)["Weights"].numbers();
        if (!bone || indices.empty())
            continue;
        limits::check(result.skin.size(), UINT16_MAX, "or more bones");
        for (size_t entry = 0; entry < std::min(indices.size(), weights.size()); ++entry) {
            const auto point = size_t(indices[entry]);
            if (point >= points || !(weights[entry] > 0 && weights[entry] < 1e9))
                continue;
            totals[point] += float(weights[entry]);
            float* slots = glm::value_ptr(result.weights[point]);
            if (float* weakest = std::min_element(slots, slots + 4); *weakest < weights[entry]) {
                *weakest = float(weights[entry]);
                result.joints[point][int(weakest - slots)] = uint16_t(result.skin.size());
            }
        }
        result.skin.push_back({bone->node, boneFromModel(*cluster, *bone, placed)});
    }
    constexpr float leastKeptShare = 0.9F;
    for (size_t point = 0; point < points; ++point)
        if (const float kept = glm::dot(result.weights[point], glm::vec4(1)); kept > 0) {
            result.weights[point] /= kept;
            if (kept < leastKeptShare * totals[point])
                reading.leftOut.insert("a vertex's bones after its four strongest");
        }
    return result.skin.empty() ? Skinning() : result;
}

} // namespace oriel::fbx
