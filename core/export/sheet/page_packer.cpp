#include "core/export/sheet/page_packer.h"

#include <algorithm>

// Shelf packing keeps the reading order, which numbered finds and a set of drawings need. Low boxes are stacked within
// a shelf only where that saves a page.
namespace oriel {
namespace {

// Millimetres between boxes.
constexpr double leastGap = 5;
constexpr double widestGap = 30;

struct BoxStack {
    std::vector<size_t> boxes;
    glm::dvec2 size;
};

struct BoxShelf {
    std::vector<BoxStack> stacks = {};
    glm::dvec2 size{-leastGap, 0};
};

struct ShelvedPage {
    std::vector<BoxShelf> shelves = {};

    glm::dvec2 size() const {
        glm::dvec2 whole(0, -leastGap);
        for (const BoxShelf& shelf : shelves)
            whole = {std::max(whole.x, shelf.size.x), whole.y + leastGap + shelf.size.y};
        return whole;
    }
};

bool stacksOnto(BoxShelf& shelf, size_t box, glm::dvec2 size, double width) {
    BoxStack& last = shelf.stacks.back();
    const double widening = std::max(size.x - last.size.x, 0.0);
    if (last.size.y + leastGap + size.y > shelf.size.y || shelf.size.x + widening > width)
        return false;
    last.boxes.push_back(box);
    last.size += glm::dvec2(widening, leastGap + size.y);
    shelf.size.x += widening;
    return true;
}

std::vector<ShelvedPage> shelved(std::span<const glm::dvec2> sizes, glm::dvec2 room, bool stacks) {
    std::vector<ShelvedPage> pages(1);
    for (size_t box = 0; box < sizes.size(); ++box) {
        const glm::dvec2 size = sizes[box];
        if (ShelvedPage& page = pages.back(); page.shelves.empty()) {
            page.shelves.emplace_back();
        } else if (stacks && stacksOnto(page.shelves.back(), box, size, room.x)) {
            continue;
        } else if (const glm::dvec2 shelf = page.shelves.back().size;
                   shelf.x + leastGap + size.x > room.x || page.size().y - shelf.y + size.y > room.y) {
            (page.size().y + leastGap + size.y > room.y ? pages.emplace_back() : page).shelves.emplace_back();
        }
        BoxShelf& shelf = pages.back().shelves.back();
        shelf.stacks.push_back({{box}, size});
        shelf.size = {shelf.size.x + leastGap + size.x, std::max(shelf.size.y, size.y)};
    }
    return pages;
}

/// The narrowest that has no more shelves, so that six boxes make two rows of three.
ShelvedPage evenedOut(ShelvedPage page, std::span<const glm::dvec2> sizes, double height, bool stacks) {
    while (page.shelves.size() > 1) {
        const double width = page.size().x - 0.01;
        const std::vector<ShelvedPage> narrower = shelved(sizes, {width, height}, stacks);
        if (narrower.size() > 1 || narrower[0].shelves.size() > page.shelves.size() || narrower[0].size().x > width)
            break;
        page = narrower[0];
    }
    return page;
}

struct Spacing {
    double start = 0;
    double gap = leastGap;
};

/// For things that need `needed` with the least gaps between them.
Spacing spreadOver(double room, double needed, size_t count) {
    const double extra = std::min((room - needed) / double(count + 1), widestGap - leastGap);
    return {(room - needed - extra * double(count - 1)) / 2, leastGap + extra};
}

} // namespace

std::optional<PackedPages> packOnPages(std::span<const glm::dvec2> sizes, glm::dvec2 room, bool spreads) {
    if (std::ranges::any_of(sizes, [&](glm::dvec2 size) { return !(size.x <= room.x && size.y <= room.y); }))
        return std::nullopt;
    const bool stacks = shelved(sizes, room, true).size() < shelved(sizes, room, false).size();
    std::vector<ShelvedPage> pages = shelved(sizes, room, stacks);
    if (pages.size() == 1)
        pages[0] = evenedOut(pages[0], sizes, room.y, stacks);

    PackedPages packed{std::vector<PackedPages::Place>(sizes.size()), pages.size()};
    for (size_t index = 0; index < pages.size(); ++index) {
        const glm::dvec2 needed = pages[index].size();
        packed.fill = std::max({packed.fill, needed.x / room.x, needed.y / room.y});
        const Spacing down = spreads ? spreadOver(room.y, needed.y, pages[index].shelves.size()) : Spacing();
        double top = down.start;
        for (const BoxShelf& shelf : pages[index].shelves) {
            const Spacing across = spreads ? spreadOver(room.x, shelf.size.x, shelf.stacks.size()) : Spacing();
            double left = across.start;
            for (const BoxStack& stack : shelf.stacks) {
                // They stand on the shelf, so that their captions are in line.
                double y = top + shelf.size.y - stack.size.y;
                for (const size_t box : stack.boxes) {
                    packed.places[box] = {index, {left + (stack.size.x - sizes[box].x) / 2, y}};
                    y += sizes[box].y + leastGap;
                }
                left += stack.size.x + across.gap;
            }
            top += shelf.size.y + down.gap;
        }
    }
    return packed;
}

} // namespace oriel
