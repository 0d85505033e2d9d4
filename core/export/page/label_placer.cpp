#include "core/export/page/label_placer.h"

#include <algorithm>

namespace oriel {

glm::dvec2 LabelPlacer::place(glm::dvec2 wanted, glm::dvec2 size) {
    constexpr double gap = 2;
    const auto isFree = [&](glm::dvec2 centre) {
        return std::ranges::none_of(m_placed, [&](const Label& other) {
            return glm::all(glm::lessThan(glm::abs(centre - other.centre), (size + other.size) / 2.0 + gap / 2));
        });
    };
    const auto inside = [&](glm::dvec2 centre) {
        return glm::min(glm::max(centre, m_min + size / 2.0), m_max - size / 2.0);
    };

    // The nearest free place touches another label, on one of its four sides.
    wanted = inside(wanted);
    std::vector<glm::dvec2> candidates = {wanted};
    for (const Label& other : m_placed)
        for (const int axis : {1, 0})
            for (const double side : {-1.0, 1.0}) {
                glm::dvec2 centre = wanted;
                centre[axis] = other.centre[axis] + side * ((size[axis] + other.size[axis]) / 2 + gap);
                candidates.push_back(centre);
            }
    std::ranges::stable_sort(candidates, {}, [&](glm::dvec2 centre) {
        return std::pair(inside(centre) != centre, glm::distance(centre, wanted));
    });
    // Above the topmost label there is always room.
    return m_placed.emplace_back(Label{*std::ranges::find_if(candidates, isFree), size}).centre;
}

} // namespace oriel
