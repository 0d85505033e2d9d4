#include "core/import/formats/ifc/units.h"

#include "core/base/text.h"

#include <cmath>

namespace oriel::ifc {
namespace {

struct Prefix {
    const char* symbol = "";
    double factor = 1;
};

Prefix prefixOf(const Value& unit) {
    static const std::map<std::string, Prefix> prefixes = {
        {"GIGA", {"G", 1e9}},   {"MEGA", {"M", 1e6}}, {"KILO", {"k", 1e3}},   {"HECTO", {"h", 1e2}},
        {"DECA", {"da", 10}},   {"DECI", {"d", 0.1}}, {"CENTI", {"c", 0.01}}, {"MILLI", {"m", 1e-3}},
        {"MICRO", {"µ", 1e-6}}, {"NANO", {"n", 1e-9}}};
    const auto found = prefixes.find(unit[2].text());
    return found == prefixes.end() ? Prefix() : found->second;
}

/// In metres or radians.
double sizeOfUnit(Value unit) {
    double size = 1;
    for (int step = 0; step < 8 && unit.type().starts_with("IFCCONVERSIONBASEDUNIT"); ++step) {
        size *= unit[3][0].number();
        unit = unit[3][1];
    }
    size *= prefixOf(unit).factor;
    if (!(size > 1e-12 && size < 1e12))
        throw Error("its unit of length or angle has no usable size");
    return size;
}

std::string symbolOfNamedUnit(const Value& unit) {
    static const std::map<std::string, std::string> symbols = {
        {"metre", "m"},           {"square metre", "m²"}, {"cubic metre", "m³"}, {"gram", "g"},
        {"second", "s"},          {"radian", "rad"},      {"degree", "°"},       {"kelvin", "K"},
        {"degree celsius", "°C"}, {"watt", "W"},          {"newton", "N"},       {"pascal", "Pa"},
        {"joule", "J"},           {"ampere", "A"},        {"volt", "V"},         {"hertz", "Hz"},
        {"lumen", "lm"},          {"lux", "lx"},          {"candela", "cd"},     {"foot", "ft"},
        {"square foot", "ft²"},   {"cubic foot", "ft³"},  {"inch", "in"},        {"square inch", "in²"},
        {"cubic inch", "in³"},    {"pound", "lb"}};
    const bool isMetric = unit.is("IFCSIUNIT");
    const std::string name = replaced(lowerCase(unit[isMetric ? 3 : 2].text()), "_", " ");
    const auto found = symbols.find(name);
    return (isMetric ? prefixOf(unit).symbol : "") + (found == symbols.end() ? name : found->second);
}

} // namespace

std::string symbolOfUnit(const Value& unit) {
    if (unit.is("IFCMONETARYUNIT"))
        return unit[0].text();
    if (!unit.is("IFCDERIVEDUNIT"))
        return symbolOfNamedUnit(unit);
    Texts above;
    Texts below;
    for (const Value& element : unit[0].items()) {
        const double exponent = element[1].isNumber() ? element[1].number() : 1;
        const double power = std::abs(exponent);
        const std::string raised = power == 1 ? "" : power == 2 ? "²" : power == 3 ? "³" : "^" + formatNumber(power);
        (exponent < 0 ? below : above).push_back(symbolOfNamedUnit(element[0]) + raised);
    }
    const std::string divisor = below.size() > 1 ? "(" + joined(below, "·") + ")" : joined(below, "");
    return (above.empty() ? "1" : joined(above, "·")) + (below.empty() ? "" : "/" + divisor);
}

std::optional<double> lengthOfUnit(const Value& unit) {
    try {
        return unit && unit[1].text() == "LENGTHUNIT" ? std::optional(sizeOfUnit(unit)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

Units::Units(const Value& project) {
    for (const Value& unit : project[8][0].items()) {
        const std::string kind = unit.is("IFCMONETARYUNIT") ? "MONETARY" : replaced(unit[1].text(), "UNIT", "");
        if (!m_symbols.emplace(kind, symbolOfUnit(unit)).second)
            continue;
        if (kind == "LENGTH") {
            metres = sizeOfUnit(unit);
            statesLength = true;
        } else if (kind == "PLANEANGLE") {
            // Exporters round the degree, some to as little as four digits.
            constexpr double degree = M_PI / 180;
            radians = std::abs(sizeOfUnit(unit) / degree - 1) < 0.01 ? degree : sizeOfUnit(unit);
        }
    }
}

std::string Units::symbolOfMeasure(std::string_view type) const {
    if (!type.ends_with("MEASURE"))
        return {};
    std::string kind(type);
    for (const char* word : {"IFC", "POSITIVE", "NONNEGATIVE", "MEASURE"})
        kind = replaced(kind, word, "");
    const auto found = m_symbols.find(kind);
    return found == m_symbols.end() ? "" : found->second;
}

} // namespace oriel::ifc
