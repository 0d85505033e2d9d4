#pragma once

#include "core/export/sheet/sheet.h"

namespace oriel {

/// With a row for each find, numbered from 1. Its texts cannot be taken for formulas.
std::string sizesCsv(std::span<const FindSize> finds);
/// A drawing for each page that the table needs.
std::vector<Drawing> sizeTablePages(std::span<const FindSize> finds, const PaperBox& room);

} // namespace oriel
