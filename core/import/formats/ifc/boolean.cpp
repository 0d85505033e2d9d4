// Each triangle is cut up along the lines where other solids meet it, so no piece crosses another's surface. One
// pair of points, just before and just behind its middle, then speaks for a whole piece: it belongs to the result's
// surface if one of them is in the result and the other is not. Coincident faces need no special geometry, and a
// flaw in a solid spoils only the pieces beside it.

#include "core/import/formats/ifc/boolean.h"

#include "core/import/formats/ifc/box_tree.h"

#include <optional>

namespace oriel::ifc {
namespace {

struct CutPlane {
    glm::dvec3 point;
    glm::dvec3 normal;

    double heightOf(glm::dvec3 other) const { return glm::dot(other - point, normal); }
};

/// Where another solid's triangle meets the one that is being cut up.
struct Crease {
    glm::dvec3 from;
    glm::dvec3 to;
    CutPlane plane; ///< Through both, and upright on the triangle that is being cut up.
};

Box boxAround(std::span<const glm::dvec3> points) {
    Box box;
    for (const glm::dvec3& point : points)
        box.add(point);
    return box;
}

/// What lies more than `slack` above a plane, continued down to it.
std::optional<Crease> partAbove(Crease crease, const CutPlane& plane, double slack) {
    const double from = plane.heightOf(crease.from);
    const double to = plane.heightOf(crease.to);
    if (std::max(from, to) <= slack)
        return std::nullopt;
    if (std::min(from, to) < 0)
        (from < 0 ? crease.from : crease.to) = glm::mix(crease.from, crease.to, from / (from - to));
    return crease;
}

/// Empty unless some of it lies more than `slack` above.
Polyline partAbove(const Polyline& polygon, const CutPlane& plane, double slack) {
    Polyline part;
    bool rises = false;
    for (size_t index = 0; index < polygon.size(); ++index) {
        const glm::dvec3 next = polygon[(index + 1) % polygon.size()];
        const double from = plane.heightOf(polygon[index]);
        const double to = plane.heightOf(next);
        rises = rises || from > slack;
        if (from >= -slack)
            part.push_back(polygon[index]);
        if (std::min(from, to) < -slack && std::max(from, to) > slack)
            part.push_back(glm::mix(polygon[index], next, from / (from - to)));
    }
    return rises ? part : Polyline();
}

class Operand {
public:
    Operand(const Shell& source, double tolerance)
        : shell(source), box(grown(source.bounds(), 2 * tolerance)), m_tolerance(tolerance) {
        std::vector<Box> boxes;
        boxes.reserve(shell.facets.size());
        for (const Facet& facet : shell.facets)
            boxes.push_back(grown(boxAround(shell.cornersOf(facet)), tolerance));
        m_facets = BoxTree(boxes);
    }

    const Shell& shell;
    const Box box;

    /// By the majority of three rays, as one may slip through a crack. They are oblique to all that is usual.
    bool contains(glm::dvec3 point) const {
        if (!overlap(box, {point, point}))
            return false;
        const bool first = crossesOddly(point, {0.3713, 0.2291, 0.8997});
        return first == crossesOddly(point, {-0.8761, 0.4159, -0.2437})
                   ? first
                   : crossesOddly(point, {0.1973, -0.9127, -0.3581});
    }

    void addCreases(const std::array<glm::dvec3, 3>& triangle, glm::dvec3 normal, std::vector<Crease>& creases) const {
        m_facets.forEachOverlap(boxAround(triangle), [&](uint32_t index) {
            std::optional<Crease> crease = creaseOf(shell.cornersOf(shell.facets[index]), {triangle[0], normal});
            for (size_t side = 0; side < 3 && crease; ++side) {
                const glm::dvec3 inwards =
                    glm::normalize(glm::cross(normal, triangle[(side + 1) % 3] - triangle[side]));
                crease = partAbove(*crease, {triangle[side], inwards}, m_tolerance / 16);
            }
            if (crease)
                creases.push_back(*crease);
        });
    }

private:
    /// None for a triangle that lies in the plane: its neighbours mark its edges.
    std::optional<Crease> creaseOf(const std::array<glm::dvec3, 3>& triangle, const CutPlane& plane) const {
        std::array<glm::dvec3, 3> ends{};
        size_t count = 0;
        for (size_t index = 0; index < 3; ++index) {
            const glm::dvec3 next = triangle[(index + 1) % 3];
            const double from = plane.heightOf(triangle[index]);
            const double to = plane.heightOf(next);
            if (std::abs(from) <= m_tolerance)
                ends[count++] = triangle[index] - from * plane.normal;
            else if (from * to < 0 && std::abs(to) > m_tolerance)
                ends[count++] = glm::mix(triangle[index], next, from / (from - to));
        }
        if (count != 2 || glm::distance(ends[0], ends[1]) < m_tolerance / 16)
            return std::nullopt;
        return Crease{ends[0], ends[1], {ends[0], glm::normalize(glm::cross(plane.normal, ends[1] - ends[0]))}};
    }

    bool crossesOddly(glm::dvec3 start, glm::dvec3 way) const {
        const glm::dvec3 pace = 1.0 / way;
        const auto isOnRay = [&](const Box& other) {
            const glm::dvec3 low = (other.min - start) * pace;
            const glm::dvec3 high = (other.max - start) * pace;
            return std::max({std::min(low.x, high.x), std::min(low.y, high.y), std::min(low.z, high.z), 0.0}) <=
                   std::min({std::max(low.x, high.x), std::max(low.y, high.y), std::max(low.z, high.z)});
        };
        bool isOdd = false;
        m_facets.search(isOnRay, [&](uint32_t index) {
            const auto [a, b, c] = shell.cornersOf(shell.facets[index]);
            const glm::dvec3 across = glm::cross(way, c - a);
            const glm::dvec3 back = glm::cross(start - a, b - a);
            const double scale = 1 / glm::dot(b - a, across);
            const double u = glm::dot(start - a, across) * scale;
            const double v = glm::dot(way, back) * scale;
            isOdd ^= u >= 0 && v >= 0 && u + v <= 1 && glm::dot(c - a, back) * scale > 0;
        });
        return isOdd;
    }

