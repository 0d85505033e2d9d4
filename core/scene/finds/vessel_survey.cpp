#include "core/scene/finds/vessel_survey.h"

#include "core/scene/finds/least_squares.h"

#include <numeric>

namespace oriel {
namespace {

constexpr size_t surveyLevels = 200;
/// Shares of the radius.
constexpr double rimWaviness = 0.012;
constexpr double handleProjection = 0.08;

double azimuthOf(size_t meridian) {
    return VesselSurvey::firstAzimuth + 360.0 * double(meridian) / VesselSurvey::meridianCount;
}

} // namespace

VesselSurvey::VesselSurvey(std::vector<Meridian> meridians) : m_meridians(std::move(meridians)) {
    for (const Meridian& meridian : m_meridians)
        m_bounds.add(meridian.bounds);
    measureWall();
    findRim();
}

VesselSurvey VesselSurvey::upsideDown() const {
    std::vector<Meridian> turned(m_meridians.size());
    std::ranges::transform(m_meridians, turned.rbegin(), &Meridian::upsideDown);
    return VesselSurvey(std::move(turned));
}

double VesselSurvey::levelAt(size_t level) const {
    return m_bounds.min.y + m_bounds.size().y * (double(level) + 0.5) / surveyLevels;
}

void VesselSurvey::measureWall() {
    const double step = std::max(levelAt(1) - levelAt(0), 1e-12 * m_bounds.max.x);
    for (const Meridian& meridian : m_meridians)
        m_outerRadii.push_back(meridian.outerRadii(levelAt(0), step, surveyLevels));
    std::vector<std::vector<double>> rings(surveyLevels);
    size_t fullest = 0;
    for (size_t level = 0; level < surveyLevels; ++level) {
        for (const std::vector<double>& radii : m_outerRadii)
            if (radii[level] > 0)
                rings[level].push_back(radii[level]);
        fullest = std::max(fullest, rings[level].size());
    }
    // What few meridians meet is a handle above the rim, or the tip of a break.
    for (const std::vector<double>& ring : rings)
        m_profile.push_back(5 * ring.size() > fullest ? median(ring) : 0);
    m_radius = fullest > 0 ? std::ranges::max(m_profile) : m_bounds.max.x;

    std::vector<double> errors;
    for (size_t level = 1; level + 1 < surveyLevels; ++level)
        if (m_profile[level - 1] > 0 && m_profile[level] > 0 && m_profile[level + 1] > 0)
            for (const double radius : rings[level])
                errors.push_back((radius - m_profile[level]) /
                                 std::hypot(1.0, (m_profile[level + 1] - m_profile[level - 1]) / (2 * step)));
    const double limit = 4 * robustDeviation(errors);
    std::erase_if(errors, [&](double error) { return std::abs(error) > limit; });
    m_error = std::sqrt(std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0) /
                        double(std::max<size_t>(errors.size(), 1)));

    std::vector<double> thicknesses;
    for (size_t meridian = 0; meridian < m_meridians.size(); meridian += 3)
        for (const size_t level : {120, 150, 180})
            if (const std::vector<double> radii = m_meridians[meridian].radiiAt(levelAt(level)); radii.size() > 1)
                thicknesses.push_back(radii[0] - radii[1]);
    m_thickness = std::min(thicknesses.empty() ? 0.04 * m_radius : median(thicknesses), m_bounds.size().y / 4);
}

