#include "core/scene/marks/measuring.h"

#include "core/params/bind.h"
#include "core/scene/marks/figures.h"
#include "core/scene/marks/volume.h"

#include <charconv>
#include <cmath>

namespace oriel {
namespace {

Unit baseOf(MarkUnit unit) {
    return unit == MarkUnit::FeetAndInches ? Unit::Foot : valueNamed<Unit>(nameOf(unit)).value();
}

MarkUnit usualUnit(const Stage& stage) {
    if (const auto own = unitOfSize(stage.metresPerUnit()); own == Unit::Inch || own == Unit::Foot)
        return own == Unit::Inch ? MarkUnit::Inch : MarkUnit::Foot;
    // Of the whole first model, so that hiding parts does not change it.
    const double metres = stage.scenes().empty() ? 0 : stage.wholeSizeOf(0) * stage.metresPerUnit();
    return metres < 2 ? MarkUnit::Millimetre : (metres < 50'000 ? MarkUnit::Metre : MarkUnit::Kilometre);
}

std::string fixed(double number, int decimals) {
    std::array<char, 400> buffer{};
    const double step = std::pow(10, -decimals);
    number = std::abs(number) < step / 2 ? 0 : number; // Never "-0.0".
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number, std::chars_format::fixed, decimals).ptr};
}

/// To the nearest inch, halved `halvings` times.
std::string feetAndInches(double feet, int halvings) {
    int64_t parts = int64_t(1) << halvings;
    const int64_t total = std::llround(std::min(std::abs(feet), 1e12) * 12 * double(parts));
    int64_t fraction = total % parts;
    std::string text = (feet < 0 && total > 0 ? "-" : "") + std::to_string(total / parts / 12) + "′ " +
                       std::to_string(total / parts % 12);
    for (; fraction > 0 && fraction % 2 == 0; parts /= 2)
        fraction /= 2;
    return text + (fraction > 0 ? " " + std::to_string(fraction) + "/" + std::to_string(parts) : "") + "″";
}

/// Cut, fill, the share without data, and the base; all empty for another kind of mark.
std::string volumeCells(const Mark& mark, const Stage& stage, double perModelUnit) {
    if (mark.kind != MarkKind::Volume)
        return ",,,";
    const CutAndFill volume = volumeOf(mark, stage);
    const auto cell = [&](double cubic) {
        return volume.missingShare == 1 ? "" : formatNumber(cubic * std::pow(perModelUnit, 3), 7);
    };
    const VolumeBase& base = mark.base;
    return joined(Texts{cell(volume.cut), cell(volume.fill), formatNumber(volume.missingShare, 4),
                        base.model ? "model " + std::to_string(*base.model + 1)
                                   : (base.level ? formatNumber(*base.level) : "corners")},
                  ",");
}

} // namespace

Texts namesOf(MarkUnit) {
    return {"mm", "cm", "m", "km", "in", "ft", "ft-in"};
}

Fields MarkStyle::fields() {
    return {field(unit, {"mark-unit", "Unit", "", "For all measurements; automatic suits the model."}),
            field(decimals, {"mark-decimals",
                             "Decimals",
                             "count",
                             "Of all measurements. With ft-in, how often the inch is halved: 3 gives eighths.",
                             {0, 9}})};
}

Circle circleThrough(std::span<const glm::dvec3> three) {
    const glm::dvec3 a = three[0] - three[2];
    const glm::dvec3 b = three[1] - three[2];
    const glm::dvec3 normal = glm::cross(a, b);
    if (glm::length(normal) <= 1e-9 * glm::length(a) * glm::length(b))
        return {three[1], infinity};
    const glm::dvec3 offset =
        glm::cross(glm::dot(a, a) * b - glm::dot(b, b) * a, normal) / (2 * glm::dot(normal, normal));
    return {three[2] + offset, glm::length(offset)};
}

std::string withDecimals(double number, int decimals) {
    return fixed(number, decimals);
}

SurveyFigures::SurveyFigures(const MarkStyle& style, const Stage& stage) {
    const MarkUnit unit = style.unit.value_or(usualUnit(stage));
    m_unit = unit == MarkUnit::Kilometre ? Unit::Metre : baseOf(unit);
    m_decimals =
        style.decimals && unit != MarkUnit::FeetAndInches ? *style.decimals : (metresPer(m_unit) < 0.1 ? 1 : 2);
    // A US survey foot must stay one foot, or coordinates would be several feet out.
    m_perModelUnit = unitOfSize(stage.metresPerUnit()) == m_unit ? 1 : stage.metresPerUnit() / metresPer(m_unit);
}

std::string SurveyFigures::ofMultiple(double modelUnits, double step) const {
    int decimals = 0;
    for (double scaled = step * m_perModelUnit; decimals < 6 && std::abs(scaled - std::round(scaled)) > 1e-4 * scaled;
         scaled *= 10)
        ++decimals;
    return fixed(modelUnits * m_perModelUnit, decimals);
}

