// About the true axis, the radii and heights of all points fall on one curve, the profile. That curve is fitted in
// short pieces, each a parabola, and the axis is moved by Gauss-Newton steps to bring the points nearer to it. What the
// parabolas could take up themselves is first taken out of each step (Golub and Pereyra's variable projection), so it
// converges on small sherds too. A handle or a broken edge is either far from its piece, and gets no weight, or has a
// piece to itself, and then says nothing about the axis.
#include "core/scene/finds/axis_fit.h"

#include "core/scene/finds/least_squares.h"

#include <tbb/parallel_for.h>

#include <functional>
#include <map>

namespace oriel {
namespace {

// In halves of the surface's size.
constexpr double farthestAxis = 10; // From farther, less than about 10° of the wall is there.
constexpr double pieceDepth = 0.35;
constexpr double leastDeviation = 1e-4;

/// A sample as its piece of the profile sees it.
struct ProfilePoint {
    size_t sample;
    bool isOnWall;    ///< Its piece gives the radius for a height; else the height for a radius.
    glm::dvec3 local; ///< With z along the axis.
    double along;     ///< From 0 to 1 within the piece.
    double value;
};

using Parabola = LeastSquares<3>;

Parabola::Row powersOf(double along) {
    return {1, along - 0.5, (along - 0.5) * (along - 0.5)};
}

double valueAlong(const Parabola::Row& parabola, double along) {
    return parabola[0] + (along - 0.5) * (parabola[1] + (along - 0.5) * parabola[2]);
}

class AxisRefiner {
public:
    AxisRefiner(std::span<const SurfaceSample> samples, const AxisLine& start)
        : m_samples(samples), m_line(start), m_weights(samples.size(), 1), m_errors(samples.size()) {}

    /// Errors up to `lenience` count at first, so that a rim can still pull a body that fits already.
    void run(int rounds, double lenience) {
        for (int round = 0; round < rounds; ++round) {
            const std::vector<std::vector<ProfilePoint>> pieces = sortedIntoPieces();
            std::ranges::fill(m_errors, infinity);
            std::vector<double> known;
            for (const auto& piece : pieces) {
                measure(piece);
                for (const ProfilePoint& point : piece)
                    known.push_back(m_errors[point.sample]);
            }
            m_deviation = std::max(robustDeviation(known), leastDeviation);
            const double deviation = std::max(m_deviation, lenience * std::pow(0.75, round));
            for (size_t sample = 0; sample < m_samples.size(); ++sample)
                m_weights[sample] = inlierWeight(m_errors[sample], deviation) + 1e-6;
            LeastSquares<4> step;
            for (const auto& piece : pieces)
                addTo(step, piece);
            const AxisLine before = m_line;
            move(step.solve());
            // Noise would make the slope of a short piece meaningless.
            m_pieceLength = std::clamp(std::round(m_deviation * 500) / 25, 0.04, 0.16);
            if (deviation == m_deviation &&
                glm::distance(before.point, m_line.point) + glm::distance(before.direction, m_line.direction) <
                    0.02 * m_deviation)
                break;
        }
    }

    const AxisLine& line() const { return m_line; }
    /// A patch of a cylinder also fits a huge ring about an axis that lies across it.
    bool isTooFar() const { return !(glm::length(m_line.point) < farthestAxis); }
    double deviation() const { return m_deviation; }

    /// The sum of squared errors, where none counts for more than `cap`.
    double cost(double cap) const {
        double sum = 0;
        for (const double error : m_errors)
            sum += std::min(error * error, cap * cap);
        return sum;
    }

private:
    /// The inside and the outside of a wall face apart, and so never share a piece.
    std::vector<std::vector<ProfilePoint>> sortedIntoPieces() const {
        constexpr size_t fewestInPiece = 8;
        const glm::dmat3 axes = m_line.axes();
        std::map<std::array<int, 3>, std::vector<ProfilePoint>> found;
        for (size_t sample = 0; sample < m_samples.size(); ++sample) {
            const glm::dvec3 local = (m_samples[sample].point - m_line.point) * axes;
            const glm::dvec3 normal = m_samples[sample].normal * axes;
            const double radius = std::hypot(local.x, local.y);
            const glm::dvec2 facing((normal.x * local.x + normal.y * local.y) / radius, normal.z);
            if (!(glm::length(facing) > 0.75 && radius < 1e3)) // It faces along the wall.
                continue;
            const bool isOnWall = std::abs(facing.x) > std::abs(facing.y);
            const double place = (isOnWall ? local.z : radius) / m_pieceLength;
            const double value = isOnWall ? radius : local.z;
            const int side = isOnWall ? int(facing.x > 0) : 2 + int(facing.y > 0);
            found[{side, int(std::floor(place)), int(std::floor(value / pieceDepth))}].push_back(
                {sample, isOnWall, local, glm::fract(place), value});
        }
        std::vector<std::vector<ProfilePoint>> pieces;
        for (auto& [key, piece] : found)
            if (piece.size() >= fewestInPiece)
                pieces.push_back(std::move(piece));
        return pieces;
    }

    Parabola::Row parabolaThrough(std::span<const ProfilePoint> piece, auto valueOf) const {
        Parabola fit;
        for (const ProfilePoint& point : piece)
            fit.add(powersOf(point.along), valueOf(point), m_weights[point.sample]);
        return fit.solve();
    }

    Parabola::Row profileOf(std::span<const ProfilePoint> piece) const {
        return parabolaThrough(piece, [](const ProfilePoint& point) { return point.value; });
    }

