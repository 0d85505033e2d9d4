#include "core/view/line_style.h"

#include "core/params/bind.h"
#include "core/view/view.h"

namespace oriel {

Texts namesOf(CutFill) {
    return {"solid", "hatch", "none"};
}

Texts namesOf(Annotation) {
    return {"dimensions", "levels", "room-names", "door-swings", "stair-arrows", "section-marks", "north-arrow"};
}

Annotations AnnotationChoice::decided(bool isDrawnInLines) const {
    return chosen.value_or(isFull && isDrawnInLines ? Annotations::all() : Annotations());
}

Fields View::lineFields() {
    const Condition withEdges{[this] { return shading == Shading::Lines || lineStyle.overlaysShading; },
                              "--shading lines or --outlines", true};
    const Condition withLines{[this] { return isDrawnInLines(); }, "--shading lines or profile, or --outlines", true};
    return {field(lineStyle.overlaysShading,
                  {"outlines", "Outlines", "", "Lays the lines of --shading lines over a shaded picture."}),
            field(lineStyle.creaseAngle, {"crease-angle",
                                          "Crease angle",
                                          "degrees",
                                          "A fold between two faces is drawn if it is sharper than this.",
                                          {1, 179}})
                .onlyIf(withEdges),
            field(lineStyle.cutFill, {"cut-fill", "Cut fill", "", "What fills the solids that sections cut."})
                .onlyIf(withLines),
            field(lineStyle.showsHidden, {"hidden-lines", "Hidden lines", "", "Draws hidden edges dashed."})
                .onlyIf({[=, this] { return withEdges.holds() && projection->frustum(1).has_value(); },
                         "--shading lines or --outlines, and a flat projection", true}),
            field(lineStyle.weights, {"line-weights",
                                      "Line weights",
                                      "CUT,VISIBLE",
                                      "Millimetres of paper, for cuts and for what lies beyond them.",
                                      {0.01, 2}})
                .eachIn("mm")
                .onlyIf(withLines),
            field(lineStyle.tolerance, {"line-tolerance",
                                        "Tolerance",
                                        "mm",
                                        "How far on paper a simplified vector line may stray from the true one.",
                                        {0, 5}})
                .seldomChanged()
                .onlyIf(withLines)};
}

Fields View::annotationFields() {
    const Condition toScale{[this] { return projection->traits().isParallel; }, "--projection orthographic", true};
    return {field(annotation.isFull,
                  {"annotate", "Annotate", "",
                   "Draws all annotations wherever the view is drawn in lines. Storey plans have it on."})
                .onlyIf({[=, this] { return toScale.holds() && isDrawnInLines(); },
                         "--shading lines or --outlines, and --projection orthographic"}),
            field(annotation.chosen,
                  {"annotations", "Annotations", "LIST",
                   "Draws just these, over any shading: some of dimensions, levels, room-names, door-swings, "
                   "stair-arrows, section-marks and north-arrow. Automatic follows --annotate."})
                .onlyIf(toScale)};
}

} // namespace oriel
