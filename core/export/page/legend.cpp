#include "core/export/page/legend.h"

#include "core/view/clouds/colouring.h"
#include "core/view/finds/relief_map.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

// In the painter's units.
constexpr double legendText = 12;
constexpr double legendRow = 16;
constexpr double legendPadding = 8;
constexpr double swatchSide = 12;
constexpr size_t rampRows = 8;

/// Both ends, and round values that keep clear of them.
std::vector<Legend::Tick> ticksAlong(glm::dvec2 range) {
    const auto label = [](double value) { return formatNumber(value + 0.0, 12); };
    std::vector<Legend::Tick> ticks = {{0, label(range.x)}, {1, label(range.y)}};
    if (range.x == range.y)
        return ticks;
    const double step = roundStep(std::abs(range.y - range.x) / 2.6);
    const double first = std::ceil(std::min(range.x, range.y) / step);
    for (int index = 0; index < 8; ++index) {
        const double value = (first + index) * step;
        if (const double share = (value - range.x) / (range.y - range.x); share > 0.13 && share < 0.87)
            ticks.push_back({share, label(value)});
    }
    return ticks;
}

std::string titleOf(const Colouring& colouring, const Stage& stage) {
    if (colouring.isByClass() || colouring.name() == ScalarField::intensity)
        return colouring.isByClass() ? "Class" : "Intensity";
    if (!colouring.isByHeight())
        return withoutControls(colouring.name());
    const auto unit = unitOfSize(stage.metresPerUnit());
    return unit && !stage.assumesUnit() ? "Height (" + nameOf(*unit) + ")" : "Height";
}

/// In millimetres for a find, and in metres for a site.
Legend reliefLegend(const ReliefMap& relief, glm::dvec2 range) {
    const Stage& stage = relief.stage;
    const bool isLarge = relief.size * stage.metresPerUnit() >= 0.1;
    const double perUnit = stage.metresPerUnit() * (isLarge ? 1 : 1000);
    const std::string unit = isLarge ? "m" : "mm";
    const std::string base =
        relief.base == ReliefBase::Smoothed ? "smoothed" : nameOf(relief.base.value_or(ReliefBase()));
    const std::string title = relief.base ? "Above " + base + " (" + unit + ")" : "Curvature (1/" + unit + ")";
    const auto tidy = [&](double value) {
        return parseNumber(formatNumber(relief.base ? value * perUnit : value / perUnit, 6)).value_or(0);
    };
    return {title, rampFor(relief.field()), ticksAlong({tidy(range.x), tidy(range.y)})};
}

} // namespace

std::optional<Legend> Legend::of(const Frame& frame) {
    if (frame.relief)
        return frame.look.showsLegend && frame.shading != Shading::RadianceScaling
                   ? std::optional(reliefLegend(*frame.relief, frame.look.colourRange.value_or(glm::dvec2(0, 1))))
                   : std::nullopt;
    const auto colouring = frame.look.showsLegend ? Colouring::of(frame) : std::nullopt;
    if (!colouring || std::ranges::none_of(frame.stage->instances(), [&](const Instance& instance) {
            return colouring->appliesTo(*instance.mesh);
        }))
        return std::nullopt;
    Legend legend{titleOf(*colouring, *frame.stage), rampFor(colouring->name())};
    if (!colouring->isByClass()) {
        legend.ticks = ticksAlong(frame.look.colourRange.value_or(glm::dvec2(0, 1)));
        return legend;
    }
    const auto codes = colouring->classesIn(*frame.stage);
    for (size_t code = 0; code < codes.size(); ++code)
        if (codes[code])
            legend.swatches.push_back(
                {asprs::colourOfClass(code), std::to_string(code) + "  " + asprs::nameOfClass(code)});
    return legend;
}

void Legend::draw(Painter& painter, glm::dvec2 corner, glm::dvec2 size) const {
    const size_t mostRows = size_t(std::max((size.y - 4 * legendPadding) / legendRow - 1, 0.0));
    const size_t rows = ticks.empty() ? std::min(swatches.size(), mostRows) : rampRows;
    const double indent = swatchSide + 7;
    double width = painter.textWidth(title, legendText);
    for (const Tick& tick : ticks)
        width = std::max(width, indent + painter.textWidth(tick.label, legendText));
    for (const Swatch& swatch : swatches)
        width = std::max(width, indent + painter.textWidth(swatch.label, legendText));
    const glm::dvec2 box = glm::ceil(glm::dvec2(width, double(rows + 1) * legendRow) + 2 * legendPadding);
    if (mostRows < rampRows + 2 || box.x > size.x / 2)
        return;

    const glm::dvec2 start = glm::floor(corner + size - box);
    painter.fillBox(start - legendPadding, box, {20, 22, 26, 200}, 4);
    const auto write = [&](const std::string& text, double x, double middle) {
        painter.drawText(text, start + glm::dvec2(x, middle + 0.35 * legendText), {legendText, whiteInk});
    };
    write(title, 0, legendText / 2);
    const double top = legendRow + 10; // The middle of the first row.
    for (size_t row = 0; row < std::min(rows, swatches.size()); ++row) {
        const double middle = top + double(row) * legendRow;
        if (row + 1 == rows && rows < swatches.size()) {
            write("and " + std::to_string(swatches.size() - row) + " more", indent, middle);
            break;
        }
        painter.fillBox(start + glm::dvec2(0, middle - swatchSide / 2), glm::dvec2(swatchSide),
                        {swatches[row].colour.srgb, 255}, 2);
        write(swatches[row].label, indent, middle);
    }

    const int length = ticks.empty() ? 0 : int((rampRows - 1) * legendRow);
    // Each band reaches under the next, so that no gaps show between them.
    for (int band = 0; band < length; ++band)
        painter.fillBox(start + glm::dvec2(0, top + band), {swatchSide, std::min(3, length - band)},
                        {colourAlong(ramp, 1 - (band + 0.5) / length).srgb, 255}, 0);
    for (const Tick& tick : ticks) {
        const double middle = top + (1 - tick.share) * length;
        painter.fillBox(start + glm::dvec2(swatchSide, middle - 0.5), {4, 1}, whiteInk, 0);
        write(tick.label, indent, middle);
    }
}

} // namespace oriel
