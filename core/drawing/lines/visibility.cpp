// An edge is a line of the drawing where the picture differs on its two sides. So two probes are run along it, a grain
// to its left and to its right, and each finds what is seen there: a face in front of the edge, a face that the edge
// lies in, or neither. With faces in front on both sides it is hidden; in one surface on both sides it is only a seam.
//
// Probes miss the edge's own ends and the many edges that coincide with it in a plan, so there are no ties to break.
// And nothing depends on how triangles are joined, so T-junctions, abutting solids and doubled faces need no care.
#include "core/drawing/lines/visibility.h"

#include "core/scene/query/queries.h"
#include "core/scene/query/search.h"

#include <tbb/parallel_for.h>

#include <array>

namespace oriel {
namespace {

/// Boxes are flattened by this, so that trees divide the paper before they divide the depth.
constexpr double depthWeight = 0.25;

struct SightedFace {
    std::array<glm::dvec2, 3> corners; ///< On paper.
    glm::dvec4 plane;                  ///< In the sight's space, with a unit normal towards the eye.
    uint32_t rank;
};

/// A grain wider, and deep enough for faces that an edge lies in.
Box boundsOfEdge(const SightedEdge& edge, const Sight& sight) {
    Box box;
    box.add(sight.onPaperWithDepth(edge.from));
    box.add(sight.onPaperWithDepth(edge.to));
    const glm::dvec3 slack = glm::dvec3(2, 2, 100) * sight.grain;
    return {(box.min - slack) * glm::dvec3(1, 1, depthWeight), (box.max + slack) * glm::dvec3(1, 1, depthWeight)};
}

/// The faces that may hide or hold any of the edges. Of a scan, those are few.
std::vector<SightedFace> facesAround(std::span<const SightedEdge> edges, const Sight& sight,
                                     std::span<const SurfaceKind> kinds, std::vector<Box>& boxes) {
    std::vector<Box> edgeBoxes;
    edgeBoxes.reserve(edges.size());
    for (const SightedEdge& edge : edges)
        edgeBoxes.push_back(boundsOfEdge(edge, sight));
    const BoundsTree tree(edgeBoxes);
    const auto isOverEdge = [&](Box box) {
        box.min.z = -infinity;
        box.max.z *= depthWeight;
        return tree.search([&](const Box& other) { return boxesMeet(box, other); }, [](uint32_t) { return true; });
    };

    const Stage& stage = *sight.frame.stage;
    std::vector<SightedFace> faces;
    std::vector<glm::dvec3> polygon;
    const auto add = [&](const Instance& instance, const Corners& corners) {
        polygon = {sight.fromWorld(corners[0]), sight.fromWorld(corners[1]), sight.fromWorld(corners[2])};
        const glm::dvec3 normal = frontNormal(instance, {polygon[0], polygon[1], polygon[2]});
        const double slant = glm::dot(normal, sight.towardsEye(polygon[0]));
        if (slant == 0 || (slant < 0 && !instance.material().doubleSided))
            return;
        const glm::dvec3 facing = glm::normalize(slant > 0 ? normal : -normal);
        const glm::dvec4 plane(facing, -glm::dot(facing, polygon[0]));
        sight.clip(polygon);
        for (size_t last = 2; last < polygon.size(); ++last) {
            Box box;
            for (const size_t corner : {size_t(0), last - 1, last})
                box.add(sight.onPaperWithDepth(polygon[corner]));
            if (!isOverEdge(box))
                continue;
            faces.push_back(
                {{sight.onPaper(polygon[0]), sight.onPaper(polygon[last - 1]), sight.onPaper(polygon[last])},
                 plane,
                 kinds[size_t(&instance - stage.instances().data())].rank});
            boxes.push_back({box.min * glm::dvec3(1, 1, depthWeight), box.max * glm::dvec3(1, 1, depthWeight)});
        }
    };
    searchStage(
        stage, infinity,
        [&](const Box& box) { return !sight.misses(box) && isOverEdge(sight.paperBounds(box)) ? 0 : infinity; }, add);
    return faces;
}

/// Works out one edge after another.
class EdgeProber {
public:
    EdgeProber(const Sight& sight, std::span<const SightedFace> faces, const BoundsTree& tree, const RegionCover& cuts)
        : m_sight(sight), m_faces(faces), m_tree(tree), m_cuts(cuts), m_showsHidden(sight.frame.lineStyle.showsHidden),
          m_smoothCosine(std::cos(glm::radians(sight.frame.lineStyle.creaseAngle))) {}

