#include "core/raster/atlas.h"

#include <algorithm>

namespace oriel {

std::vector<Atlas> packIntoAtlases(const std::vector<Patch>& patches, glm::ivec2 room) {
    std::vector<const Patch*> tallestFirst;
    tallestFirst.reserve(patches.size());
    for (const Patch& patch : patches)
        tallestFirst.push_back(&patch);
    std::ranges::stable_sort(tallestFirst, std::greater(), [](const Patch* patch) { return patch->size.y; });

    struct Gap {
        size_t atlas;
        PixelRect area;
    };
    std::vector<Atlas> atlases;
    std::vector<Gap> gaps;
    for (const Patch* patch : tallestFirst) {
        const glm::ivec2 size = (patch->size + 1) / 2 * 2;
        auto gap = std::ranges::find_if(
            gaps, [&](const Gap& each) { return size.x <= each.area.size.x && size.y <= each.area.size.y; });
        if (gap == gaps.end()) {
            gap = gaps.insert(gap, {atlases.size(), {{0, 0}, glm::max(room, size)}});
            atlases.emplace_back();
        }
        const auto [index, area] = *gap;
        atlases[index].places.push_back({patch, area.origin});
        atlases[index].size = glm::max(atlases[index].size, area.origin + size);
        // What is left is the rest of this shelf, and the space above it.
        gap->area = {area.origin + glm::ivec2(size.x, 0), {area.size.x - size.x, size.y}};
        if (area.size.y - size.y >= tallestFirst.back()->size.y)
            gaps.insert(gap + 1, {index, {area.origin + glm::ivec2(0, size.y), {area.size.x, area.size.y - size.y}}});
    }
    return atlases;
}

} // namespace oriel
