#include "core/scene/stage/part_marks.h"

#include "core/base/text.h"
#include "core/base/units.h"

#include <algorithm>
#include <map>

namespace oriel {
namespace {

constexpr int markDigits = 12;

/// Which namesakes have the marked size; and with `inPlace`, the marked centre too.
std::vector<size_t> matching(const PartMarks& marks, std::span<const Box> namesakes, bool inPlace) {
    // Exporting a model again moves its vertices a little.
    const double slack = 0.01 * glm::length(marks.size) + 1e-10 * glm::length(marks.centre);
    std::vector<size_t> found;
    for (size_t index = 0; index < namesakes.size(); ++index)
        if (glm::distance(namesakes[index].size(), marks.size) <= slack &&
            (!inPlace || glm::distance(namesakes[index].centre(), marks.centre) <= slack))
            found.push_back(index);
    return found;
}

std::string pointText(glm::dvec3 point) {
    return formatNumber(point.x, markDigits) + "," + formatNumber(point.y, markDigits) + "," +
           formatNumber(point.z, markDigits);
}

} // namespace

PartMarks PartMarks::of(size_t part, std::span<const Box> namesakes) {
    const Box& bounds = namesakes[part];
    const auto rounded = [step = bounds.diagonal() > 0 ? roundStep(bounds.diagonal() / 1000) : 0](glm::dvec3 point) {
        return step > 0 ? glm::round(point / step) * step : point;
    };
    PartMarks marks{rounded(bounds.centre()), rounded(bounds.size())};
    if (matching(marks, namesakes, false).size() > 1) {
        const std::vector<size_t> coincident = matching(marks, namesakes, true);
        marks.twin = size_t(std::ranges::find(coincident, part) - coincident.begin()) + 1;
    }
    return marks;
}

std::optional<PartMarks> PartMarks::parse(std::string_view text) {
    std::map<std::string_view, std::vector<double>> values;
    for (const std::string_view entry : split(text, '&'))
        if (const auto sides = split(entry, '='); sides.size() == 2)
            values[sides[0]] = parseNumbers(sides[1]).value_or(std::vector<double>());
    const auto& at = values["at"];
    const auto& size = values["size"];
    const auto& twin = values["twin"];
    if (at.size() != 3 || size.size() != 3 || (!twin.empty() && !(twin[0] >= 1 && twin[0] < 1e9)))
        return std::nullopt;
    return PartMarks{{at[0], at[1], at[2]},
                     {size[0], size[1], size[2]},
                     twin.empty() ? std::nullopt : std::optional(size_t(twin[0]))};
}

std::string PartMarks::text() const {
    return "at=" + pointText(centre) + "&size=" + pointText(size) + (twin ? "&twin=" + std::to_string(*twin) : "");
}

std::optional<size_t> PartMarks::findAmong(std::span<const Box> namesakes) const {
    if (const std::vector<size_t> inPlace = matching(*this, namesakes, true); inPlace.size() >= twin.value_or(1))
        return inPlace[twin.value_or(1) - 1];
    const std::vector<size_t> ofSize = matching(*this, namesakes, false);
    return !twin && ofSize.size() == 1 ? std::optional(ofSize[0]) : std::nullopt;
}

} // namespace oriel