    double m_tolerance;
    BoxTree m_facets;
};

class Combiner {
public:
    Combiner(Operation operation, const Shell& first, std::span<const Shell> others, double tolerance)
        : m_operation(operation), m_tolerance(tolerance) {
        m_operands.reserve(others.size() + 1);
        m_operands.emplace_back(first, tolerance);
        for (const Shell& other : others)
            if (operation != Operation::Difference || overlap(m_operands[0].box, other.bounds()))
                m_operands.emplace_back(other, tolerance);
        std::vector<Box> boxes;
        boxes.reserve(m_operands.size());
        for (const Operand& operand : m_operands)
            boxes.push_back(operand.box);
        m_boxes = BoxTree(boxes);
    }

    Shell result() {
        const Shell& first = m_operands[0].shell;
        if (m_operands.size() == 1)
            return first;
        const size_t contributors = m_operation == Operation::Union || first.isClosed() ? m_operands.size() : 1;
        for (size_t owner = 0; owner < contributors; ++owner)
            for (const Facet& facet : m_operands[owner].shell.facets)
                cutUp(owner, facet);
        return stitched(m_faces, m_tolerance);
    }

private:
    struct Scrap {
        Polyline corners;
        std::vector<Crease> creases; ///< That lie within it.
    };

    void cutUp(size_t owner, const Facet& facet) {
        const auto triangle = m_operands[owner].shell.cornersOf(facet);
        const glm::dvec3 area = m_operands[owner].shell.areaVector(facet);
        const Box box = boxAround(triangle);
        if (!(glm::length(area) > box.diagonal() * m_tolerance / 16))
            return;
        if (m_operation != Operation::Union && !overlap(box, m_operands[0].box))
            return;
        const glm::dvec3 normal = glm::normalize(area);
        std::vector<Scrap> scraps = {{{triangle.begin(), triangle.end()}, {}}};
        m_boxes.forEachOverlap(box, [&](uint32_t other) {
            if (other != owner)
                m_operands[other].addCreases(triangle, normal, scraps[0].creases);
        });
        while (!scraps.empty()) {
            Scrap scrap = std::move(scraps.back());
            scraps.pop_back();
            if (scrap.creases.empty())
                keepIfOnSurface(owner, {std::move(scrap.corners), facet.paint}, normal);
            else
                halve(std::move(scrap), scraps);
        }
    }

    void halve(Scrap scrap, std::vector<Scrap>& scraps) {
        if ((m_work += scrap.creases.size()) > 100'000'000 || m_faces.size() > 5'000'000)
            throw Error("the cut is too intricate");
        // Neighbours in the list are neighbours in space, so the middle one shares the rest out evenly.
        const auto middle = scrap.creases.begin() + std::ssize(scrap.creases) / 2;
        const CutPlane plane = middle->plane;
        scrap.creases.erase(middle);
        for (const CutPlane& side : {plane, CutPlane{plane.point, -plane.normal}}) {
            Scrap half{partAbove(scrap.corners, side, m_tolerance / 16), {}};
            if (half.corners.size() < 3)
                continue;
            for (const Crease& crease : scrap.creases)
                if (const auto part = partAbove(crease, side, m_tolerance / 16))
                    half.creases.push_back(*part);
            scraps.push_back(std::move(half));
        }
    }

    void keepIfOnSurface(size_t owner, ConvexFace face, glm::dvec3 normal) {
        glm::dvec3 middle(0);
        for (const glm::dvec3& corner : face.corners)
            middle += corner / double(face.corners.size());
        struct Probe {
            bool isInFirst = false;
            size_t others = 0; ///< That it lies in.
        } front, back;
        bool isTaken = false;
        m_boxes.forEachOverlap({middle, middle}, [&](uint32_t index) {
            const bool holdsFront = index != owner && m_operands[index].contains(middle + normal * m_tolerance);
            const bool holdsBack = index == owner || m_operands[index].contains(middle - normal * m_tolerance);
            isTaken = isTaken || (index < owner && holdsFront != holdsBack); // The earlier of coincident faces stays.
            if (index == 0) {
                front.isInFirst = holdsFront;
                back.isInFirst = holdsBack;
            } else {
                front.others += holdsFront;
                back.others += holdsBack;
            }
        });
        const auto isSolid = [this](const Probe& probe) {
            if (m_operation == Operation::Union)
                return probe.isInFirst || probe.others > 0;
            return probe.isInFirst &&
                   probe.others == (m_operation == Operation::Difference ? 0 : m_operands.size() - 1);
        };
        if (isTaken || isSolid(front) == isSolid(back))
            return;
        if (isSolid(front))
            std::ranges::reverse(face.corners);
        if (owner > 0 && m_operation == Operation::Difference)
            face.paint = m_operands[0].shell.facets[0].paint;
        m_faces.push_back(std::move(face));
    }

    Operation m_operation;
    double m_tolerance;
    std::vector<Operand> m_operands;
    BoxTree m_boxes;
    std::vector<ConvexFace> m_faces;
    size_t m_work = 0;
};

} // namespace

Shell combined(Operation operation, const Shell& first, std::span<const Shell> others, double tolerance) {
    if (first.facets.empty() && operation != Operation::Union)
        return {};
    return Combiner(operation, first, others, tolerance).result();
}

} // namespace oriel::ifc
