#pragma once

#include "core/base/named_enum.h"

#include <optional>
#include <string>

namespace oriel {

enum class Unit { Micrometre, Millimetre, Centimetre, Metre, Kilometre, Inch, Foot };

Texts namesOf(Unit);
double metresPer(Unit unit);
/// The unit of this size, if it has a name.
std::optional<Unit> unitOfSize(double metres);
/// Such as "12.5 cm": metric lengths get the handiest prefix, inches and feet stay as they are.
std::string formatLength(double modelUnits, double metresPerUnit, int digits = 4);
/// In metres, for a text that names its unit: `64mm`, `2.5 in`, `5' 3 1/2"`.
std::optional<double> parseLength(std::string_view text);
/// The text with each such length as a plain number. Lengths stand between commas, or after an equals sign.
std::string inModelUnits(std::string_view text, double metresPerUnit);
/// The largest of 1, 2 and 5 times a power of ten that is at most `limit`.
double roundStep(double limit);

} // namespace oriel
