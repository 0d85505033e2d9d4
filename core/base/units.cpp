#include "core/base/units.h"

#include "core/base/text.h"

#include <array>
#include <cmath>
#include <regex>

namespace oriel {
namespace {
constexpr std::array<double, 7> unitSizes = {1e-6, 1e-3, 1e-2, 1, 1e3, 0.0254, 0.3048};
} // namespace

Texts namesOf(Unit) {
    return {"um", "mm", "cm", "m", "km", "in", "ft"};
}

double metresPer(Unit unit) {
    return unitSizes.at(size_t(unit));
}

std::optional<Unit> unitOfSize(double metres) {
    for (size_t index = 0; index < unitSizes.size(); ++index)
        if (std::abs(metres / unitSizes[index] - 1) < 1e-5)
            return Unit(index);
    return std::nullopt;
}

std::optional<double> parseLength(std::string_view text) {
    constexpr size_t longest = 80;
    static const std::regex term(
        R"(\s*(?:(\d+\.?\d*(?:e[-+]?\d+)?|\.\d+)(?![\d/]))?\s*(?:(\d+)/(\d+))?\s*([a-z]+)\s*-?)");
    std::string rest = lowerCase(trimmed(text));
    for (const auto& [sign, name] : {std::pair("µ", "u"),
                                     {"μ", "u"},
                                     {"''", "in"},
                                     {"\"", "in"},
                                     {"″", "in"},
                                     {"'", "ft"},
                                     {"′", "ft"},
                                     {"\u00a0", " "}})
        rest = replaced(rest, sign, name);
    if (rest.empty() || rest.size() > longest || rest.ends_with('-'))
        return std::nullopt;
    const double sense = rest.starts_with('-') ? -1 : 1;
    rest.erase(0, rest.starts_with('-') || rest.starts_with('+') ? 1 : 0);

    double metres = 0;
    std::optional<Unit> last;
    for (std::smatch found; !rest.empty(); rest = found.suffix()) {
        if (!std::regex_search(rest, found, term, std::regex_constants::match_continuous))
            return std::nullopt;
        const auto unit = valueNamed<Unit>(found.str(4));
        const double denominator = parseNumber(found.str(3)).value_or(1);
        // Only inches may follow, and only feet.
        if (!unit || (last && (last != Unit::Foot || unit != Unit::Inch)) || !(found[1].matched || found[2].matched) ||
            denominator == 0)
            return std::nullopt;
        metres += (parseNumber(found.str(1)).value_or(0) + parseNumber(found.str(2)).value_or(0) / denominator) *
                  metresPer(*unit);
        last = unit;
    }
    return last ? std::optional(sense * metres) : std::nullopt;
}

std::string inModelUnits(std::string_view text, double metresPerUnit) {
    std::string plain;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find_first_of(",=", start), text.size());
        const std::string_view piece = text.substr(start, end - start);
        const auto metres = parseLength(piece);
        plain += metres ? formatNumber(*metres / metresPerUnit, 14) : std::string(piece);
        plain += text.substr(end, 1);
        start = end + 1;
    }
    return plain;
}

std::string formatLength(double modelUnits, double metresPerUnit, int digits) {
    if (const auto own = unitOfSize(metresPerUnit); own == Unit::Inch || own == Unit::Foot)
        return formatNumber(modelUnits, digits) + " " + nameOf(*own);
    const double metres = modelUnits * metresPerUnit;
    Unit handiest = metres == 0 ? Unit::Metre : Unit::Millimetre;
    for (const Unit unit : {Unit::Centimetre, Unit::Metre, Unit::Kilometre})
        if (std::abs(metres) >= metresPer(unit) * (1 - 1e-9))
            handiest = unit;
    return formatNumber(metres / metresPer(handiest), digits) + " " + nameOf(handiest);
}

double roundStep(double limit) {
    const double power = std::pow(10.0, std::floor(std::log10(limit) + 1e-12));
    for (const double step : {5.0, 2.0})
        if (step * power <= limit)
            return step * power;
    return power;
}

} // namespace oriel
