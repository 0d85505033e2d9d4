#pragma once

#include "core/import/images.h"

#include <string>

/// One decoder for each kind of picture. They throw Error with the cause alone.
namespace oriel::pictures {

struct Request {
    std::string_view encoded;
    LinearAs meaning;
    const Progress& progress;
};

DecodedImage decodePng(const Request& request);
DecodedImage decodeTiff(const Request& request);
DecodedImage decodeExr(const Request& request);
DecodedImage decodeDds(const Request& request);
DecodedImage decodeKtx2(const Request& request);
DecodedImage decodeWebp(const Request& request);
DecodedImage decodeRadiance(const Request& request);
/// JPEG, TGA, BMP, GIF, PSD and PNM.
DecodedImage decodeWithStb(const Request& request);

/// For a sound picture of a kind that has no decoder.
inline Error notRead(const std::string& kind) {
    Error error("it is in " + kind + ", which Oriel does not read; save it as PNG");
    return error;
}

} // namespace oriel::pictures
