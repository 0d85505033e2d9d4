#include "core/import/formats/fbx/curve.h"

#include "core/base/error.h"

#include <glm/glm.hpp>

#include <bit>
#include <cmath>
#include <optional>
#include <span>

namespace oriel::fbx {
namespace {

using Course = Curve::Course;

/// The bits of `KeyAttrFlags`.
enum KeyFlag : uint32_t {
    constantKey = 0x2,
    cubicKey = 0x8,
    takesNextValue = 0x100, // For constant keys.
    tcbSlopes = 0x200,
    givenSlopes = 0x400,
    flatBesideEqual = 0x1000,
    neverOvershoots = 0x4000,
    weightedOut = 0x1000000,
    weightedNextIn = 0x2000000,
};

/// A key as files have it: with the start of the next one's tangent, and perhaps with its slopes left open.
struct StoredKey {
    Curve::Key key;
    Curve::Tangent nextIn = {};
    uint32_t flags = givenSlopes;
    glm::dvec3 tcb{0}; ///< Tension, continuity and bias.
};

double bezier(double a, double b, double c, double d, double t) {
    const double s = 1 - t;
    return s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d;
}

double slopeBetween(const Curve::Key& from, const Curve::Key& to) {
    return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

/// Kochanek and Bartels's slopes, which are Catmull and Rom's where all three numbers are 0.
void solveSlopes(Curve::Key& key, const Curve::Key* before, const Curve::Key* after, const StoredKey& stored) {
    if (!before || !after) {
        const double slope = before ? slopeBetween(*before, key) : (after ? slopeBetween(key, *after) : 0);
        key.in.slope = key.out.slope = stored.flags & neverOvershoots ? 0 : slope * (1 - stored.tcb.x);
        return;
    }
    const double left = slopeBetween(*before, key);
    const double right = slopeBetween(key, *after);
    const double leftShare = after->time > before->time ? (key.time - before->time) / (after->time - before->time) : 0;
    const auto slope = [&](double continuity) {
        return (1 - stored.tcb.x) * (leftShare * left * (1 + stored.tcb.z) * (1 + continuity) +
                                     (1 - leftShare) * right * (1 - stored.tcb.z) * (1 - continuity));
    };
    key.in.slope = slope(-stored.tcb.y);
    key.out.slope = slope(stored.tcb.y);
    if ((stored.flags & flatBesideEqual && left * right == 0) ||
        (stored.flags & neverOvershoots && left * right <= 0)) {
        key.in.slope = key.out.slope = 0;
    } else if (stored.flags & neverOvershoots) {
        // No handle may pass the neighbour's value.
        const double steepest = std::min(std::abs(left) / key.in.weight, std::abs(right) / key.out.weight);
        key.in.slope = key.out.slope = std::clamp(key.out.slope, -steepest, steepest);
    }
}

Curve curveThrough(std::span<const StoredKey> stored) {
    Curve curve;
    std::vector<const StoredKey*> kept;
    for (const StoredKey& each : stored) {
        if (!std::isfinite(each.key.time + each.key.value) || (!kept.empty() && each.key.time < kept.back()->key.time))
            continue;
        curve.keys.push_back(each.key);
        curve.keys.back().in = kept.empty() ? Curve::Tangent() : kept.back()->nextIn;
        kept.push_back(&each);
    }
    for (size_t index = 0; index < kept.size(); ++index)
        if (Curve::Key* key = &curve.keys[index]; key->course == Course::Cubic && !(kept[index]->flags & givenSlopes))
            solveSlopes(*key, index > 0 ? key - 1 : nullptr, index + 1 < kept.size() ? key + 1 : nullptr, *kept[index]);
    return curve;
}

/// Text files write the floats of `KeyAttrDataFloat` as the whole numbers that have the same bits.
float keyDatum(double number, bool isText) {
    constexpr double leastNormalBits = 1 << 23;
    const bool isBits =
        isText && number == std::floor(number) && std::abs(number) >= leastNormalBits && std::abs(number) <= UINT32_MAX;
    if (isBits)
        return std::bit_cast<float>(uint32_t(int64_t(number)));
    return std::abs(number) < 1e30 ? float(number) : 0;
}

double usableWeight(double weight) {
    return weight > 1e-4 ? std::min(weight, 1.0) : 1e-4;
}

StoredKey keyWithAttributes(uint32_t flags, glm::vec3 data) {
    StoredKey stored{.key = {}, .flags = flags};
    if (flags & constantKey)
        stored.key.course = flags & takesNextValue ? Course::HeldAtNext : Course::Held;
    else if (flags & cubicKey)
        stored.key.course = Course::Cubic;
    if (flags & tcbSlopes) {
        stored.tcb = data;
        return stored;
    }
    stored.key.out.slope = data.x;
    stored.nextIn.slope = data.y;
    constexpr double wholeWeight = 9999;
    const auto weights = std::bit_cast<uint32_t>(data.z);
    if (flags & weightedOut)
        stored.key.out.weight = usableWeight((weights & 0xffff) / wholeWeight);
    if (flags & weightedNextIn)
        stored.nextIn.weight = usableWeight((weights >> 16) / wholeWeight);
    return stored;
}

char letterAt(std::span<const Value> values, size_t index) {
    const Letter* letter = index < values.size() ? std::get_if<Letter>(&values[index]) : nullptr;
    return letter ? letter->code : '\0';
}

/// `values` runs from a key's time up to that of the next, such as: time, value, U, s, slope, next slope, n.
StoredKey takeKey(std::span<const Value> values, double ticksPerSecond) {
    const auto number = [&](size_t index) { return index < values.size() ? numberOf(values[index]) : 0; };
    StoredKey stored{{number(0) / ticksPerSecond, number(1)}};
    const char manner = letterAt(values, 3);
    if (letterAt(values, 2) == 'C')
        stored.key.course = manner == 'n' ? Course::HeldAtNext : Course::Held;
    if (letterAt(values, 2) != 'U')
        return stored;
    stored.key.course = Course::Cubic;
    if (manner != 's' && manner != 'b') {
        stored.flags = manner == 't' ? tcbSlopes : neverOvershoots;
        stored.tcb = manner == 't' ? glm::dvec3(number(4), number(5), number(6)) : glm::dvec3(0);
        return stored;
    }
    stored.key.out.slope = number(4);
    stored.nextIn.slope = number(5);
    const char weighted = letterAt(values, 6); // All, right or left.
    if (weighted == 'a' || weighted == 'r')
        stored.key.out.weight = usableWeight(number(7));
    if (weighted == 'a' || weighted == 'l')
        stored.nextIn.weight = usableWeight(number(weighted == 'a' ? 8 : 7));
    return stored;
}

} // namespace

double Curve::valueAt(double time) const {
    const auto after = std::ranges::upper_bound(keys, time, {}, &Key::time);
    if (after == keys.begin() || after == keys.end())
        return after == keys.begin() ? keys.front().value : keys.back().value;
    const Key& from = *(after - 1);
    const Key& to = *after;
    const double span = to.time - from.time;
    const double share = (time - from.time) / span;
    if (from.course == Course::Held || share == 0)
        return from.value;
    if (from.course != Course::Cubic)
        return from.course == Course::HeldAtNext ? to.value : glm::mix(from.value, to.value, share);
    double along = share;
    if (from.out.weight != Tangent().weight || to.in.weight != Tangent().weight) {
        // Time is a Bézier curve too. It never falls while the weights are at most 1, so bisection finds the place.
        along = 0;
        for (int halvings = 1; halvings <= 24; ++halvings)
            if (const double next = along + std::ldexp(1.0, -halvings);
                bezier(0, from.out.weight, 1 - to.in.weight, 1, next) <= share)
                along = next;
    }
    return bezier(from.value, from.value + from.out.slope * from.out.weight * span,
                  to.value - to.in.slope * to.in.weight * span, to.value, along);
}

bool Curve::varies() const {
    return std::ranges::any_of(keys, [&](const Key& key) { return std::abs(key.value - keys[0].value) > 1e-4; });
}

void Curve::addSampleTimes(std::vector<double>& times, bool isAngle) const {
    constexpr double instant = 1e-4; // Seconds that a jump takes.
    constexpr double cubicSamplesASecond = 30;
    constexpr double degreesASample = 4;
    for (size_t index = 0; index < keys.size(); ++index) {
        const Key& from = keys[index];
        const Key& to = keys[std::min(index + 1, keys.size() - 1)];
        const double span = to.time - from.time;
        times.push_back(from.time);
        if (span <= instant || (from.value == to.value && from.out.slope == 0 && to.in.slope == 0))
            continue;
        if (from.course == Course::Held || from.course == Course::HeldAtNext) {
            times.push_back(from.course == Course::Held ? to.time - instant : from.time + instant);
            continue;
        }
        const double forBend = from.course == Course::Cubic ? std::min(span * cubicSamplesASecond, 64.0) : 0;
        const double forTurn = isAngle ? std::min(std::abs(to.value - from.value) / degreesASample, 4096.0) : 0;
        const int pieces = int(std::lround(std::max(forBend, forTurn)));
        for (int piece = 1; piece < pieces; ++piece)
            times.push_back(from.time + span * piece / pieces);
    }
}

Curve readCurve(const Record& record, double ticksPerSecond) {
    const std::vector<double> times = record["KeyTime"].numbers();
    const std::vector<double> values = record["KeyValueFloat"].numbers();
    if (times.size() != values.size())
        throw Error("it is damaged: an animation's values do not match its keys");
    const std::vector<int32_t> flags = record["KeyAttrFlags"].integers();
    const std::vector<int32_t> uses = record["KeyAttrRefCount"].integers();
    const Record& dataRecord = record["KeyAttrDataFloat"];
    std::vector<double> data = dataRecord.numbers();
    data.resize(4 * flags.size());
    const PackedArray* array =
        data.empty() || dataRecord.values.empty() ? nullptr : std::get_if<PackedArray>(dataRecord.values.data());
    const auto datum = [&](size_t index) { return keyDatum(data[index], array && array->type == PackedArray::asText); };

    std::vector<StoredKey> keys;
    for (size_t run = 0; run < std::min(flags.size(), uses.size()); ++run)
        keys.insert(keys.end(), std::min(size_t(std::max(uses[run], 0)), times.size() - keys.size()),
                    keyWithAttributes(uint32_t(flags[run]), {datum(4 * run), datum(4 * run + 1), datum(4 * run + 2)}));
    keys.resize(times.size());
    for (size_t index = 0; index < keys.size(); ++index) {
        keys[index].key.time = times[index] / ticksPerSecond;
        keys[index].key.value = values[index];
    }
    return curveThrough(keys);
}

/// Keys differ in length, but the third value of each is its only capital letter.
Curve readTakeCurve(const Record& channel, double ticksPerSecond) {
    const std::span values(channel["Key"].values);
    std::vector<size_t> starts;
    for (size_t index = 2; index < values.size(); ++index)
        if (const char letter = letterAt(values, index); letter >= 'A' && letter <= 'Z')
            starts.push_back(index - 2);
    starts.push_back(values.size());
    std::vector<StoredKey> keys;
    for (size_t key = 0; key + 1 < starts.size(); ++key)
        keys.push_back(takeKey(values.subspan(starts[key], starts[key + 1] - starts[key]), ticksPerSecond));
    return curveThrough(keys);
}

} // namespace oriel::fbx
