#include "core/view/finds/find_options.h"

#include "core/params/bind.h"

namespace oriel {

Texts namesOf(ReliefBase) {
    return {"plane", "cylinder", "sphere", "smoothed"};
}

Fields VesselOptions::fields() {
    const Condition drawn{[this] { return isDrawn; }, "--vessel", true};
    return {field(isDrawn, {"vessel", "Vessel drawing", "",
                            "Draws a pot or a sherd about its axis: section and inside on the left, outside on the "
                            "right. With oriel info: reports its axis, rim and capacity."}),
            field(sectionAt, {"vessel-section",
                              "Section at",
                              "degrees",
                              "Where the wall is cut, from the front towards the right; automatic is where most of "
                              "it survives, opposite a handle.",
                              {-360, 360}})
                .onlyIf(drawn),
            field(showsFigures, {"vessel-figures", "Figures", "",
                                 "Writes the rim's diameter, the share of it that survives, the capacity and the "
                                 "fit's error under the drawing."})
                .onlyIf(drawn)};
}

} // namespace oriel
