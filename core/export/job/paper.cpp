#include "core/export/job/paper.h"

#include "core/base/units.h"
#include "core/params/field.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace oriel {

std::optional<PlanScale> PlanScale::parse(std::string_view text) {
    const Numbers parts = parseNumbers(text, ':').value_or(Numbers());
    const auto isSane = [](double part) { return Limits{1e-9, 1e9}.allows(part); };
    return parts.size() == 2 && std::ranges::all_of(parts, isSane) ? std::optional(PlanScale{parts[0], parts[1]})
                                                                   : std::nullopt;
}

std::string PlanScale::text() const {
    return formatNumber(paper) + ":" + formatNumber(model);
}

PlanScale PlanScale::upTo(double ratio) {
    if (ratio >= 1)
        return {ratio < 5 ? std::floor(ratio) : std::round(roundStep(ratio)), 1};
    const double power = std::pow(10, std::floor(-std::log10(ratio)));
    for (const double step : power < 10 ? Numbers{1, 2, 3, 4, 5} : Numbers{1, 2, 2.5, 5})
        if (1 / (step * power) <= ratio)
            return {1, step * power};
    return {1, 10 * power};
}

Texts PlanScale::suggestions() {
    return {"2:1", "1:1", "1:2", "1:3", "1:4", "1:5", "1:10", "1:20", "1:50", "1:100", "1:200"};
}

Texts Paper::usualNames() {
    return {"a4", "a3", "a2", "a1", "a0", "letter", "tabloid"};
}

std::optional<Paper> Paper::parse(std::string_view text) {
    constexpr std::array<glm::dvec2, 7> sizes = {
        {{297, 210}, {420, 297}, {594, 420}, {841, 594}, {1189, 841}, {279.4, 215.9}, {431.8, 279.4}}};
    const std::string word = replaced(lowerCase(trimmed(text)), "×", "x");
    const Texts names = usualNames();
    if (const auto named = std::ranges::find(names, word); named != names.end())
        return Paper{sizes.at(size_t(named - names.begin())), word};

    const std::vector<std::string_view> sides = split(word, 'x');
    if (sides.size() != 2)
        return std::nullopt;
    // The height's unit counts for a width that names none.
    const std::string unit(sides[1].substr(std::min(sides[1].find_first_not_of("0123456789. "), sides[1].size())));
    Paper paper{{}, ""};
    for (int axis = 0; axis < 2; ++axis) {
        const std::string side(sides[size_t(axis)]);
        const auto metres = parseLength(parseNumber(side) ? side + (unit.empty() ? "mm" : unit) : side);
        paper.millimetres[axis] = std::round(metres.value_or(0) * 1e6) / 1e3;
        if (!Limits{20, longestSide}.allows(paper.millimetres[axis]))
            return std::nullopt;
    }
    return paper;
}

std::string Paper::text() const {
    return mayTurn() ? name : formatNumber(millimetres.x) + "x" + formatNumber(millimetres.y) + "mm";
}

} // namespace oriel
