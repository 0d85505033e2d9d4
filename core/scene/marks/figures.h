#pragma once

#include "core/scene/marks/measuring.h"

namespace oriel {

/// Never "-0.0".
std::string withDecimals(double number, int decimals);

/// Writes heights and coordinates as bare numbers, as maps have them: in the style's unit, with decimal feet for feet
/// and inches, and metres for kilometres.
class SurveyFigures {
public:
    SurveyFigures(const MarkStyle& style, const Stage& stage);

    std::string unit() const { return nameOf(m_unit); }
    /// To the centimetre or the like, unless the style says otherwise.
    std::string of(double modelUnits) const { return withDecimals(modelUnits * m_perModelUnit, m_decimals); }
    /// With the decimals that multiples of `step` need.
    std::string ofMultiple(double modelUnits, double step) const;
    /// The largest step that is round in this unit and at most `limit`; both are in model units.
    double roundStepUpTo(double limit) const { return roundStep(limit * m_perModelUnit) / m_perModelUnit; }

private:
    Unit m_unit;
    int m_decimals;
    double m_perModelUnit;
};

} // namespace oriel
