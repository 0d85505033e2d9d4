#include "core/drawing/lines/cut_drawing.h"

#include "core/scene/query/cut_faces.h"

namespace oriel {
namespace {

class CutDrawer {
public:
    CutDrawer(const Sight& sight, const Section& section, std::vector<PenStroke>& strokes)
        : m_sight(sight), m_section(section), m_strokes(strokes) {}

    FlatRegion regionOf(const CutFace& face) const {
        std::vector<FlatPath> loops;
        for (std::vector<glm::dvec3> loop : face.loops) {
            for (glm::dvec3& point : loop)
                point = m_sight.fromWorld(point);
            m_sight.clip(loop, &m_section);
            FlatPath& flat = loops.emplace_back();
            for (const glm::dvec3& point : loop)
                flat.push_back(m_sight.onPaper(point));
        }
        // Walls that are meant to join may be a hair apart.
        return FlatRegion(loops).fused(10 * m_sight.grain);
    }

    /// Leaves out what lies in or along `cover`.
    void addLine(glm::dvec2 from, glm::dvec2 to, StrokeKind kind, const RegionCover* cover) {
        const FlatLine line(from, to);
        StretchSet covered;
        if (cover)
            for (const double aside : {m_sight.grain, -m_sight.grain})
                cover->addCovered(line, aside, covered);
        const double shortest = covered.stretches.empty() ? 0 : 10 * m_sight.grain;
        for (const LineStretch& stretch : covered.gapsWithin(line.length, shortest))
            m_strokes.push_back({line.at(stretch.from), line.at(stretch.to), kind});
    }

    void addOutline(const FlatRegion& region, StrokeKind kind, const RegionCover* cover = nullptr) {
        for (const FlatPath& loop : region.loops())
            for (size_t index = 0; index < loop.size(); ++index)
                addLine(loop[index], loop[(index + 1) % loop.size()], kind, cover);
    }

    void addPairs(std::span<const glm::dvec3> points, StrokeKind kind, const RegionCover* cover) {
        for (size_t index = 0; index + 1 < points.size(); index += 2)
            if (const auto edge = m_sight.clipped(
                    {m_sight.fromWorld(points[index]), m_sight.fromWorld(points[index + 1])}, &m_section))
                addLine(m_sight.onPaper(edge->from), m_sight.onPaper(edge->to), kind, cover);
    }

private:
    const Sight& m_sight;
    const Section& m_section;
    std::vector<PenStroke>& m_strokes;
};

} // namespace

DrawnCuts drawnCutsOf(const Sight& sight, std::span<const SurfaceKind> kinds) {
    const Stage& stage = *sight.frame.stage;
    DrawnCuts cuts;
    std::vector<FlatPath> covering;
    for (const Section& section : stage.sections()) {
        if (!sight.faces(section))
            continue;
        const CutFaces faces = cutFacesOf(stage, section, kinds, sight.frame.lineStyle.cutFill != CutFill::Solid);
        CutDrawer drawer(sight, section, cuts.strokes);
        const FlatRegion& solid = cuts.solids.emplace_back(drawer.regionOf(faces.solid));
        const RegionCover solidCover(solid);
        drawer.addOutline(solid, StrokeKind::Cut);
        drawer.addPairs(faces.solid.openLines, StrokeKind::Cut, &solidCover);
        std::ranges::copy(solid.loops(), std::back_inserter(covering));
        if (solid.loops().empty()) // A profile may be seen edge-on.
            for (const std::vector<glm::dvec3>& loop : faces.solid.loops)
                for (size_t index = 0; index < loop.size(); ++index)
                    drawer.addPairs(std::array{loop[index], loop[(index + 1) % loop.size()]}, StrokeKind::Cut, nullptr);

        // Where two kinds overlap, the one of higher rank has the place.
        FlatRegion taken;
        for (size_t kind = faces.kinds.size(); kind-- > 0;) {
            const FlatRegion region = drawer.regionOf(faces.kinds[kind]);
            const RegionCover takenCover(taken);
            drawer.addOutline(region, StrokeKind::LightCut, &takenCover);
            taken = taken.with(region);
        }
        for (const CutFace& fitting : faces.fittings) {
            const FlatRegion region = drawer.regionOf(fitting);
            drawer.addOutline(region, StrokeKind::LightCut, &solidCover);
            drawer.addPairs(fitting.openLines, StrokeKind::LightCut, &solidCover);
            std::ranges::copy(region.loops(), std::back_inserter(covering));
        }
    }
    cuts.cover = FlatRegion(covering);
    return cuts;
}

void addClippedRims(const Sight& sight, std::vector<SightedEdge>& edges) {
    const Stage& stage = *sight.frame.stage;
    const auto addRim = [&](const Section& plane, const Section* except) {
        const std::vector<glm::dvec3> ends = traceNear(stage, plane, glm::dvec3(0), infinity);
        for (size_t index = 0; index < ends.size(); index += 2)
            if (const auto edge =
                    sight.clipped({sight.fromWorld(ends[index]), sight.fromWorld(ends[index + 1])}, except))
                edges.push_back(*edge);
    };
    for (const Section& section : stage.sections())
        if (!sight.faces(section))
            addRim(section, &section);
    if (!sight.frame.cutsByRange)
        return;
    // A little within the range, which would clip them otherwise.
    const Camera& camera = sight.frame.camera;
    const glm::dvec3 forward = camera.placement.forward();
    const double atCamera = glm::dot(forward, camera.placement.location);
    const double inset = 1e-9 * stage.size() + 1e-14 * std::abs(atCamera);
    addRim({forward, atCamera + camera.range.hither + inset}, nullptr);
    if (camera.range.yon < infinity)
        addRim({forward, atCamera + camera.range.yon - inset}, nullptr);
}

} // namespace oriel
