#include "core/import/formats/assimp_parts.h"

namespace oriel::assimp {
namespace {

void appendValue(std::vector<float>& values, const aiVector3D& value) {
    values.insert(values.end(), {value.x, value.y, value.z});
}

void appendValue(std::vector<float>& values, const aiQuaternion& value) {
    values.insert(values.end(), {value.x, value.y, value.z, value.w});
}

/// Skips keys that would run backward in time.
template <class Key, class Append>
void addChannel(Animation& animation, Channel channel, std::span<Key> keys, double ticksPerSecond, Append append) {
    std::vector<float> times;
    std::vector<float> values;
    for (const Key& key : keys)
        if (const auto time = float(key.mTime / ticksPerSecond); times.empty() || time >= times.back()) {
            times.push_back(time);
            append(values, key);
        }
    if (times.empty())
        return;
    animation.duration = std::max(animation.duration, double(times.back()));
    channel.times = std::move(times);
    channel.values = std::move(values);
    animation.channels.push_back(channel);
}

} // namespace

Animation convertAnimation(const aiAnimation& source, const NodesByName& nodes) {
    Animation animation{source.mName.C_Str()};
    const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
    const auto plain = [](std::vector<float>& values, const auto& key) { appendValue(values, key.mValue); };
    for (const aiNodeAnim* track : std::span(source.mChannels, source.mNumChannels))
        if (const auto node = nodes.find(track->mNodeName.C_Str()); node != nodes.end()) {
            addChannel(animation, {node->second, Animated::Translation},
                       std::span(track->mPositionKeys, track->mNumPositionKeys), rate, plain);
            addChannel(animation, {node->second, Animated::Rotation},
                       std::span(track->mRotationKeys, track->mNumRotationKeys), rate, plain);
            addChannel(animation, {node->second, Animated::Scale},
                       std::span(track->mScalingKeys, track->mNumScalingKeys), rate, plain);
        }
    for (const aiMeshMorphAnim* track : std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
        const auto node = nodes.find(track->mName.C_Str());
        const std::span keys(track->mKeys, track->mNumKeys);
        size_t targets = 0;
        for (const aiMeshMorphKey& key : keys)
            for (const unsigned target : std::span(key.mValues, key.mNumValuesAndWeights))
                targets = std::max(targets, size_t(target) + 1);
        if (node != nodes.end())
            addChannel(animation, {node->second, Animated::MorphWeights}, keys, rate,
                       [&](std::vector<float>& values, const aiMeshMorphKey& key) {
                           values.resize(values.size() + targets);
                           for (unsigned index = 0; index < key.mNumValuesAndWeights; ++index)
                               values[values.size() - targets + key.mValues[index]] = float(key.mWeights[index]);
                       });
    }
    return animation;
}

} // namespace oriel::assimp
