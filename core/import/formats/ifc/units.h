#pragma once

#include "core/import/formats/ifc/step_file.h"

namespace oriel::ifc {

/// What a project measures in.
class Units {
public:
    explicit Units(const Value& project);

    double metres = 1;  ///< In its unit of length.
    double radians = 1; ///< In its unit of angle.
    bool statesLength = false;

    /// For a measure's type, such as IFCAREAMEASURE; empty if it has no unit.
    std::string symbolOfMeasure(std::string_view type) const;

private:
    std::map<std::string, std::string> m_symbols; ///< By what they measure, such as AREA.
};

std::string symbolOfUnit(const Value& unit);
/// In metres; nothing if it is no usable unit of length.
std::optional<double> lengthOfUnit(const Value& unit);

} // namespace oriel::ifc
