#include "core/drawing/lines/pen_strokes.h"

#include "core/drawing/lines/bounds_tree.h"
#include "core/params/field.h"

#include <optional>
#include <tuple>

namespace oriel {
namespace {

/// The part of `line` beside which another stroke runs within `slack`.
std::optional<LineStretch> stretchBeside(const FlatLine& line, const PenStroke& other, double slack) {
    const glm::dvec2 one = line.placeOf(other.from);
    const glm::dvec2 two = line.placeOf(other.to);
    const LineStretch shared{std::max(std::min(one.x, two.x), 0.0), std::min(std::max(one.x, two.x), line.length)};
    const auto isNear = [&](double along) {
        return std::abs(glm::mix(one.y, two.y, (along - one.x) / (two.x - one.x))) <= slack;
    };
    const bool isAlongside =
        shared.length() > std::min(slack, line.length / 2) && isNear(shared.from) && isNear(shared.to);
    return isAlongside ? std::optional(shared) : std::nullopt;
}

/// Ends are numbered 2 × stroke for its start, and one more for its end.
class StrokeJoiner {
public:
    StrokeJoiner(std::span<const PenStroke> strokes, double slack, double widestGap)
        : m_strokes(strokes), m_leaders(2 * strokes.size(), none), m_partners(m_leaders), m_isLoose(m_leaders.size()),
          m_isDone(strokes.size()) {
        std::vector<Box> boxes;
        for (size_t end = 0; end < m_leaders.size(); ++end)
            boxes.push_back(flatBounds(pointAt(end), pointAt(end)));
        const BoundsTree tree(boxes);
        std::vector<size_t> meeting;
        for (size_t end = 0; end < m_leaders.size(); ++end) {
            if (m_leaders[end] != none)
                continue;
            meeting.clear();
            const Box near = flatBounds(pointAt(end) - slack, pointAt(end) + slack);
            tree.search([&](const Box& box) { return boxesMeet(box, near); },
                        [&](uint32_t other) {
                            if (m_leaders[other] == none && strokes[other / 2].kind == strokes[end / 2].kind) {
                                m_leaders[other] = end;
                                meeting.push_back(other);
                            }
                            return false;
                        });
            pairUp(meeting);
        }
        for (size_t end = 0; end < m_leaders.size(); ++end)
            if (m_isLoose[end])
                bridge(end, tree, widestGap);
    }

    std::vector<PenPath> paths() {
        std::vector<PenPath> all;
        for (const bool wantsLoops : {false, true})
            for (size_t end = 0; end < m_partners.size(); ++end)
                if (!m_isDone[end / 2] && (wantsLoops || m_partners[end] == none))
                    all.push_back(walkFrom(end));
        return all;
    }

private:
    static constexpr size_t none = ~size_t(0);

    glm::dvec2 pointAt(size_t end) const { return end % 2 == 0 ? m_strokes[end / 2].from : m_strokes[end / 2].to; }

    void pairUp(std::vector<size_t>& ends) {
        // A stroke with both ends here has no length to speak of.
        for (const size_t end : ends)
            m_isDone[end / 2] = m_leaders[end] == m_leaders[end ^ 1];
        std::erase_if(ends, [&](size_t end) { return bool(m_isDone[end / 2]); });
        if (ends.size() == 1)
            m_isLoose[ends[0]] = true;
        const auto way = [&](size_t end) { return glm::normalize(pointAt(end ^ 1) - pointAt(end)); };
        std::vector<std::tuple<double, size_t, size_t>> turns;
        for (size_t one = 0; one < ends.size(); ++one)
            for (size_t other = 0; other < one; ++other)
                turns.emplace_back(glm::dot(way(ends[one]), way(ends[other])), ends[one], ends[other]);
        std::ranges::sort(turns);
        for (const auto& [turn, one, other] : turns)
            if (m_partners[one] == none && m_partners[other] == none) {
                m_partners[one] = other;
                m_partners[other] = one;
            }
    }

    /// The silhouette of a faceted surface passes behind itself in steps that are finer than the pen.
    void bridge(size_t end, const BoundsTree& tree, double widestGap) {
        const Box near = flatBounds(pointAt(end) - widestGap, pointAt(end) + widestGap);
        size_t nearest = none;
        tree.search([&](const Box& box) { return boxesMeet(box, near); },
                    [&](uint32_t other) {
                        const double gap = glm::distance(pointAt(other), pointAt(end));
                        if (m_isLoose[other] && other / 2 != end / 2 &&
                            m_strokes[other / 2].kind == m_strokes[end / 2].kind && gap <= widestGap) {
                            nearest = other;
                            widestGap = gap;
                        }
                        return false;
                    });
        if (nearest == none)
            return;
        m_partners[end] = nearest;
        m_partners[nearest] = end;
        m_leaders[nearest] = m_leaders[end];
        m_isLoose[end] = m_isLoose[nearest] = false;
    }

