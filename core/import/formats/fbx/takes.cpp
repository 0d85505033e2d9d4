#include "core/import/formats/fbx/takes.h"

#include <cmath>

namespace oriel::fbx {
namespace {

constexpr std::array<std::string_view, 3> partsOfCurveNode = {"d|X", "d|Y", "d|Z"};

class TakeReader {
public:
    explicit TakeReader(Reading& reading) : m_reading(reading), m_ticks(reading.document.ticksPerSecond()) {}

    Take fromStack(const Object& stack) {
        Take take{stack.name, stack.number("LocalStart", 0) / m_ticks, stack.number("LocalStop", 0) / m_ticks};
        std::vector<const Object*> layers = stack.sourcesOf("AnimationLayer");
        const auto isSolo = [](const Object* layer) { return layer->number("Solo", 0) != 0; };
        const bool hasSolo = std::ranges::any_of(layers, isSolo);
        for (const Object* layer : layers) {
            const bool isBase = layer == layers.front();
            if (layer->number("Mute", 0) != 0 || (hasSolo && !isBase && !isSolo(layer)))
                continue;
            for (const Object* curveNode : layer->sourcesOf("AnimationCurveNode")) {
                Track track = trackOf(*curveNode);
                track.isAdditive = !isBase && layer->number("BlendMode", 0) == 0;
                track.weight = isBase ? 1 : layer->number("Weight", 100) / 100;
                for (const auto& [object, property] : curveNode->targets)
                    if (!property.empty())
                        add(take, *object, property, track);
            }
        }
        return take;
    }

    Take fromRecord(const Record& record) {
        Take take{m_reading.document.decoded(record.text()), record["LocalTime"].number(0) / m_ticks,
                  record["LocalTime"].number(1) / m_ticks};
        for (const Record& animated : record.children)
            if (const Object* object = m_reading.document.find(animated.text()))
                for (const Record& channel : animated.children)
                    addChannel(take, *object, channel);
        return take;
    }

private:
    static void add(Take& take, const Object& object, std::string_view property, Track track) {
        Motion& motion = take.motions[{&object, property}];
        motion.isScale = property == "Lcl Scaling";
        motion.tracks.push_back(std::move(track));
    }

    void checkEnds(const Record& curve) {
        for (const char* end : {"Pre-Extrapolation", "Post-Extrapolation"})
            for (const Value& type : curve[end]["Type"].values)
                if (const Letter* letter = std::get_if<Letter>(&type); (letter ? letter->code : numberOf(type)) != 'C')
                    m_reading.leftOut.insert("animation that goes on beyond its keys");
    }

    Track trackOf(const Object& curveNode) {
        m_reading.showLife();
        const auto partOf = [](std::string_view name) {
            return size_t(std::ranges::find(partsOfCurveNode, name) - partsOfCurveNode.begin()) % 3; // Or the only one.
        };
        Track track;
        for (const Setting& setting : curveNode.ownSettings())
            if (setting.name.starts_with("d|") && !setting.values.empty())
                track.constants[partOf(setting.name)] = setting.number();
        for (const auto& [curve, part] : curveNode.sources)
            if (curve->type == "AnimationCurve") {
                track.curves[partOf(part)] = readCurve(*curve->record, m_ticks);
                checkEnds(*curve->record);
            }
        return track;
    }

    /// A channel has keys of its own, or a channel for each part.
    Track trackOf(const Record& channel) {
        m_reading.showLife();
        Track track;
        const auto read = [&](size_t part, const Record& record) {
            track.curves[part] = readTakeCurve(record, m_ticks);
            checkEnds(record);
            if (record["Default"].exists())
                track.constants[part] = record["Default"].number();
        };
        read(0, channel);
        for (const Record& child : channel.children)
            if (const size_t part = std::string_view("XYZ").find(child.text());
                child.name == "Channel" && child.text().size() == 1 && part < 3)
                read(part, child);
        return track;
    }

    void addChannel(Take& take, const Object& object, const Record& channel) {
        static const std::map<std::string_view, std::string_view> transforms = {
            {"T", "Lcl Translation"}, {"R", "Lcl Rotation"}, {"S", "Lcl Scaling"}};
        if (channel.name != "Channel")
            return;
        if (channel.text() != "Transform")
            return add(take, object, channel.text(), trackOf(channel));
        for (const Record& child : channel.children)
            if (const auto property = transforms.find(child.text()); property != transforms.end())
                add(take, object, property->second, trackOf(child));
    }

    Reading& m_reading;
    double m_ticks;
};

/// A take ends with its last key at the latest. One that states no span starts with its first. False if it has none.
bool fitToKeys(Take& take) {
    double first = HUGE_VAL;
    double last = -HUGE_VAL;
    for (const auto& entry : take.motions)
        for (const Track& track : entry.second.tracks)
            for (const Curve& curve : track.curves)
                if (!curve.keys.empty()) {
                    first = std::min(first, curve.keys.front().time);
                    last = std::max(last, curve.keys.back().time);
                }
    const bool statesSpan = take.stop > take.start && std::isfinite(take.start);
    take.stop = statesSpan ? std::clamp(last, take.start, take.stop) : last;
    take.start = statesSpan ? take.start : first;
    return first <= last;
}

} // namespace

glm::dvec3 Motion::valueAt(double time, glm::dvec3 resting) const {
    for (const Track& track : tracks)
        for (size_t part = 0; part < 3; ++part) {
            const Curve& curve = track.curves[part];
            if (curve.keys.empty() && !track.constants[part])
                continue;
            const double value = curve.keys.empty() ? *track.constants[part] : curve.valueAt(time);
            double& result = resting[int(part)];
            if (!track.isAdditive)
                result = glm::mix(result, value, track.weight);
            else if (isScale)
                result *= std::copysign(std::pow(std::abs(value), track.weight), value);
            else
                result += track.weight * value;
        }
    return resting;
}

bool Motion::varies() const {
    return std::ranges::any_of(tracks,
                               [](const Track& each) { return std::ranges::any_of(each.curves, &Curve::varies); });
}

void Motion::addSampleTimes(std::vector<double>& times, bool isAngle) const {
    for (const Track& track : tracks)
        for (const Curve& curve : track.curves)
            curve.addSampleTimes(times, isAngle);
}

const Motion* Take::find(const Object& object, std::string_view property) const {
    const auto found = motions.find({&object, property});
    return found == motions.end() ? nullptr : &found->second;
}

std::vector<Take> readTakes(Reading& reading) {
    TakeReader reader(reading);
    std::vector<Take> takes;
    const auto keep = [&](Take take) {
        if (fitToKeys(take))
            takes.push_back(std::move(take));
    };
    for (const Object& object : reading.document.objects())
        if (object.type == "AnimationStack")
            keep(reader.fromStack(object));
    for (const Record& record : reading.document.file().root["Takes"].children)
        if (reading.document.isVersion6() && record.name == "Take")
            keep(reader.fromRecord(record));
    return takes;
}

} // namespace oriel::fbx
