#include "core/drawing/annotation.h"

#include "core/drawing/notes/building_notes.h"
#include "core/drawing/notes/mark_notes.h"
#include "core/view/framing/framing.h"

namespace oriel {

std::vector<NamedSection> namedSectionsOf(std::span<const NamedView> views, const Staging& staging,
                                          const Stage& stage) {
    std::vector<NamedSection> sections;
    for (const NamedView& named : views) {
        const std::vector<Section>& own = (named.keeps.contains(Keep::Cut) ? named.staging : staging).sections;
        if (own.empty() || !named.view.isCut || !named.view.projection->traits().isParallel)
            continue;
        const glm::dvec3 forward = cameraFor(named.view, stage, 1).placement.forward();
        for (const Section& section : own)
            if (glm::dot(section.normal, forward) < -0.999 &&
                std::ranges::count(sections, section, &NamedSection::section) == 0)
                sections.push_back({named.name, section});
    }
    return sections;
}

Drawing annotationOf(const Frame& frame, const DrawingPlane& plane, const Marks& marks, const MarkStyle& style,
                     std::span<const NamedSection> otherCuts) {
    NoteSheet sheet(plane);
    if (const Annotations& chosen = frame.annotations;
        !chosen.empty() && frame.camera.projection->traits().isParallel) {
        const BuildingSight building(frame, sheet);
        if (chosen.contains(Annotation::Dimensions))
            addDimensionStrings(building, style, sheet);
        if (chosen.contains(Annotation::Levels))
            addLevels(building, style, sheet);
        if (chosen.contains(Annotation::NorthArrow))
            addNorthArrow(building, sheet);
        if (chosen.contains(Annotation::SectionMarks))
            addSectionMarks(building, otherCuts, sheet);
        if (chosen.contains(Annotation::DoorSwings))
            addDoorSwings(building, sheet);
        if (chosen.contains(Annotation::StairArrows))
            addStairArrows(building, sheet);
        if (chosen.contains(Annotation::RoomNames))
            addRoomLabels(building, style, sheet);
    }
    addMarkNotes(frame, marks, style, sheet);
    return sheet.drawing();
}

double annotationReach(const View& view) {
    const Annotations chosen = view.annotation.decided(view.isDrawnInLines());
    return chosen.contains(Annotation::Dimensions) || chosen.contains(Annotation::Levels) ? 32
                                                                                          : (chosen.empty() ? 0 : 15);
}

} // namespace oriel
