#include "core/workspace/layout.h"

namespace oriel {

Layout Layout::of(Layout first, Layout second, bool isSideBySide, double share) {
    return {0, {std::move(first), std::move(second)}, isSideBySide, share};
}

std::vector<int> Layout::viewports() const {
    if (halves.empty())
        return {viewport};
    std::vector<int> all = halves[0].viewports();
    std::ranges::copy(halves[1].viewports(), std::back_inserter(all));
    return all;
}

std::map<int, glm::dvec4> Layout::places() const {
    if (halves.empty())
        return {{viewport, {0, 0, 1, 1}}};
    const int axis = isSideBySide ? 0 : 1;
    std::map<int, glm::dvec4> all;
    for (const size_t half : {0U, 1U})
        for (auto [id, place] : halves[half].places()) {
            const double extent = half == 0 ? share : 1 - share;
            place[axis] = place[axis] * extent + (half == 0 ? 0 : share);
            place[axis + 2] *= extent;
            all[id] = place;
        }
    return all;
}

Layout* Layout::find(int id) {
    for (Layout& half : halves)
        if (Layout* found = half.find(id))
            return found;
    return halves.empty() && viewport == id ? this : nullptr;
}

void Layout::remove(int id) {
    for (size_t half = 0; half < halves.size(); ++half) {
        if (halves[half].halves.empty() && halves[half].viewport == id) {
            *this = Layout(halves[1 - half]);
            return;
        }
        halves[half].remove(id);
    }
}

} // namespace oriel