    void addStrokes(const SightedEdge& edge, std::vector<PenStroke>& strokes) {
        const FlatLine line(m_sight.onPaper(edge.from), m_sight.onPaper(edge.to));
        if (line.length < m_sight.grain || !probe(edge, line))
            return;
        findRuns(edge, line);
        // Where an edge passes behind another at a slant, one probe is hidden before the other, and the edge halfway.
        // That also leaves a stub where it is hidden, or a seam, right up to a corner.
        const double stub = 50 * m_sight.grain;
        for (size_t index = 0; index < m_runs.size(); ++index) {
            const Run& run = m_runs[index];
            const auto beside = [&](size_t other) { return other < m_runs.size() ? m_runs[other].state : State::Seam; };
            LineStretch drawn = run.stretch;
            if (drawn.length() < stub && m_runs.size() > 1 && run.state != State::Seam) {
                const bool joinsBefore = beside(index - 1) == State::Seen;
                const bool joinsAfter = beside(index + 1) == State::Seen;
                const bool reachesEnd = index == 0 || index + 1 == m_runs.size();
                if (run.state == State::Hidden ||
                    (!joinsBefore && !joinsAfter && !(run.state == State::Seen && run.isMost)))
                    continue;
                if (run.state == State::HalfHidden && joinsBefore != joinsAfter && !reachesEnd)
                    (joinsBefore ? drawn.to : drawn.from) = (drawn.from + drawn.to) / 2;
            }
            if (run.state != State::Seam)
                strokes.push_back({line.at(drawn.from), line.at(drawn.to),
                                   run.state == State::Hidden ? StrokeKind::Hidden : StrokeKind::Visible});
        }
    }

private:
    /// A face that the edge lies in.
    struct Holder {
        LineStretch stretch;
        const SightedFace* face;
        double lean; ///< Towards the eye, on leaving the edge.
    };

    struct Probe {
        StretchSet hidden;
        std::vector<Holder> holders;
        std::vector<const Holder*> current;
        size_t next = 0;

        /// The uppermost. Distances must be asked for in order.
        const SightedFace* faceAt(double distance) {
            constexpr double sameLean = 2e-3;
            for (; next < holders.size() && holders[next].stretch.from <= distance; ++next)
                current.push_back(&holders[next]);
            std::erase_if(current, [&](const Holder* holder) { return holder->stretch.to < distance; });
            const Holder* top = nullptr;
            for (const Holder* holder : current)
                if (!top || (std::abs(holder->lean - top->lean) < sameLean ? holder->face->rank > top->face->rank
                                                                           : holder->lean > top->lean))
                    top = holder;
            return top ? top->face : nullptr;
        }
    };

    enum class State { Seen, HalfHidden, Hidden, Seam };

    struct Run {
        LineStretch stretch;
        State state;
        bool isMost; ///< It is most of the edge, as the short edges of a scan need.
    };

    /// False if there is nothing to draw.
    bool probe(const SightedEdge& edge, const FlatLine& line) {
        const double grain = m_sight.grain;
        for (size_t side = 0; side < 2; ++side) {
            Probe& probe = m_probes[side];
            probe.hidden.stretches.clear();
            probe.holders.clear();
            probe.current.clear();
            probe.next = 0;
            m_cuts.addCovered(line, side == 0 ? grain : -grain, probe.hidden);
        }
        const auto isDone = [&] {
            return !m_showsHidden && m_probes[0].hidden.covers({0, line.length}) &&
                   m_probes[1].hidden.covers({0, line.length});
        };
        const glm::dvec3 left = glm::normalize(glm::cross(m_sight.towardsEye(edge.from), edge.to - edge.from));
        const auto meet = [&](uint32_t index) {
            const SightedFace& face = m_faces[index];
            const std::array<glm::dvec2, 3> corners = {line.placeOf(face.corners[0]), line.placeOf(face.corners[1]),
                                                       line.placeOf(face.corners[2])};
            // The edge's height over the face, magnified as on paper, is linear along the line.
            const double height = heightAbove(face.plane, edge.from) * m_sight.magnification(edge.from);
            const double rise =
                (heightAbove(face.plane, edge.to) * m_sight.magnification(edge.to) - height) / line.length;
            bool hides = false;
            for (size_t side = 0; side < 2; ++side) {
                const double sign = side == 0 ? 1 : -1;
                LineStretch part = chordOf(corners, sign * grain, line.length);
                if (!(part.length() > 0))
                    continue;
                if (std::max(std::abs(height + rise * part.from), std::abs(height + rise * part.to)) <= 2 * grain) {
                    m_probes[side].holders.push_back({part, &face, -sign * glm::dot(glm::dvec3(face.plane), left)});
                } else if (part.keepWherePositive(-height, -rise); part.length() > 0) {
                    m_probes[side].hidden.add(part, grain);
                    hides = true;
                }
            }
            return hides && isDone();
        };
        const double farthest = boundsOfEdge(edge, m_sight).min.z;
        return !isDone() &&
               !m_tree.search([&](const Box& box) { return box.max.z >= farthest && line.passes(box, 2 * grain); },
                              meet);
    }