/// A rim is the highest level at which many meridians end. A break passes through a level, and does not keep to it.
void VesselSurvey::findRim() {
    const double tolerance = std::min(std::max(rimWaviness * m_radius, 3 * m_error), m_bounds.size().y / 10);
    std::vector<double> tops;
    for (const Meridian& meridian : m_meridians)
        if (!meridian.empty())
            tops.push_back(meridian.bounds.max.y);
    std::ranges::sort(tops, std::greater());
    const auto near = [&](double height, double within) {
        std::vector<double> found;
        std::ranges::copy_if(tops, std::back_inserter(found),
                             [&](double top) { return std::abs(top - height) <= within; });
        return found;
    };
    constexpr size_t wideRim = meridianCount / 8; // Wider than two handles.
    size_t most = 0;
    for (const double top : tops)
        most = std::max(most, near(top, tolerance).size());
    m_rimHeight = *std::ranges::find_if(
        tops, [&](double top) { return near(top, tolerance).size() >= std::min(wideRim, (most + 1) / 2); });
    for (int round = 0; round < 3; ++round)
        m_rimHeight = median(near(m_rimHeight, tolerance));

    std::vector<double> waves = near(m_rimHeight, tolerance);
    for (double& wave : waves)
        wave -= m_rimHeight;
    const double waviness = robustDeviation(waves);
    const size_t level = near(m_rimHeight, std::max(2.5 * m_error, 0.2 * tolerance)).size();
    if (level < std::min(wideRim, std::max<size_t>(tops.size() / 4, 4)))
        return;
    // The rim of a pot that was made by hand rises and falls by more than that of a small sherd can.
    const double allowed = std::max(4 * waviness, waves.size() > meridianCount / 2 ? 2 * tolerance : tolerance / 2);
    for (size_t index = 0; index < m_meridians.size(); ++index)
        if (!m_meridians[index].empty() && m_meridians[index].bounds.max.y >= m_rimHeight - allowed)
            m_rimMeridians.push_back(index);
}

glm::dvec2 VesselSurvey::lipAt(double depth) const {
    std::vector<double> outer;
    std::vector<double> thicknesses;
    for (const size_t index : m_rimMeridians)
        if (const auto radii = m_meridians[index].radiiAt(m_meridians[index].bounds.max.y - depth); !radii.empty()) {
            outer.push_back(radii.front());
            thicknesses.push_back(radii.front() - radii.back());
        }
    return {median(outer), median(thicknesses)};
}

/// At the lip's outermost point. Where the wall goes on widening below it, where the lip runs into the wall.
double VesselSurvey::rimRadius() const {
    constexpr size_t steps = 32;
    std::vector<glm::dvec2> lip; // Radius and depth.
    for (size_t step = 0; step <= steps; ++step) {
        const double depth = 1.5 * m_thickness * std::pow((double(step) + 0.3) / steps, 2);
        lip.emplace_back(lipAt(depth).x, depth);
    }
    const auto touchedBy = [&](double slope) {
        return std::ranges::max_element(lip, {}, [&](glm::dvec2 point) { return point.x - (slope + 0.05) * point.y; });
    };
    if (const auto outermost = touchedBy(0); outermost < lip.end() - 4)
        return outermost->x;
    const glm::dvec2 wall = lip.back() - lip[steps - 6];
    return touchedBy(1.4 * wall.x / wall.y)->x;
}

std::optional<bool> VesselSurvey::isLikelierThan(const VesselSurvey& other) const {
    std::vector<double> floors;
    for (const Meridian& meridian : m_meridians)
        if (const auto lines = linesFromAxis(meridian); !lines.empty())
            floors.push_back((lines.front()[0].y + lines.back()[0].y) / 2);
    if (const double rise = (median(floors) - m_bounds.min.y) / m_bounds.size().y;
        !floors.empty() && std::abs(rise - 0.5) > 0.05)
        return rise < 0.5;
    const size_t ours = m_rimMeridians.size();
    const size_t theirs = other.m_rimMeridians.size();
    if (2 * std::max(ours, theirs) > 3 * std::min(ours, theirs))
        return ours > theirs;
    // A lip is rounded, and a saw cut is not.
    const auto bluntness = [](const VesselSurvey& end) {
        return end.lipAt(0.08 * end.m_thickness).y / end.lipAt(0.6 * end.m_thickness).y;
    };
    if (const double lead = ours > 0 ? bluntness(other) - bluntness(*this) : 0; std::abs(lead) > 0.2)
        return lead > 0;
    return std::nullopt;
}

bool VesselSurvey::widensUpward() const {
    Vessel vessel;
    fitCone(vessel);
    return vessel.coneAngle >= 0;
}

