#pragma once

#include "core/view/film/flight.h"

namespace oriel {

/// A flight resolved in space and time. Times are seconds from its start.
class FlightPath {
public:
    /// There is a stop for each key, and at least one. The first decides the projection and the stereo.
    /// Throws FieldError.
    FlightPath(const Flight& flight, std::vector<Shot> stops, const Stage& stage, double aspect);

    double duration() const { return departure(m_stops.size() - 1); }
    size_t keyCount() const { return m_stops.size(); }
    double arrival(size_t key) const { return m_stops.at(key).arrival; }
    double departure(size_t key) const { return m_stops.at(key).arrival + m_stops.at(key).hold; }
    glm::dvec3 placeOf(size_t key) const { return m_stops.at(key).placement.location; }
    /// A point of the way from a key to the next, by the share of its length.
    glm::dvec3 pointOn(size_t leg, double share) const;
    /// Of the legs that have no time of their own, or else the mean of all; in model units a second.
    double speed() const { return m_speed; }

    Shot at(double seconds) const;

    struct Crossing {
        size_t leg;
        double seconds;
        glm::dvec3 point;
    };
    /// The first place on each leg where the camera passes through a surface that is drawn.
    std::vector<Crossing> crossings(const Scenes& scenes) const;
    std::string describe(const Crossing& crossing) const;

private:
    /// Pitch, yaw and roll, and the distance to the point of interest. Angles, unlike the shortest turn, keep the
    /// horizon level on the way.
    using Gaze = glm::dvec4;

    struct Stop {
        std::string name;
        Shot shot;
        Placement placement;
        double hold = 0;
        bool rests = false;
        double arrival = 0;
        glm::dvec3 tangent{0};
        Gaze gaze{0};
    };
    struct Leg {
        std::vector<double> lengths = {}; ///< From its start, at even steps of the curve's parameter.
        double seconds = 0;
        glm::dvec2 endPaces{0}; ///< At its start and end, over its mean speed.
        std::array<Gaze, 2> gazeSlopes = {};

        double length() const { return lengths.back(); }
    };

    glm::dvec3 curveAt(size_t leg, double parameter) const;
    void shapeCurve();
    void timeLegs(const Flight& flight);
    void joinLegs();
    double restingEndsOf(size_t leg) const { return double(m_stops[leg].rests) + double(m_stops[leg + 1].rests); }
    /// The key that was last reached, and the share of the way from there to the next.
    std::pair<size_t, double> progressAt(double seconds) const;
    std::optional<double> clipTimeAt(double seconds, size_t key, double share) const;

    std::vector<Stop> m_stops;
    std::vector<Leg> m_legs;
    UpAxis m_upAxis;
    Box m_bounds;
    double m_clipSeconds;
    bool m_keysTimeClip = false;
    double m_speed = 0;
};

} // namespace oriel