    PenPath walkFrom(size_t start) {
        PenPath path{{pointAt(m_leaders[start])}, m_strokes[start / 2].kind};
        size_t last = start;
        for (size_t end = start; end != none && !m_isDone[end / 2]; end = m_partners[last]) {
            m_isDone[end / 2] = true;
            last = end ^ 1;
            path.points.push_back(pointAt(m_leaders[last]));
        }
        path.isClosed = m_leaders[last] == m_leaders[start];
        if (path.isClosed)
            path.points.pop_back();
        path.looseEnds = int(m_isLoose[start]) + int(m_isLoose[last]);
        return path;
    }

    std::span<const PenStroke> m_strokes;
    std::vector<size_t> m_leaders; ///< The end that stands for all that meet there.
    std::vector<size_t> m_partners;
    std::vector<bool> m_isLoose;
    std::vector<bool> m_isDone;
};

/// The point between two that is farthest from the line between them, if that is more than `tolerance`.
std::optional<size_t> strayBetween(const FlatPath& points, size_t first, size_t last, double tolerance) {
    const FlatLine chord(points[first], points[last]);
    std::optional<size_t> stray;
    for (size_t index = first + 1; index < last; ++index)
        if (const double distance = chord.distanceTo(points[index]); distance > tolerance) {
            tolerance = distance;
            stray = index;
        }
    return stray;
}

/// By Douglas and Peucker, within each run of pieces shorter than `longest`.
FlatPath straightened(const FlatPath& points, double tolerance, double longest) {
    const auto isLong = [&](size_t piece) { return glm::distance(points[piece], points[piece + 1]) >= longest; };
    FlatPath result = {points.front()};
    for (size_t first = 0, last = 1; first + 1 < points.size(); first = last++) {
        while (last + 1 < points.size() && !isLong(first) && !isLong(last))
            ++last;
        std::vector<size_t> kept = {first};
        for (std::vector<size_t> ahead = {last}; !ahead.empty();) {
            if (const auto stray = strayBetween(points, kept.back(), ahead.back(), tolerance)) {
                ahead.push_back(*stray);
                continue;
            }
            // The farthest point from a chord may be any of those along a side that is parallel to it.
            if (kept.size() > 1 && !strayBetween(points, kept[kept.size() - 2], ahead.back(), tolerance))
                kept.pop_back();
            kept.push_back(ahead.back());
            ahead.pop_back();
        }
        for (size_t index = 1; index < kept.size(); ++index)
            result.push_back(points[kept[index]]);
    }
    return result;
}

} // namespace

std::vector<PenStroke> withoutOverlaps(std::vector<PenStroke> strokes, double slack) {
    std::ranges::stable_sort(strokes, {}, [](const PenStroke& stroke) {
        return std::pair(stroke.kind, -glm::dot(stroke.to - stroke.from, stroke.to - stroke.from));
    });
    std::vector<Box> boxes;
    boxes.reserve(strokes.size());
    for (const PenStroke& stroke : strokes)
        boxes.push_back(flatBounds(stroke.from, stroke.to));
    const BoundsTree tree(boxes);

    std::vector<PenStroke> kept;
    StretchSet covered;
    for (size_t index = 0; index < strokes.size(); ++index) {
        const FlatLine line(strokes[index].from, strokes[index].to);
        covered.stretches.clear();
        tree.search([&](const Box& box) { return line.passes(box, slack); },
                    [&](uint32_t other) {
                        const auto shared = other < index ? stretchBeside(line, strokes[other], slack) : std::nullopt;
                        if (shared)
                            covered.add(*shared, slack);
                        return shared && covered.covers({0, line.length});
                    });
        for (const LineStretch& gap : covered.gapsWithin(line.length, covered.stretches.empty() ? 0 : slack))
            kept.push_back({line.at(gap.from), line.at(gap.to), strokes[index].kind});
    }
    return kept;
}

std::vector<PenPath> joinedStrokes(std::span<const PenStroke> strokes, double slack, double widestGap) {
    return StrokeJoiner(strokes, slack, widestGap).paths();
}

FlatPath simplifiedPath(FlatPath points, bool isClosed, double slack, double tolerance) {
    constexpr double longPieceInTolerances = 60;
    if (isClosed) {
        // The point that is farthest from any other is a corner.
        const glm::dvec2 any = points.front();
        const auto corner =
            std::ranges::max_element(points, {}, [&](glm::dvec2 point) { return glm::distance(point, any); });
        std::rotate(points.begin(), corner, points.end());
        points.push_back(points.front());
    }
    points = straightened(points, slack, infinity);
    if (tolerance > slack)
        if (FlatPath fewer = straightened(points, tolerance - slack, longPieceInTolerances * tolerance);
            !isClosed || fewer.size() > 3)
            points = std::move(fewer);
    if (isClosed)
        points.pop_back();
    return points;
}

} // namespace oriel