std::vector<ProfileLine> VesselSurvey::linesFromAxis(const Meridian& meridian) const {
    std::vector<ProfileLine> lines;
    const auto isOnAxis = [&](glm::dvec2 point) { return point.x < 0.02 * m_radius; };
    // In a pot that is broken through its middle, the break joins the inside to the outside beside the axis. So a line
    // may touch the axis anywhere, and each stretch between two such places counts.
    for (ProfileLine line : meridian.lines) {
        if (const auto start = std::ranges::find_if(line, isOnAxis);
            line.front() == line.back() && start < line.end() - 1) {
            std::rotate(line.begin(), start, line.end() - 1);
            line.back() = line.front();
        }
        for (int direction = 0; direction < 2; ++direction) {
            for (auto point = line.begin(); point + 1 < line.end(); ++point)
                if (isOnAxis(point[0]) && !isOnAxis(point[1]))
                    lines.emplace_back(point,
                                       std::min(std::find_if(point + 1, line.end(), isOnAxis), line.end() - 1) + 1);
            std::ranges::reverse(line);
        }
    }
    std::ranges::sort(lines, std::greater(), [](const ProfileLine& line) { return line[0].y; });
    return lines;
}

/// The inside is followed from the axis to the rim, as a stack of frusta. The mean over all meridians is exact for an
/// oval pot too.
void VesselSurvey::measureCapacity(Vessel& vessel) const {
    std::vector<double> volumes;
    std::vector<double> floors;
    size_t withInside = 0;
    for (const size_t index : m_rimMeridians) {
        const std::vector<ProfileLine> lines = linesFromAxis(m_meridians[index]);
        if (lines.empty())
            continue;
        const ProfileLine& line = lines.front();
        const auto top = std::ranges::max_element(line, {}, [](glm::dvec2 point) { return point.y; });
        if (top->y < m_rimHeight - std::max(3 * rimWaviness * m_radius, 6 * m_error))
            continue;
        double volume = 0;
        for (auto point = line.begin(); point != top; ++point) {
            const glm::dvec2 from = point[0];
            const glm::dvec2 to = point[1];
            volume += glm::pi<double>() / 3 * (from.x * from.x + from.x * to.x + to.x * to.x) *
                      (std::min(to.y, m_rimHeight) - std::min(from.y, m_rimHeight));
        }
        volumes.push_back(volume);
        floors.push_back((line[0].y - m_bounds.min.y) / (m_rimHeight - m_bounds.min.y));
        withInside += lines.size() > 1 ? 1 : 0;
    }
    if (volumes.empty() || median(floors) > 0.95) {
        vessel.capacityNote = m_rimMeridians.empty() ? "no rim survives"
                              : volumes.empty() ? "the wall does not survive from the rim to the middle of the base"
                                                : "the model is solid, or its mouth is closed";
        return;
    }
    vessel.capacity = std::accumulate(volumes.begin(), volumes.end(), 0.0) / double(volumes.size());
    if (2 * withInside < volumes.size())
        vessel.capacityNote = "only one face of the wall is modelled; if that is the outside, the wall counts too";
    else if (median(floors) > 0.6)
        vessel.capacityNote = "the floor lies high, as if the scan had closed the inside off";
    else if (double(volumes.size()) < 0.9 * meridianCount)
        vessel.capacityNote = "what is missing is taken to be like what survives";
}

void VesselSurvey::fitCone(Vessel& vessel) const {
    LeastSquares<2> fit;
    for (size_t level = 0; level < surveyLevels; ++level)
        fit.add({1, (double(level) + 0.5) / surveyLevels - 0.5}, m_profile[level], m_profile[level] > 0 ? 1 : 0);
    const auto line = fit.solve();
    vessel.coneRadius = line[0] > 0 ? line[0] : m_radius;
    vessel.coneAngle = glm::degrees(std::atan2(line[1], m_bounds.size().y));
}

/// All but the widest gap.
glm::dvec2 VesselSurvey::survivingArc() const {
    size_t widest = 0;
    size_t after = 0;
    size_t gap = 0;
    for (size_t index = 0; index < 2 * meridianCount; ++index) {
        // A base may survive all round under a single sherd of the wall.
        const Meridian& meridian = m_meridians[index % meridianCount];
        gap = meridian.empty() || meridian.bounds.max.x < 0.1 * m_radius ? gap + 1 : 0;
        if (gap > widest) {
            widest = gap;
            after = (index + 1) % meridianCount;
        }
    }
    const double start = azimuthOf(after) - 0.5;
    return {start, start + 360.0 * (1 - double(widest) / meridianCount)};
}

