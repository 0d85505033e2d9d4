#include "core/import/formats/gltf_file.h"

#include <algorithm>
#include <charconv>

namespace oriel::gltf {
namespace {

/// By Animated: where each property lies within a node, and how many numbers an element of its accessor has.
const Texts animatedPaths = {"translation", "rotation", "scale", "weights", "extensions/KHR_node_visibility/visible"};
constexpr std::array<size_t, 5> animatedWidths = {3, 4, 3, 1, 1};

struct ChannelTarget {
    int node = -1;
    std::string path;
};

ChannelTarget targetOf(const Json& target) {
    const std::string path = textOf(member(target, "path"));
    if (path != "pointer")
        return {indexOf(member(target, "node")), path};
    const std::string pointer = textOf(member(target, "extensions", "KHR_animation_pointer", "pointer"));
    constexpr std::string_view start = "/nodes/";
    const size_t slash = pointer.find('/', start.size());
    ChannelTarget pointed;
    if (pointer.starts_with(start) && slash != std::string::npos) {
        std::from_chars(&pointer[start.size()], &pointer[slash], pointed.node);
        pointed.path = pointer.substr(slash + 1);
    }
    return pointed;
}

Interpolation interpolationNamed(const std::string& name) {
    if (name == "STEP")
        return Interpolation::Step;
    return name == "CUBICSPLINE" ? Interpolation::Cubic : Interpolation::Linear;
}

} // namespace

Animation readAnimation(const File& file, const Json& source, const std::vector<uint32_t>& nodes,
                        Omissions& omissions) {
    Animation animation{textOf(member(source, "name"))};
    for (const Json& channel : member(source, "channels")) {
        const Json& sampler = entry(member(source, "samplers"), indexOf(member(channel, "sampler")), "sampler");
        std::vector<float> times = file.list<float>(member(sampler, "input"));
        if (times.empty())
            continue;
        animation.duration = std::max(animation.duration, double(times.back()));

        const ChannelTarget target = targetOf(member(channel, "target"));
        const auto property = size_t(std::ranges::find(animatedPaths, target.path) - animatedPaths.begin());
        const bool isKnown = property < animatedPaths.size();
        if (!isKnown && member(channel, "target", "path") == "pointer")
            omissions.insert("KHR_animation_pointer for anything but a node's place, weights and visibility");
        if (!isKnown || target.node < 0 || entry(nodes, target.node, "node") == 0)
            continue;
        const int output = indexOf(member(sampler, "output"));
        std::vector<float> values(file.countOf(output) * animatedWidths.at(property));
        if (values.empty())
            continue;
        file.read(output, animatedWidths.at(property), values.data());
        animation.channels.push_back({nodes[size_t(target.node)], Animated(property),
                                      interpolationNamed(textOf(member(sampler, "interpolation"))), std::move(times),
                                      std::move(values)});
    }
    return animation;
}

} // namespace oriel::gltf
