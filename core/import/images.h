#pragma once

#include "core/scene/model/material.h"

#include <string_view>

namespace oriel {

/// Tells the format by its content: PNG, JPEG, WebP, TIFF, TGA, BMP, GIF, PSD or PNM. Throws Error.
Image decodeImage(std::string_view encoded);
bool hasTransparency(const Image& image);
/// Whether it has the lavender tint of normals that mostly point outward.
bool isNormalMap(const Image& image);

} // namespace oriel