    /// Where the line at this height crosses a triangle, between 0 and `length`.
    static LineStretch chordOf(const std::array<glm::dvec2, 3>& corners, double height, double length) {
        LineStretch chord{infinity, -infinity};
        for (size_t corner = 0; corner < 3; ++corner)
            if (const glm::dvec2 one = corners[corner], other = corners[(corner + 1) % 3];
                (one.y > height) != (other.y > height)) {
                const double along = glm::mix(one.x, other.x, (height - one.y) / (other.y - one.y));
                chord = {std::min(chord.from, along), std::max(chord.to, along)};
            }
        return {std::max(chord.from, 0.0), std::min(chord.to, length)};
    }

    State stateAt(double distance, bool isOnBacks) {
        const int hiddenSides =
            int(m_probes[0].hidden.covers({distance, distance})) + int(m_probes[1].hidden.covers({distance, distance}));
        const SightedFace* left = m_probes[0].faceAt(distance);
        const SightedFace* right = m_probes[1].faceAt(distance);
        const bool isSeam = left && right && left->rank == right->rank &&
                            glm::dot(glm::dvec3(left->plane), glm::dvec3(right->plane)) > m_smoothCosine;
        if (hiddenSides == 2 || isOnBacks)
            return m_showsHidden && !isSeam ? State::Hidden : State::Seam;
        if (hiddenSides == 1)
            return State::HalfHidden;
        return isSeam ? State::Seam : State::Seen;
    }

    void findRuns(const SightedEdge& edge, const FlatLine& line) {
        m_breaks = {line.length};
        for (Probe& probe : m_probes) {
            std::ranges::sort(probe.holders, {}, [](const Holder& holder) { return holder.stretch.from; });
            for (const Holder& holder : probe.holders)
                m_breaks.insert(m_breaks.end(), {holder.stretch.from, holder.stretch.to});
            for (const LineStretch& stretch : probe.hidden.stretches)
                m_breaks.insert(m_breaks.end(), {stretch.from, stretch.to});
        }
        std::ranges::sort(m_breaks);
        m_runs.clear();
        double from = 0;
        for (const double to : m_breaks) {
            if (to - from < m_sight.grain / 4) // A crack between two faces.
                continue;
            const State state = stateAt((from + to) / 2, edge.isOnBacks);
            if (m_runs.empty() || m_runs.back().state != state)
                m_runs.push_back({{from, to}, state, false});
            m_runs.back().stretch.to = from = to;
            m_runs.back().isMost = m_runs.back().stretch.length() > line.length / 2;
        }
        m_runs.back().stretch.to = line.length;
    }

    const Sight& m_sight;
    std::span<const SightedFace> m_faces;
    const BoundsTree& m_tree;
    const RegionCover& m_cuts;
    bool m_showsHidden;
    double m_smoothCosine;
    std::array<Probe, 2> m_probes; ///< Left and right.
    std::vector<double> m_breaks;
    std::vector<Run> m_runs;
};

} // namespace

std::vector<PenStroke> strokesOfEdges(std::span<const SightedEdge> edges, const Sight& sight,
                                      std::span<const SurfaceKind> kinds, const RegionCover& cuts,
                                      const Progress& progress) {
    constexpr size_t edgesPerTask = 256;
    constexpr size_t tasksPerReport = 128;
    std::vector<Box> boxes;
    const std::vector<SightedFace> faces = facesAround(edges, sight, kinds, boxes);
    const BoundsTree tree(boxes);

    std::vector<std::vector<PenStroke>> ofTask((edges.size() + edgesPerTask - 1) / edgesPerTask);
    for (size_t first = 0; first < ofTask.size(); first += tasksPerReport) {
        report(progress, double(first) / double(ofTask.size()));
        tbb::parallel_for(first, std::min(first + tasksPerReport, ofTask.size()), [&](size_t task) {
            EdgeProber prober(sight, faces, tree, cuts);
            for (size_t index = task * edgesPerTask; index < std::min(edges.size(), (task + 1) * edgesPerTask); ++index)
                prober.addStrokes(edges[index], ofTask[task]);
        });
    }
    std::vector<PenStroke> strokes;
    for (const std::vector<PenStroke>& some : ofTask)
        strokes.insert(strokes.end(), some.begin(), some.end());
    return strokes;
}

} // namespace oriel