double VesselSurvey::bestSection(glm::dvec2 arc) const {
    std::vector<double> heights(meridianCount);
    std::vector<double> projections(meridianCount); // Of anything that stands out from the wall, as a mean.
    for (size_t index = 0; index < meridianCount; ++index) {
        const Box& bounds = m_meridians[index].bounds;
        const bool hasRim = m_rimMeridians.empty() || std::ranges::binary_search(m_rimMeridians, index);
        const double top = m_rimMeridians.empty() ? bounds.max.y : m_rimHeight;
        heights[index] = bounds.empty() || !hasRim ? 0 : top - bounds.min.y;
        for (size_t level = 0; level < surveyLevels; ++level)
            if (const double out = m_outerRadii[index][level] - m_profile[level];
                m_profile[level] > 0 && out > handleProjection * m_radius)
                projections[index] += out / surveyLevels;
    }
    // A handle is seen from the side, on the right.
    const bool isWhole = arc.y - arc.x >= 270;
    double wanted = isWhole ? -90 : (arc.x + arc.y) / 2;
    const auto handle = size_t(std::ranges::max_element(projections) - projections.begin());
    const double handleSize = 0.005 * m_radius;
    if (isWhole && projections[handle] > handleSize) {
        double moment = 0;
        double weight = 0;
        for (size_t index = 0; index < meridianCount; ++index)
            if (const double turn = std::remainder(azimuthOf(index) - azimuthOf(handle), 360); std::abs(turn) < 30) {
                moment += turn * projections[index];
                weight += projections[index];
            }
        wanted = azimuthOf(handle) + moment / weight + 180;
    }
    const double tallest = std::ranges::max(heights);
    const auto cost = [&](size_t index) {
        return std::tuple(heights[index] < 0.97 * tallest, !isWhole && projections[index] > handleSize,
                          std::abs(std::remainder(azimuthOf(index) - wanted, 360)));
    };
    size_t best = 0;
    for (size_t index = 1; index < meridianCount; ++index)
        best = cost(index) < cost(best) ? index : best;
    return std::remainder(std::get<2>(cost(best)) < 0.6 ? wanted : azimuthOf(best), 360);
}

Vessel VesselSurvey::measures() const {
    Vessel vessel{.height = m_bounds.size().y, .radius = m_radius, .reach = m_bounds.max.x, .error = m_error};
    fitCone(vessel);
    for (size_t level = 0; level < surveyLevels; ++level) {
        double radius = 0;
        for (const std::vector<double>& radii : m_outerRadii)
            radius = std::max(radius, radii[level]);
        for (const size_t edge : {level, level + 1})
            vessel.hull.emplace_back(radius, vessel.height * double(edge) / surveyLevels);
    }
    vessel.arc = survivingArc();
    vessel.bestSection = bestSection(vessel.arc);
    if (!m_rimMeridians.empty())
        vessel.rim = {m_rimHeight - lowest(), 2 * rimRadius(), double(m_rimMeridians.size()) / meridianCount};
    measureCapacity(vessel);
    if (!vessel.rim)
        vessel.doubts.emplace_back("no level rim was found, so the stance is uncertain");
    // The diameter is told by how far the arc bulges from its chord.
    const double sweep = vessel.arc.y - vessel.arc.x;
    const double radius = vessel.rim ? vessel.rim->diameter / 2 : m_radius;
    if (sweep < 30 || (sweep < 180 && m_error > 0.02 * radius * (1 - std::cos(glm::radians(sweep / 2)))))
        vessel.doubts.emplace_back("the arc is short for so rough a surface, so diameter and stance are uncertain");
    if (m_error > 0.02 * m_radius)
        vessel.doubts.emplace_back("it is far from round about this axis");
    return vessel;
}

} // namespace oriel