double measureOf(MarkKind kind, std::span<const glm::dvec3> points, UpAxis upAxis) {
    double length = 0;
    glm::dvec3 area(0);
    for (size_t index = 1; index < points.size(); ++index) {
        length += glm::distance(points[index - 1], points[index]);
        area += glm::cross(points[index - 1] - points[0], points[index] - points[0]) / 2.0;
    }
    switch (kind) {
    case MarkKind::Angle:
        return glm::degrees(std::atan2(2 * glm::length(area), glm::dot(points[0] - points[1], points[2] - points[1])));
    case MarkKind::Radius:
        return circleThrough(points).radius;
    case MarkKind::Area:
        return glm::length(area);
    case MarkKind::Height:
        return glm::dot(points[1] - points[0], upVector(upAxis));
    default:
        return length;
    }
}

MeasureFormat::MeasureFormat(const MarkStyle& style, const Stage& stage)
    : m_stage(stage), m_unit(style.unit ? *style.unit : usualUnit(stage)),
      m_decimals(style.decimals.value_or(std::array{1, 2, 3, 3, 2, 2, 3}.at(size_t(m_unit)))),
      m_perModelUnit(stage.metresPerUnit() / metresPer(baseOf(m_unit))) {}

std::string MeasureFormat::length(double modelUnits) const {
    if (m_unit == MarkUnit::FeetAndInches)
        return feetAndInches(modelUnits * m_perModelUnit, m_decimals);
    return fixed(modelUnits * m_perModelUnit, m_decimals) + " " + nameOf(m_unit);
}

std::string MeasureFormat::volume(double cubicModelUnits) const {
    return fixed(cubicModelUnits * std::pow(m_perModelUnit, 3), m_unit == MarkUnit::FeetAndInches ? 2 : m_decimals) +
           " " + nameOf(baseOf(m_unit)) + "³";
}

std::string MeasureFormat::coordinates(glm::dvec3 world) const {
    const int decimals = std::clamp(m_decimals + int(std::ceil(std::log10(m_perModelUnit) - 1e-9)), 0, 12);
    return fixed(world.x, decimals) + ", " + fixed(world.y, decimals) + ", " + fixed(world.z, decimals);
}

std::pair<double, std::string> MeasureFormat::quantityOf(const Mark& mark) const {
    if (mark.kind == MarkKind::Volume)
        return {volumeOf(mark, m_stage).net() * std::pow(m_perModelUnit, 3), nameOf(baseOf(m_unit)) + "³"};
    const double measure = measureOf(mark.kind, mark.worldPoints(m_stage), m_stage.upAxis());
    if (mark.kind == MarkKind::Angle)
        return {measure, "°"};
    if (mark.kind == MarkKind::Area)
        return {measure * m_perModelUnit * m_perModelUnit, nameOf(baseOf(m_unit)) + "²"};
    return {measure * m_perModelUnit, nameOf(baseOf(m_unit))};
}

std::string MeasureFormat::valueOf(const Mark& mark) const {
    if (mark.kind == MarkKind::Volume)
        return volumeText(volumeIfReady(mark, m_stage), *this);
    const auto [value, unit] = quantityOf(mark);
    switch (mark.kind) {
    case MarkKind::Pin:
        return {};
    case MarkKind::Angle:
        return fixed(value, 1) + unit;
    case MarkKind::Area:
        return fixed(value, m_unit == MarkUnit::FeetAndInches ? 2 : m_decimals) + " " + unit;
    case MarkKind::Radius:
        return "R " + (std::isinf(value) ? "∞" : length(value / m_perModelUnit));
    case MarkKind::Height:
        return (value > 0 ? "+" : "") + length(value / m_perModelUnit);
    default:
        return length(value / m_perModelUnit);
    }
}

std::string MeasureFormat::csvOf(const Marks& marks) const {
    constexpr int digits = 12;
    const bool hasVolumes = std::ranges::count(marks, MarkKind::Volume, &Mark::kind) > 0;
    std::string table =
        "number,kind,text,value,unit,x,y,z,shown" + std::string(hasVolumes ? ",cut,fill,missing,base" : "") + "\r\n";
    for (size_t index = 0; index < marks.size(); ++index) {
        const Mark& mark = marks[index];
        const auto [value, unit] = quantityOf(mark);
        const glm::dvec3 first = mark.points.front().inWorld(m_stage);
        const bool isPin = mark.kind == MarkKind::Pin;
        const bool lacksValue = isPin || (mark.kind == MarkKind::Volume && volumeOf(mark, m_stage).missingShare == 1);
        // Spreadsheets may take the file for Latin-1, so the units are ASCII.
        const Texts cells = {std::to_string(index + 1),
                             nameOf(mark.kind),
                             csvText(mark.note),
                             lacksValue ? "" : formatNumber(value, digits),
                             isPin ? "" : replaced(replaced(replaced(unit, "³", "3"), "²", "2"), "°", "deg"),
                             formatNumber(first.x, digits),
                             formatNumber(first.y, digits),
                             formatNumber(first.z, digits),
                             mark.isShown ? "yes" : "no"};
        table += joined(cells, ",") + (hasVolumes ? "," + volumeCells(mark, m_stage, m_perModelUnit) : "") + "\r\n";
    }
    return table;
}

} // namespace oriel
