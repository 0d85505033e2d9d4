#pragma once

#include "core/scene/marks/mark.h"

namespace oriel {

enum class MarkUnit { Millimetre, Centimetre, Metre, Kilometre, Inch, Foot, FeetAndInches };

Texts namesOf(MarkUnit);

/// How all of a scene's lengths are written.
struct MarkStyle {
    std::optional<MarkUnit> unit;
    std::optional<int> decimals;

    Fields fields();
    bool operator==(const MarkStyle&) const = default;
};

/// Writes a stage's measures in one unit. It must not outlive the stage.
class MeasureFormat {
public:
    MeasureFormat(const MarkStyle& style, const Stage& stage);

    /// Such as `4.050 m` or `13′ 3 1/2″`.
    std::string length(double modelUnits) const;
    /// Such as `12.500 m³`.
    std::string volume(double cubicModelUnits) const;
    /// In the model's own units, as flags take them.
    std::string coordinates(glm::dvec3 world) const;
    /// With its unit; empty for a pin.
    std::string valueOf(const Mark& mark) const;
    /// A table with a row for each mark, at full precision. Its texts cannot be taken for formulas.
    std::string csvOf(const Marks& marks) const;

private:
    /// With its unit's symbol; feet and inches are decimal feet.
    std::pair<double, std::string> quantityOf(const Mark& mark) const;

    const Stage& m_stage;
    MarkUnit m_unit;
    int m_decimals;
    double m_perModelUnit;
};

struct Circle {
    glm::dvec3 centre;
    double radius; ///< Infinite for points in a line.
};

Circle circleThrough(std::span<const glm::dvec3> three);

/// In model units, their squares or degrees; 0 for a pin. An area is that of the polygon seen square on; a height is
/// positive when the second point lies above the first.
double measureOf(MarkKind kind, std::span<const glm::dvec3> points, UpAxis upAxis);

} // namespace oriel
