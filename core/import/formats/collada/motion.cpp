#include "core/import/formats/collada/motion.h"

#include "core/base/text.h"
#include "core/import/limits.h"

#include <algorithm>

namespace oriel::collada {
namespace {

/// From a member such as ".Y", ".ANGLE", "(2)" or "(3)(0)", whose order programs take as column and row.
std::optional<size_t> numberSelectedBy(std::string_view member, Xml target) {
    const std::map<std::string_view, size_t> named = {
        {"", 0}, {".X", 0}, {".Y", 1}, {".Z", 2}, {".ANGLE", is(target, "skew") ? 0 : 3}};
    if (named.contains(member))
        return named.at(member);
    const auto indices = parseNumbers(replaced(replaced(replaced(std::string(member), ")(", ","), "(", ""), ")", ""));
    if (!indices || indices->empty() || !std::ranges::all_of(*indices, [](double at) { return at >= 0 && at < 1e6; }))
        return std::nullopt;
    return size_t(indices->front()) + (indices->size() > 1 ? 4 * size_t(indices->back()) : 0);
}

/// Follows an id and then sids. Leaves in `address` what selects a member.
Xml follow(const Document& document, std::string_view& address) {
    Xml element;
    for (const std::string_view step : split(address, '/')) {
        const auto named = [&](std::string_view name) {
            const auto hasSid = [&](Xml each) { return attributeOf(each, "sid") == name; };
            if (!element)
                return document.find(name, "node") ? document.find(name, "node") : document.find(name, "");
            return element.find_child(hasSid) ? element.find_child(hasSid) : element.find_node(hasSid);
        };
        // A name may hold a dot of its own.
        const size_t end = named(step) ? step.size() : std::min({step.find('('), step.rfind('.'), step.size()});
        address = step.substr(end);
        if (element.child("morph"))
            return element.child("morph");
        element = named(step.substr(0, end));
        if (!element)
            break;
    }
    for (const Xml owner : {element.parent(), element.parent().parent()}) // Of a source of weights, or its array.
        if (is(owner, "morph"))
            return owner;
    return element;
}

Array<float> timesFrom(float start, std::vector<float> times) {
    for (float& time : times)
        time -= start;
    return times;
}

} // namespace

Motion::Motion(Document& document) : m_document(document) {
    for (const Xml library : document.root().children("library_animations"))
        library.find_node([this](Xml element) {
            if (is(element, "channel"))
                addTrack(element);
            return false;
        });
}

void Motion::addTrack(Xml channel) {
    Curve curve(m_document, m_document.find(attributeOf(channel, "source"), "sampler", channel.parent()));
    std::string_view address = attributeOf(channel, "target");
    const Xml target = follow(m_document, address);
    const auto first = numberSelectedBy(address, target);
    if (first && !curve.empty() && (is(target, "morph") || (isStep(target) && is(target.parent(), "node")))) {
        const Track& track = m_tracks.emplace(channel, Track{target, *first, std::move(curve)}).first->second;
        m_tracksOfNode[target.parent()].push_back(&track);
    } else if (curve.changes()) {
        m_document.leaveOut(lowerCase(attributeOf(channel, "target")).ends_with("visibility")
                                ? "the animation of visibility"
                                : "the animation of things other than transforms and morphs");
    }
}

Motion::Tracks Motion::tracksWithin(Xml animation) const {
    Tracks tracks;
    animation.find_node([&](Xml element) {
        if (const auto track = m_tracks.find(element); track != m_tracks.end())
            tracks.push_back(&track->second);
        return false;
    });
    return tracks;
}

std::vector<Motion::Clip> Motion::statedClips() const {
    std::vector<Clip> clips;
    for (const Xml library : m_document.root().children("library_animation_clips"))
        for (const Xml element : library.children("animation_clip")) {
            const auto time = [&](const char* name) {
                const auto stated = parseNumber(replaced(element.attribute(name).value(), ",", "."));
                return stated && std::abs(*stated) < 1e9 ? float(*stated) : 0;
            };
            Clip clip{element.attribute("name").as_string(element.attribute("id").value()), {}, time("start")};
            if (time("end") > clip.start)
                clip.end = time("end");
            for (const Xml instance : element.children("instance_animation"))
                std::ranges::copy(tracksWithin(m_document.instanced(instance, "animation")),
                                  std::back_inserter(clip.tracks));
            if (!clip.tracks.empty())
                clips.push_back(std::move(clip));
        }
    return clips;
}

/// With no clips, all animations play together, but for one that sets a number again: it starts another take.
std::vector<Motion::Clip> Motion::impliedClips() const {
    using Numbers = std::set<std::pair<Xml, size_t>>;
    const auto takeAll = [](Numbers& taken, const Tracks& tracks) {
        return std::ranges::all_of(tracks,
                                   [&](const Track* each) { return taken.emplace(each->target, each->first).second; });
    };
    std::vector<Clip> clips;
    Numbers taken;
    const auto add = [&](Xml animation, const Tracks& tracks) {
        if (tracks.empty())
            return;
        if (clips.empty() || !takeAll(taken, tracks)) {
            taken.clear();
            takeAll(taken, tracks);
            clips.push_back({animation.attribute("name").value()});
        } else if (clips.back().name != attributeOf(animation, "name")) {
            clips.back().name.clear();
        }
        std::ranges::copy(tracks, std::back_inserter(clips.back().tracks));
    };
    for (const Xml library : m_document.root().children("library_animations"))
        for (const Xml animation : library.children("animation")) {
            const Tracks tracks = tracksWithin(animation);
            if (Numbers own; takeAll(own, tracks) || animation.child("channel"))
                add(animation, tracks);
            else
                for (const Xml inner : animation.children("animation"))
                    add(inner, tracksWithin(inner));
        }
    return clips;
}

std::vector<float> Motion::sampleTimes(const Clip& clip, const Tracks& tracks) {
    std::vector<float> times;
    for (const Track* track : tracks) {
        const bool turns = is(track->target, "rotate") && track->first <= 3;
        track->curve.addSampleTimes(times, turns ? std::optional(3 - track->first) : std::nullopt);
        limits::check(times.size(), 20'000'000, "or more steps in the animation of one node");
    }
    for (float& time : times)
        time = std::clamp(time, clip.start, clip.end);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

glm::dmat4 Motion::placeAt(std::vector<Step>& steps, const Tracks& tracks, float time) {
    for (const Track* track : tracks)
        if (const auto step = std::ranges::find(steps, track->target, &Step::element); step != steps.end())
            track->curve.apply(time, step->numbers, track->first);
    return productOf(steps);
}

glm::dvec3 Motion::anchorOf(Xml node) const {
    const auto tracks = m_tracksOfNode.find(node);
    if (tracks == m_tracksOfNode.end())
        return glm::dvec3(0);
    std::vector<Step> steps = stepsOf(node);
    const glm::dvec3 start = placeAt(steps, tracks->second, 0)[3];
    return glm::length(start) > 100'000 ? originNear(start) : glm::dvec3(0);
}

std::vector<Channel> Motion::poseChannels(Xml node, const Clip& clip, const Tracks& tracks) const {
    const std::vector<float> times = sampleTimes(clip, tracks);
    const glm::dvec3 anchor = anchorOf(node);
    std::vector<Step> steps = stepsOf(node);
    std::vector<float> moves;
    std::vector<float> turns;
    std::vector<float> scales;
    for (const float time : times) {
        const Pose pose = poseOf(placeAt(steps, tracks, time));
        const glm::vec3 move = pose.translation - anchor;
        const glm::quat turn = pose.rotation;
        const glm::vec3 scale = pose.scale;
        moves.insert(moves.end(), {move.x, move.y, move.z});
        turns.insert(turns.end(), {turn.x, turn.y, turn.z, turn.w});
        scales.insert(scales.end(), {scale.x, scale.y, scale.z});
    }
    const Array<float> shared = timesFrom(clip.start, times);
    return {{0, Animated::Translation, Interpolation::Linear, shared, std::move(moves)},
            {0, Animated::Rotation, Interpolation::Linear, shared, std::move(turns)},
            {0, Animated::Scale, Interpolation::Linear, shared, std::move(scales)}};
}

Channel Motion::weightChannel(const Shape& shape, const Clip& clip, const Tracks& tracks) {
    const std::vector<float> times = sampleTimes(clip, tracks);
    std::vector<double> weights(shape.morphWeights.begin(), shape.morphWeights.end());
    std::vector<float> values;
    for (const float time : times) {
        for (const auto& [morph, first] : shape.morphs)
            for (const Track* track : tracks)
                if (track->target == morph)
                    track->curve.apply(time, weights, first + track->first);
        values.insert(values.end(), weights.begin(), weights.end());
    }
    return {0, Animated::MorphWeights, Interpolation::Linear, timesFrom(clip.start, times), std::move(values)};
}

std::vector<Animation> Motion::animations(const Placements& placements, Shapes& shapes) const {
    std::multimap<Xml, Xml> nodesOfMorph;
    for (const auto& [node, places] : placements)
        for (const auto& [morph, first] : shapes.of(node).morphs)
            nodesOfMorph.emplace(morph, node);
    const std::vector<Clip> stated = statedClips();
    std::vector<Animation> all;
    for (const Clip& clip : stated.empty() ? impliedClips() : stated) {
        std::map<Xml, Tracks> moving;
        std::map<Xml, Tracks> morphing;
        for (const Track* track : clip.tracks) {
            if (placements.contains(track->target.parent()))
                moving[track->target.parent()].push_back(track);
            for (auto [user, end] = nodesOfMorph.equal_range(track->target); user != end; ++user)
                morphing[user->second].push_back(track);
        }
        Animation animation{clip.name.empty() ? "Animation " + std::to_string(all.size()) : clip.name};
        const auto add = [&](Xml node, Channel channel) {
            animation.duration = std::max(animation.duration, double(channel.times[channel.times.size() - 1]));
            for (const uint32_t place : placements.at(node)) {
                channel.node = place;
                animation.channels.push_back(channel);
            }
        };
        for (const auto& [node, tracks] : moving)
            for (const Channel& channel : poseChannels(node, clip, tracks))
                add(node, channel);
        for (const auto& [node, tracks] : morphing)
            add(node, weightChannel(shapes.of(node), clip, tracks));
        std::ranges::stable_sort(animation.channels, {}, &Channel::node);
        if (!animation.channels.empty())
            all.push_back(std::move(animation));
    }
    return all;
}

} // namespace oriel::collada
