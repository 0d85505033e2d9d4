#include "core/import/formats/fbx/clips.h"

#include <cmath>

namespace oriel::fbx {
namespace {

/// Sorted, within the take, and far enough apart to differ as floats.
void tidyTimes(std::vector<double>& times, const Take& take) {
    for (double& time : times)
        time = std::clamp(time, take.start, take.stop);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end(), [](double kept, double next) { return next - kept < 1e-6; }),
                times.end());
}

class ClipMaker {
public:
    ClipMaker(const Take& take, const Scene& scene)
        : clip{take.name, take.stop - take.start, {}}, m_take(take), m_scene(scene) {}

    Animation clip;

    void add(const Placed& placed) {
        std::vector<double> times;
        placed.transform.addSampleTimes(m_take, times);
        tidyTimes(times, m_take);
        std::vector<Pose> carrierPoses;
        std::vector<Pose> poses;
        for (const double time : times) {
            const auto [carrierPose, pose] = placed.posesAt({&m_take, time});
            carrierPoses.push_back(carrierPose);
            poses.push_back(pose);
        }
        addPoses(placed.node, times, poses);
        if (placed.carrier)
            addPoses(*placed.carrier, times, carrierPoses);
    }

    void add(const Morphing& morphing) {
        std::vector<double> times;
        for (const ShapeChannel& channel : morphing.channels)
            if (const Motion* motion = m_take.find(*channel.owner, channel.property)) {
                times.push_back(m_take.start);
                // Weights bend where a channel passes one of its stops, so it advances in small steps, as angles do.
                motion->addSampleTimes(times, channel.stops.size() > 1);
            }
        tidyTimes(times, m_take);
        std::vector<float> values;
        for (const double time : times)
            for (const float weight : morphWeights(morphing.channels, {&m_take, time}))
                values.push_back(weight);
        addChannel(morphing.node, Animated::MorphWeights, times, std::move(values),
                   m_scene.nodes[morphing.node].morphWeights);
    }

private:
    static std::vector<float> valuesOf(std::span<const Pose> poses, Animated property) {
        std::vector<float> values;
        for (const Pose& pose : poses) {
            const glm::quat turn = pose.rotation;
            const glm::vec3 vector = property == Animated::Scale ? pose.scale : pose.translation;
            if (property == Animated::Rotation)
                values.insert(values.end(), {turn.x, turn.y, turn.z, turn.w});
            else
                values.insert(values.end(), {vector.x, vector.y, vector.z});
        }
        return values;
    }

    void addPoses(uint32_t node, const std::vector<double>& times, const std::vector<Pose>& poses) {
        for (const Animated property : {Animated::Translation, Animated::Rotation, Animated::Scale})
            addChannel(node, property, times, valuesOf(poses, property),
                       valuesOf({&m_scene.nodes[node].rest, 1}, property));
    }

    /// What never leaves its rest gets no channel, and so keeps its doubles.
    void addChannel(uint32_t node, Animated property, const std::vector<double>& times, std::vector<float> values,
                    const std::vector<float>& rest) {
        bool moves = false;
        for (size_t index = 0; index < values.size(); ++index)
            moves = moves || values[index] != rest[index % rest.size()];
        if (!moves)
            return;
        std::vector<float> seconds(times.size());
        std::ranges::transform(times, seconds.begin(), [&](double time) { return float(time - m_take.start); });
        clip.channels.push_back({node, property, Interpolation::Linear, std::move(seconds), std::move(values)});
    }

    const Take& m_take;
    const Scene& m_scene;
};

/// Empty if Oriel plays it, or if it changes no picture.
std::string unplayedKind(const Object& object, std::string_view property) {
    const bool isTransform = property.starts_with("Lcl ");
    const auto isAim = [](const Link& link) { return link.property == "LookAtProperty"; };
    if (property == "Visibility" && object.type == "Model")
        return "animated visibility";
    if (isTransform && (std::ranges::any_of(object.sources, isAim) || std::ranges::any_of(object.targets, isAim)))
        return "the following of targets by moving cameras and lights";
    if (!isTransform && (object.kind == "Camera" || object.kind == "Light"))
        return "animated lenses and lights";
    if (object.type == "Material" || object.type == "Texture")
        return "animated materials";
    if (object.type == "AnimationLayer")
        return "animated weights of layers";
    return property.starts_with("Geometric") ? "animated geometric transforms" : "";
}

} // namespace

Animation sampleTake(const Take& take, const Hierarchy& hierarchy, const std::vector<Morphing>& morphing,
                     Reading& reading) {
    ClipMaker maker(take, reading.builder.scene);
    for (const Placed& placed : hierarchy.all()) {
        reading.showLife();
        maker.add(placed);
    }
    for (const Morphing& each : morphing) {
        reading.showLife();
        maker.add(each);
    }
    for (const auto& [target, motion] : take.motions) {
        if (const std::string kind = unplayedKind(*target.first, target.second); !kind.empty() && motion.varies())
            reading.leftOut.insert(kind);
        if (target.second == "Lcl Rotation" && std::ranges::any_of(motion.tracks, &Track::isAdditive))
            reading.leftOut.insert("the composing of layered rotations (their angles are added instead)");
    }
    return std::move(maker.clip);
}

} // namespace oriel::fbx
