#include "core/export/writers/file_format.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/job/export_options.h"

#include <algorithm>

namespace oriel {
namespace {

std::unique_ptr<RowWriter> jpegFileWriter(OutputFile& file, const PictureSpec& spec) {
    return jpegWriter([&file](std::string_view bytes) { file.append(bytes); }, spec);
}

} // namespace

const std::vector<FileFormat>& fileFormats() {
    constexpr int ours = PictureSize::longestSide;
    static const std::vector<FileFormat> formats = {
        {"PNG", {".png"}, FileKind::Still, ours, true, false, Output::Display, pngWriter},
        {"JPEG", {".jpg", ".jpeg"}, FileKind::Still, 65500, false, false, Output::Display, jpegFileWriter},
        {"TIFF", {".tif", ".tiff"}, FileKind::Still, ours, true, true, Output::Display, tiffWriter},
        {"WebP", {".webp"}, FileKind::Still, 16383, true, false, Output::Display, webpWriter},
        {"OpenEXR", {".exr"}, FileKind::Still, ours, true, true, Output::Linear, exrWriter},
        {"JPS", {".jps"}, FileKind::Jps, 65500, false, false, Output::Display, jpegFileWriter},
        {"MPO", {".mpo"}, FileKind::Mpo, 65500},
        {"PDF", {".pdf"}, FileKind::Sheet, 16000},
        {"MP4", {".mp4"}, FileKind::Video, 16384},
        {"GIF", {".gif"}, FileKind::Video, 4096, true}};
    return formats;
}

const FileFormat& formatOf(const std::filesystem::path& file, const std::string& flag) {
    Texts known;
    for (const FileFormat& format : fileFormats()) {
        if (flag == "depth" && !format.keepsDepth)
            continue;
        if (std::ranges::count(format.extensions, lowerCase(file.extension().string())) > 0)
            return format;
        known.emplace_back(format.extensions[0]);
    }
    throw FieldError(flag, inQuotes(file.string()) + " must end in one of " + joined(known, ", "));
}

} // namespace oriel
