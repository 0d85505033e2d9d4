#pragma once

#include "core/import/formats/scans/coordinate_system.h"

namespace oriel::scans {

/// A named number among the bytes that follow a point's standard fields.
struct ExtraField {
    std::string name;
    size_t offset = 0; ///< In the record.
    int type = 1;      ///< 1 to 10: unsigned and signed integers of 1, 2, 4 and 8 bytes, then float and double.
    double scale = 1;
    double shift = 0;
    std::optional<double> noData;

    /// Not a number where the record has no data.
    float valueIn(const char* record) const;
};

struct LasHeader {
    int format = 0; ///< Of the point records, 0 to 10.
    size_t recordLength = 0;
    size_t pointOffset = 0; ///< In the file.
    size_t count = 0;
    glm::dvec3 scale{1};
    glm::dvec3 offset{0};
    Box bounds; ///< As stated, which may be wrong.
    CoordinateSystem system;
    std::vector<ExtraField> extras;
    std::optional<std::string_view> compression; ///< The record that describes it, in a LAZ file.
    bool lacksLastRecords = false;               ///< Some of those that should follow the points are not there.

    /// Whether records are laid out as LAS 1.4 introduced.
    bool isExtended() const { return format >= 6; }
    /// In the record; 0 if there is no colour.
    size_t colourOffset() const;
};

/// Throws Error.
LasHeader readLasHeader(std::string_view file);

} // namespace oriel::scans
