#include "core/raster/detail/batch.h"

namespace oriel {
namespace {

class RangeFinder {
public:
    RangeFinder(const Batch& batch, std::vector<PrimitiveRange>& ranges)
        : m_mesh(*batch.mesh), m_chosen(batch.chosen), m_ranges(ranges) {}

    std::vector<glm::dvec4> planes; ///< In the mesh's space.

    void visit(size_t level, size_t run) {
        const size_t first = run * Mesh::runSpan(level);
        const size_t end = std::min(first + Mesh::runSpan(level), m_mesh.primitiveCount());
        bool isAllChosen = true;
        if (!m_chosen.empty()) {
            const auto next = std::ranges::upper_bound(m_chosen, first, {}, &PrimitiveRange::end);
            if (next == m_chosen.end() || next->first >= end)
                return;
            isAllChosen = next->first <= first && next->end() >= end;
        }
        const LocalBox& local = m_mesh.runs[level][run];
        const Box box{local.min, local.max};
        if (isOutside(box, planes))
            return;
        const auto holdsAll = [&](const glm::dvec4& plane) { return box.isBehind(-plane); };
        if (level > 0 && !(isAllChosen && std::ranges::all_of(planes, holdsAll))) {
            for (size_t child = run * Mesh::runFanOut;
                 child < std::min((run + 1) * Mesh::runFanOut, m_mesh.runs[level - 1].size()); ++child)
                visit(level - 1, child);
            return;
        }
        // Drawing one run that is out of view takes less time than another call.
        const size_t widestGap = m_chosen.empty() ? Mesh::runLength : 0;
        if (!m_ranges.empty() && m_ranges.back().end() + widestGap >= first)
            m_ranges.back().count = end - m_ranges.back().first;
        else
            m_ranges.push_back({first, end - first});
    }

private:
    const Mesh& m_mesh;
    std::span<const PrimitiveRange> m_chosen;
    std::vector<PrimitiveRange>& m_ranges;
};

} // namespace

size_t primitivesIn(std::span<const PrimitiveRange> ranges) {
    size_t count = 0;
    for (const PrimitiveRange& range : ranges)
        count += range.count;
    return count;
}

std::vector<PrimitiveRange> cutUp(std::span<const PrimitiveRange> ranges, size_t longest) {
    std::vector<PrimitiveRange> pieces;
    for (const PrimitiveRange& range : ranges)
        for (size_t done = 0; done < range.count; done += longest)
            pieces.push_back({range.first + done, std::min(longest, range.count - done)});
    return pieces;
}

void appendRange(std::vector<PrimitiveRange>& ranges, PrimitiveRange range) {
    if (!ranges.empty() && ranges.back().end() == range.first)
        ranges.back().count += range.count;
    else
        ranges.push_back(range);
}

void Batch::findVisibleRanges(const Instance& instance, std::span<const glm::dvec4> planes,
                              std::vector<PrimitiveRange>& ranges) const {
    ranges.clear();
    RangeFinder finder(*this, ranges);
    finder.planes.reserve(planes.size());
    for (const glm::dvec4& plane : planes)
        finder.planes.push_back(plane * instance.worldFromMesh);
    finder.visit(mesh->runs.size() - 1, 0);
}

} // namespace oriel
