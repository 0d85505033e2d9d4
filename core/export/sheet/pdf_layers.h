#pragma once

#include "core/base/output_file.h"
#include "core/base/text.h"

namespace oriel {

/// Writes a PDF file that Cairo made, with each of its forms in a layer, which Cairo cannot do itself. `layers` has a
/// plain ASCII name for each form, in the order in which they were painted. The file must be of version 1.4, whose
/// objects are not compressed. Throws Error.
void writeWithLayers(std::string_view pdf, const Texts& layers, OutputFile& file);

} // namespace oriel