    void measure(std::span<const ProfilePoint> piece) {
        const Parabola::Row profile = profileOf(piece);
        for (const ProfilePoint& point : piece)
            m_errors[point.sample] = point.value - valueAlong(profile, point.along);
    }

    void addTo(LeastSquares<4>& step, std::span<const ProfilePoint> piece) const {
        const Parabola::Row profile = profileOf(piece);
        // How an error grows as the axis shifts along x and y, and as it leans towards them.
        const auto growth = [&](const ProfilePoint& point) {
            const glm::dvec2 outward = glm::normalize(glm::dvec2(point.local));
            const glm::dvec4 ofRadius(-outward, -outward * point.local.z);
            const glm::dvec4 ofHeight(0, 0, point.local.x, point.local.y);
            const double slope =
                std::clamp((profile[1] + (2 * point.along - 1) * profile[2]) / m_pieceLength, -2.0, 2.0);
            return point.isOnWall ? ofRadius - slope * ofHeight : ofHeight - slope * ofRadius;
        };
        std::array<Parabola::Row, 4> absorbed{};
        for (int unknown = 0; unknown < 4; ++unknown)
            absorbed[size_t(unknown)] =
                parabolaThrough(piece, [&](const ProfilePoint& point) { return growth(point)[unknown]; });
        for (const ProfilePoint& point : piece) {
            const glm::dvec4 whole = growth(point);
            LeastSquares<4>::Row row;
            for (size_t unknown = 0; unknown < 4; ++unknown)
                row[unknown] = whole[int(unknown)] - valueAlong(absorbed[unknown], point.along);
            step.add(row, valueAlong(profile, point.along) - point.value, m_weights[point.sample]);
        }
    }

    void move(const LeastSquares<4>::Row& step) {
        const glm::dvec2 shift(step[0], step[1]);
        const glm::dvec2 lean(step[2], step[3]);
        // Within what a linear model can foresee.
        const double share =
            1 / std::max({1.0, glm::length(lean) / 0.15, glm::length(shift) / (0.1 + 0.3 * glm::length(m_line.point))});
        const glm::dmat3 axes = m_line.axes();
        m_line.direction = glm::normalize(axes * glm::dvec3(lean * share, 1));
        m_line.point += axes * glm::dvec3(shift * share, 0);
        m_line.point -= m_line.direction * glm::dot(m_line.point, m_line.direction);
    }

    std::span<const SurfaceSample> m_samples;
    AxisLine m_line;
    std::vector<double> m_weights;
    std::vector<double> m_errors;
    double m_deviation = 0;
    double m_pieceLength = 0.04;
};

/// Whether the surface ends, at top and bottom, in a rim or a base that runs nearly all round the line.
bool endsInLevelRing(std::span<const SurfaceSample> samples, const AxisLine& line) {
    constexpr size_t sectors = 18;
    const glm::dmat3 axes = line.axes();
    std::vector<double> levels;
    const bool areLevel = std::ranges::all_of(std::array{1.0, -1.0}, [&](double way) {
        std::vector<double> ends(sectors, -infinity);
        for (const SurfaceSample& sample : samples)
            if (const glm::dvec3 local = (sample.point - line.point) * axes; std::hypot(local.x, local.y) > 0.1) {
                const double turn = std::atan2(local.y, local.x) / glm::two_pi<double>() + 0.5;
                double& end = ends[size_t(turn * sectors) % sectors];
                end = std::max(end, way * local.z);
            }
        const double level = levels.emplace_back(median(ends));
        const auto isLevel = [&](double end) { return std::abs(end - level) < 0.03; };
        return 5 * size_t(std::ranges::count_if(ends, isLevel)) >= 4 * sectors;
    });
    // A shallow sherd that lies flat is level all round too.
    return areLevel && levels[0] + levels[1] > 0.4;
}

} // namespace

AxisLine fitAxis(std::vector<SurfaceSample> samples) {
    glm::dvec3 centre(0);
    for (const SurfaceSample& sample : samples)
        centre += (sample.point - samples[0].point) / double(samples.size());
    centre += samples[0].point;
    double size = 0;
    for (const SurfaceSample& sample : samples)
        size = std::max(size, glm::distance(sample.point, centre));
    std::vector<SurfaceSample> few;
    for (size_t index = 0; index < samples.size(); ++index) {
        samples[index].point = (samples[index].point - centre) / size;
        if (index % 7 == 0)
            few.push_back(samples[index]);
    }

    std::vector<AxisRefiner> rivals;
    for (const AxisLine& guess : guessAxes(samples))
        rivals.emplace_back(few, guess);
    tbb::parallel_for(size_t(0), rivals.size(), [&](size_t index) { rivals[index].run(18, 0.03); });
    if (!std::ranges::all_of(rivals, &AxisRefiner::isTooFar))
        std::erase_if(rivals, std::mem_fn(&AxisRefiner::isTooFar));
    // A bowl that is a little oval may be rounder about an axis that lies across it. Its rim tells which is meant.
    const auto lacksRing = [&](const AxisRefiner& rival) {
        return rival.deviation() > 0.03 || !endsInLevelRing(few, rival.line());
    };
    if (!std::ranges::all_of(rivals, lacksRing))
        std::erase_if(rivals, lacksRing);
    const double cap = 3 * std::ranges::min_element(rivals, {}, &AxisRefiner::deviation)->deviation();
    const auto best = std::ranges::min_element(rivals, {}, [&](const AxisRefiner& rival) { return rival.cost(cap); });
    AxisRefiner finest(samples, best->line());
    finest.run(30, 0.004);
    return {centre + finest.line().point * size, finest.line().direction};
}

} // namespace oriel
