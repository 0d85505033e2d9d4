#include "core/scene/stage/part_marks.h"

#include "core/base/text.h"
#include "core/base/units.h"

#include <algorithm>
#include <map>

namespace oriel {
namespace {

constexpr int markDigits = 12;

/// Exporting a model again moves its vertices a little.
double slackOf(const PartMarks& marks) {
    return 0.01 * glm::length(marks.size) + 1e-10 * glm::length(marks.centre);
}

/// Along a slanted direction of less than unit length: near points have near keys, and a grid's rows do not share one.
double keyOfPoint(glm::dvec3 point) {
    return glm::dot(point, {0.7549, 0.5698, 0.3137});
}

std::string pointText(glm::dvec3 point) {
    return formatNumber(point.x, markDigits) + "," + formatNumber(point.y, markDigits) + "," +
           formatNumber(point.z, markDigits);
}

} // namespace

Namesakes::Namesakes(std::vector<Box> bounds) : m_bounds(std::move(bounds)) {
    for (size_t index = 0; index < m_bounds.size(); ++index) {
        m_byCentre.emplace(keyOfPoint(m_bounds[index].centre()), index);
        m_bySize.emplace(keyOfPoint(m_bounds[index].size()), index);
    }
}

std::vector<size_t> Namesakes::at(glm::dvec3 centre, glm::dvec3 size, double slack) const {
    std::vector<size_t> found;
    const auto end = m_byCentre.upper_bound(keyOfPoint(centre) + slack);
    for (auto near = m_byCentre.lower_bound(keyOfPoint(centre) - slack); near != end; ++near)
        if (const Box& box = m_bounds[near->second];
            glm::distance(box.size(), size) <= slack && glm::distance(box.centre(), centre) <= slack)
            found.push_back(near->second);
    std::ranges::sort(found);
    return found;
}

std::vector<size_t> Namesakes::someOfSize(glm::dvec3 size, double slack) const {
    std::vector<size_t> found;
    const auto end = m_bySize.upper_bound(keyOfPoint(size) + slack);
    for (auto near = m_bySize.lower_bound(keyOfPoint(size) - slack); near != end && found.size() < 2; ++near)
        if (glm::distance(m_bounds[near->second].size(), size) <= slack)
            found.push_back(near->second);
    return found;
}

PartMarks PartMarks::of(size_t part, const Namesakes& namesakes) {
    const Box& bounds = namesakes[part];
    const auto rounded = [step = bounds.diagonal() > 0 ? roundStep(bounds.diagonal() / 1000) : 0](glm::dvec3 point) {
        return step > 0 ? glm::round(point / step) * step : point;
    };
    PartMarks marks{rounded(bounds.centre()), rounded(bounds.size())};
    if (namesakes.someOfSize(marks.size, slackOf(marks)).size() > 1) {
        const std::vector<size_t> coincident = namesakes.at(marks.centre, marks.size, slackOf(marks));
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

std::optional<size_t> PartMarks::findAmong(const Namesakes& namesakes) const {
    if (const std::vector<size_t> inPlace = namesakes.at(centre, size, slackOf(*this));
        inPlace.size() >= twin.value_or(1))
        return inPlace[twin.value_or(1) - 1];
    const std::vector<size_t> ofSize = namesakes.someOfSize(size, slackOf(*this));
    return !twin && ofSize.size() == 1 ? std::optional(ofSize[0]) : std::nullopt;
}

} // namespace oriel
