#pragma once

#include "core/base/progress.h"
#include "core/scene/model/material.h"

#include <string_view>

namespace oriel {

/// What bytes are made of a picture that holds linear values, as OpenEXR and float TIFF do.
enum class LinearAs {
    Colour,    ///< 0 to 1, in sRGB.
    Data,      ///< 0 to 1, as they are.
    SignedData ///< −1 to 1.
};

struct DecodedImage {
    Image image;
    bool wasLinear = false; ///< Otherwise it is the same for every LinearAs.
};

/// Tells the format by its content; docs/formats.md lists them. Throws Error with the cause alone.
DecodedImage decodeImage(std::string_view encoded, LinearAs meaning, const Progress& progress = {});
/// As a colour picture.
Image decodeImage(std::string_view encoded);

bool hasTransparency(const Image& image);
/// Whether it has the lavender tint of normals that mostly point outward.
bool isNormalMap(const Image& image);
/// Of linear normals that were decoded as Data: whether they lean about 0, and not about a half.
bool holdsSignedNormals(const Image& image);

} // namespace oriel
