#include "core/import/formats/collada/curve.h"

#include "core/base/error.h"

#include <algorithm>
#include <numeric>

namespace oriel::collada {

Curve::Curve(Document& document, Xml sampler) {
    const Xml output = document.inputOf(sampler, "OUTPUT");
    if (!output.child("float_array") && (output.child("bool_array") || output.child("Name_array"))) {
        document.leaveOut("the animation of switches");
        return;
    }
    m_values = document.numbersOf(output);
    m_inTangents = document.numbersOf(document.inputOf(sampler, "IN_TANGENT"));
    m_outTangents = document.numbersOf(document.inputOf(sampler, "OUT_TANGENT"));
    const Source times = document.numbersOf(document.inputOf(sampler, "INPUT"));
    for (size_t key = 0; key < std::min(times.count, m_values.count); ++key) {
        const auto time = float(times.at(key, 0));
        if (!std::isfinite(time))
            throw Error("an animation has a time that is not a number");
        m_times.push_back(m_times.empty() ? time : std::max(time, m_times.back()));
    }
    const bool hasTangents = std::min(m_inTangents.count, m_outTangents.count) >= m_times.size();
    for (const std::string& name : Document::namesOf(document.inputOf(sampler, "INTERPOLATION")))
        if (hasTangents && (name == "BEZIER" || name == "HERMITE"))
            m_kinds.push_back(name == "BEZIER" ? Kind::Bezier : Kind::Hermite);
        else
            m_kinds.push_back(name == "STEP" ? Kind::Step : Kind::Linear);
    if (m_kinds.size() == 1)
        m_kinds.resize(m_times.size(), Kind(m_kinds[0]));
}

bool Curve::changes() const {
    for (size_t key = 1; key < m_times.size(); ++key)
        if (m_values.row(key) != m_values.row(0))
            return true;
    return false;
}

/// A cubic Bézier curve in the plane of time and value.
double Curve::curvedValue(size_t key, size_t column, double time) const {
    const glm::dvec2 start(m_times[key], value(key, column));
    const glm::dvec2 end(m_times[key + 1], value(key + 1, column));
    const bool isHermite = kindAfter(key) == Kind::Hermite;
    const auto control = [&](const Source& tangents, size_t row, glm::dvec2 from, double sense) {
        // Collada 1.4.0 gave tangents no time.
        const bool hasTime = tangents.columns.size() >= 2 * m_values.columns.size();
        glm::dvec2 point = hasTime ? glm::dvec2(tangents.at(row, 2 * column), tangents.at(row, 2 * column + 1))
                                   : glm::dvec2(0, tangents.at(row, column));
        if (isHermite)
            point = from + sense * point / 3.0;
        return glm::dvec2(hasTime ? std::clamp(point.x, start.x, end.x) : from.x + sense * (end.x - start.x) / 3,
                          point.y);
    };
    const glm::dvec2 leaving = control(m_outTangents, key, start, 1);
    const glm::dvec2 arriving = control(m_inTangents, key + 1, end, -1);
    const auto pointAt = [&](double s) {
        const double r = 1 - s;
        return r * r * (r * start + 3 * s * leaving) + s * s * (3 * r * arriving + s * end);
    };
    // Time never falls while the controls lie between the keys, so halving finds it.
    double low = 0;
    for (int halvings = 1; halvings <= 24; ++halvings)
        if (const double middle = low + 1.0 / (1 << halvings); pointAt(middle).x <= time)
            low = middle;
    return pointAt(low).y;
}

void Curve::apply(float time, std::span<double> numbers, size_t first) const {
    const auto after = size_t(std::ranges::upper_bound(m_times, time) - m_times.begin());
    const size_t key = after > 0 ? after - 1 : 0;
    const bool holds = after == 0 || after == m_times.size() || time == m_times[key] || kindAfter(key) == Kind::Step;
    for (size_t column = 0; column < m_values.columns.size() && first + column < numbers.size(); ++column)
        if (holds)
            numbers[first + column] = value(key, column);
        else if (kindAfter(key) == Kind::Linear)
            numbers[first + column] =
                std::lerp(value(key, column), value(after, column),
                          (double(time) - m_times[key]) / (double(m_times[after]) - m_times[key]));
        else
            numbers[first + column] = curvedValue(key, column, time);
}

void Curve::addSampleTimes(std::vector<float>& times, std::optional<size_t> angle) const {
    constexpr double degreesPerPiece = 3; // A pivot's arc then strays from its chords by 0.03% of its radius.
    constexpr double curvedPiecesPerSecond = 60;
    times.insert(times.end(), m_times.begin(), m_times.end());
    for (size_t key = 0; key + 1 < m_times.size(); ++key) {
        const double span = double(m_times[key + 1]) - m_times[key];
        if (kindAfter(key) == Kind::Step || span == 0) {
            times.push_back(std::max(m_times[0], std::nextafter(m_times[key + 1], -INFINITY)));
            continue;
        }
        double pieces = kindAfter(key) == Kind::Linear ? 1 : std::min(span * curvedPiecesPerSecond, 32.0);
        if (angle) {
            const double turn = std::abs(value(key + 1, *angle) - value(key, *angle));
            pieces = std::max({pieces, std::min(turn / degreesPerPiece, 240.0), std::min(turn / 60, 10'000.0)});
        }
        const int count = int(std::ceil(pieces));
        for (int piece = 1; piece < count; ++piece)
            times.push_back(float(m_times[key] + span * piece / count));
    }
}

} // namespace oriel::collada
