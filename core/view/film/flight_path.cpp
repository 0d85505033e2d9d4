#include "core/view/film/flight_path.h"

#include "core/base/error.h"
#include "core/scene/query/queries.h"
#include "core/view/film/shot_mixing.h"
#include "core/view/framing/framing.h"

// The way is a Catmull-Rom curve through the keys, travelled by its length and not by its parameter. On each leg the
// camera changes its speed at an even rate for a moment at both ends, and keeps it in between. Two legs meet at one
// speed and one rate of turn, so nothing jerks at a key.

namespace oriel {
namespace {

constexpr size_t stepsPerLeg = 256;
constexpr double rampSeconds = 1;
constexpr double usualLegSeconds = 4;
constexpr double fastestTurn = 45; // Degrees a second, on a leg with no time of its own.

double rampOf(double legSeconds) {
    return std::min(rampSeconds, legSeconds / 2);
}

/// It is at most twice the smaller one and 0 at a turning point, so a curve with these slopes never overshoots.
double harmonicMean(double one, double other) {
    return one * other > 0 ? 2 * one * other / (one + other) : 0;
}

template <class T>
T hermite(T from, T fromSlope, T to, T toSlope, double t) {
    return from + (to - from) * (t * t * (3 - 2 * t)) + (fromSlope * (1 - t) - toSlope * t) * (t * (1 - t));
}

/// The share of the way after a share `t` of the time. `ramp` is a share of the time too.
double travelled(double t, double ramp, glm::dvec2 endPaces) {
    const double cruise = (1 - ramp * (endPaces.x + endPaces.y) / 2) / (1 - ramp);
    const auto fromEnd = [&](double pace, double time) {
        const double ramping = std::min(time, ramp);
        return cruise * time + (pace - cruise) * ramping * (1 - ramping / (2 * ramp));
    };
    return std::clamp(t < 0.5 ? fromEnd(endPaces.x, t) : 1 - fromEnd(endPaces.y, 1 - t), 0.0, 1.0);
}

} // namespace

FlightPath::FlightPath(const Flight& flight, std::vector<Shot> stops, const Stage& stage, double aspect)
    : m_legs(stops.size() - 1), m_upAxis(stage.upAxis()), m_bounds(stage.bounds()), m_clipSeconds(stage.duration()) {
    const View kind = pinned(stops[0].view, stage, aspect);
    for (size_t index = 0; index < stops.size(); ++index) {
        const FlightKey& key = flight.keys.at(index);
        const View own = pinned(stops[index].view, stage, aspect);
        Shot shot = std::move(stops[index]);
        shot.view = kind;
        shot.view.isCut = own.isCut;
        if (own.projection->name() == kind.projection->name())
            shot.view.projection = own.projection;
        m_keysTimeClip = m_keysTimeClip || (index > 0 && shot.staging.time != m_stops[0].shot.staging.time);

        const Placement placement = placementOf(own);
        const Angles angles = placement.angles(m_upAxis);
        Gaze gaze(angles.pitch, angles.yaw, angles.roll, placement.distance());
        for (int axis = 0; axis < 3 && index > 0; ++axis)
            gaze[axis] = m_stops.back().gaze[axis] + std::remainder(gaze[axis] - m_stops.back().gaze[axis], 360);
        const bool isEnd = index == 0 || index == m_legs.size();
        const bool rests = key.easing ? key.easing == Easing::Ease : isEnd || key.hold > 0;
        m_stops.push_back({.name = key.view,
                           .shot = std::move(shot),
                           .placement = placement,
                           .hold = key.hold,
                           .rests = rests,
                           .gaze = gaze});
    }
    shapeCurve();
    timeLegs(flight);
    joinLegs();
}

glm::dvec3 FlightPath::curveAt(size_t leg, double parameter) const {
    return hermite(placeOf(leg), m_stops[leg].tangent, placeOf(leg + 1), m_stops[leg + 1].tangent, parameter);
}

void FlightPath::shapeCurve() {
    for (size_t key = 1; key < m_legs.size(); ++key) {
        const glm::dvec3 arriving = placeOf(key) - placeOf(key - 1);
        const glm::dvec3 leaving = placeOf(key + 1) - placeOf(key);
        // Held to the shorter leg, which the camera would otherwise overshoot. Where it rests, the way has a corner.
        const double limit = m_stops[key].rests ? 0 : 1.5 * std::min(glm::length(arriving), glm::length(leaving));
        const glm::dvec3 slope = (arriving + leaving) / 2.0;
        m_stops[key].tangent = glm::length(slope) > limit ? glm::normalize(slope) * limit : slope;
    }
    for (size_t leg = 0; leg < m_legs.size(); ++leg) {
        std::vector<double>& lengths = m_legs[leg].lengths;
        lengths = {0};
        for (size_t step = 0; step < stepsPerLeg; ++step)
            lengths.push_back(lengths.back() + glm::distance(curveAt(leg, double(step) / stepsPerLeg),
                                                             curveAt(leg, double(step + 1) / stepsPerLeg)));
    }
}

void FlightPath::timeLegs(const Flight& flight) {
    double freeLength = 0;
    double freeSeconds = 0;
    glm::dvec2 timed(0); // Length and seconds.
    for (size_t leg = 0; leg < m_legs.size(); ++leg)
        if (const auto seconds = flight.keys[leg].seconds; seconds > 0) {
            timed += glm::dvec2(m_legs[leg].length(), seconds.value_or(0));
        } else if (!seconds && m_legs[leg].length() > 0) {
            freeLength += m_legs[leg].length();
            freeSeconds += usualLegSeconds - restingEndsOf(leg) * rampSeconds / 2;
        }
    m_speed = flight.speed.value_or(freeSeconds > 0 ? freeLength / freeSeconds : timed.x / std::max(timed.y, 1e-9));

    for (size_t leg = 0; leg < m_legs.size(); ++leg) {
        const double length = m_legs[leg].length();
        const double turn = glm::length(glm::dvec3(m_stops[leg + 1].gaze - m_stops[leg].gaze));
        const double cruising = std::max(length > 0 && m_speed > 0 ? length / m_speed : 1, turn / fastestTurn);
        // Starting and stopping each lose half of their ramp.
        const double ends = restingEndsOf(leg);
        m_legs[leg].seconds =
            flight.keys[leg].seconds.value_or(std::min(cruising + ends * rampSeconds / 2, cruising / (1 - ends / 4)));
        m_stops[leg + 1].arrival = departure(leg) + m_legs[leg].seconds;
    }
}

void FlightPath::joinLegs() {
    const auto cruiseOf = [&](size_t leg) {
        return m_legs[leg].length() / (m_legs[leg].seconds - restingEndsOf(leg) * rampOf(m_legs[leg].seconds) / 2);
    };
    const auto turnOf = [&](size_t leg) { return m_stops[leg + 1].gaze - m_stops[leg].gaze; };
    for (size_t index = 0; index < m_legs.size(); ++index)
        for (const size_t end : {0U, 1U}) {
            Leg& leg = m_legs[index];
            leg.gazeSlopes[end] = turnOf(index);
            const Stop& stop = m_stops[index + end];
            if (stop.rests || leg.seconds == 0)
                continue;
            // With nothing to join, as at a cut, the leg keeps its own speed.
            size_t other = index + 2 * end - 1;
            if (other >= m_legs.size() || m_legs[other].seconds == 0 || stop.hold > 0)
                other = index;
            double& pace = leg.endPaces[int(end)];
            if (leg.length() > 0)
                pace = harmonicMean(cruiseOf(index), cruiseOf(other)) * leg.seconds / leg.length();
            else
                pace = m_legs[other].length() > 0 ? 0 : 1;
            for (int part = 0; part < 4 && pace > 0 && other != index; ++part) {
                const double turn = turnOf(index)[part];
                const double slope =
                    harmonicMean(turn / leg.seconds, turnOf(other)[part] / m_legs[other].seconds) * leg.seconds / pace;
                leg.gazeSlopes[end][part] = std::clamp(slope, -3 * std::abs(turn), 3 * std::abs(turn));
            }
        }
}

glm::dvec3 FlightPath::pointOn(size_t leg, double share) const {
    const std::vector<double>& lengths = m_legs.at(leg).lengths;
    const double wanted = share * lengths.back();
    const auto after = std::upper_bound(lengths.begin() + 1, lengths.end() - 1, wanted);
    const double within = *after > after[-1] ? (wanted - after[-1]) / (*after - after[-1]) : 0;
    const auto step = double(after - lengths.begin() - 1);
    // Along the chord, since the parameter is far from even where the curve starts at rest.
    const glm::dvec3 start = curveAt(leg, step / stepsPerLeg);
    return start + (curveAt(leg, (step + 1) / stepsPerLeg) - start) * within;
}

std::pair<size_t, double> FlightPath::progressAt(double seconds) const {
    const auto next = std::ranges::upper_bound(m_stops.begin() + 1, m_stops.end(), seconds + 1e-9, {}, &Stop::arrival);
    const auto key = size_t(next - m_stops.begin() - 1);
    if (key == m_legs.size() || seconds <= departure(key))
        return {key, 0};
    const Leg& leg = m_legs[key];
    return {key, travelled((seconds - departure(key)) / leg.seconds, rampOf(leg.seconds) / leg.seconds, leg.endPaces)};
}

std::optional<double> FlightPath::clipTimeAt(double seconds, size_t key, double share) const {
    const std::optional<double> own = m_stops[key].shot.staging.time;
    if (m_keysTimeClip)
        return share == 0 ? own : glm::mix(own.value_or(0), m_stops[key + 1].shot.staging.time.value_or(0), share);
    return m_clipSeconds > 0 ? std::fmod(own.value_or(0) + std::max(seconds, 0.0), m_clipSeconds) : own;
}

Shot FlightPath::at(double seconds) const {
    const auto [key, share] = progressAt(seconds);
    const Stop& from = m_stops[key];
    Shot shot = from.shot;
    shot.view.aim = Aim::at(from.placement);
    shot.staging.time = clipTimeAt(seconds, key, share);
    if (share > 0) {
        const Stop& to = m_stops[key + 1];
        const Gaze gaze = hermite(from.gaze, m_legs[key].gazeSlopes[0], to.gaze, m_legs[key].gazeSlopes[1], share);
        shot.view.aim = Aim::at(Placement::fromAngles(pointOn(key, share), {gaze.x, gaze.y, gaze.z}, m_upAxis, gaze.w));
        mixTowards(shot, to.shot, share, m_bounds);
    }
    return shot;
}

std::vector<FlightPath::Crossing> FlightPath::crossings(const Scenes& scenes) const {
    constexpr int steps = 48;
    std::vector<Crossing> found;
    std::optional<Stage> stage;
    for (size_t leg = 0; leg < m_legs.size() && !m_stops[0].shot.view.projection->traits().isParallel; ++leg) {
        const auto timeOf = [&](double step) { return departure(leg) + m_legs[leg].seconds * step / steps; };
        const auto pointAt = [&](int step) {
            return step == steps ? placeOf(leg + 1) : pointOn(leg, progressAt(timeOf(step)).second);
        };
        for (int step = 0; step < steps && m_legs[leg].seconds > 0; ++step) {
            const glm::dvec3 way = pointAt(step + 1) - pointAt(step);
            if (way == glm::dvec3(0))
                continue;
            // Posing the models for each step would take long, so they stand as at the first key.
            Staging staging = at(timeOf(step)).shownStaging();
            staging.time = m_stops[0].shot.staging.time;
            if (!stage || stage->staging() != staging)
                stage.emplace(scenes, staging);
            // One-sided walls are drawn from one direction only, and count from both.
            auto hit = castRay(
                *stage, {.origin = pointAt(step), .direction = glm::normalize(way), .farthest = glm::length(way)});
            if (!hit)
                hit = castRay(
                    *stage,
                    {.origin = pointAt(step + 1), .direction = -glm::normalize(way), .farthest = glm::length(way)});
            if (hit) {
                found.push_back(
                    {leg, timeOf(step + glm::distance(hit->point, pointAt(step)) / glm::length(way)), hit->point});
                break;
            }
        }
    }
    return found;
}

std::string FlightPath::describe(const Crossing& crossing) const {
    return "the flight passes through a surface at " + formatNumber(std::round(10 * crossing.seconds) / 10) +
           " s, between " + inQuotes(m_stops[crossing.leg].name) + " and " + inQuotes(m_stops[crossing.leg + 1].name);
}

} // namespace oriel
