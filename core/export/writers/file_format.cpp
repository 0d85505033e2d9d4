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

const FileFormat& findFormat(const std::filesystem::path& file, const std::string& flag, bool forDepth) {
    Texts known;
    for (const FileFormat& format : fileFormats()) {
        if (forDepth && !format.keepsDepth)
            continue;
        if (std::ranges::count(format.extensions, lowerCase(endingOf(file))) > 0)
            return format;
        known.emplace_back(format.extensions[0]);
    }
    throw FieldError(flag, inQuotes(file.string()) + " must end in one of " + joined(known, ", "));
}

} // namespace

const std::vector<FileFormat>& fileFormats() {
    constexpr int ours = PictureSize::longestSide;
    static const std::vector<FileFormat> formats = {
        {"PNG", {".png"}, FileKind::Still, ours, true, false, Output::Display, pngWriter},
        {"JPEG", {".jpg", ".jpeg"}, FileKind::Still, 65500, false, false, Output::Display, jpegFileWriter, true},
        {"TIFF", {".tif", ".tiff"}, FileKind::Still, ours, true, true, Output::Display, tiffWriter},
        {"WebP", {".webp"}, FileKind::Still, 16383, true, false, Output::Display, webpWriter, true},
        {"OpenEXR", {".exr"}, FileKind::Still, ours, true, true, Output::Linear, exrWriter},
        {"JPS", {".jps"}, FileKind::Jps, 65500, false, false, Output::Display, jpegFileWriter, true},
        {.name = "MPO", .extensions = {".mpo"}, .kind = FileKind::Mpo, .longestSide = 65500, .hasQuality = true},
        {.name = "VR photo",
         .extensions = {".vr.jpg"},
         .kind = FileKind::VrPhoto,
         .longestSide = 65500,
         .hasQuality = true},
        {.name = "Web tour",
         .extensions = {".html", ".htm"},
         .kind = FileKind::Tour,
         .longestSide = 16384,
         .hasQuality = true},
        {"PDF", {".pdf"}, FileKind::Sheet, 32767, true},
        {"SVG", {".svg"}, FileKind::Sheet, 32767, true},
        {"DXF", {".dxf"}, FileKind::Dxf},
        {.name = "MP4", .extensions = {".mp4"}, .kind = FileKind::Video, .longestSide = 16384, .needsEvenSides = true},
        {.name = "MOV", .extensions = {".mov"}, .kind = FileKind::Video, .longestSide = 16384, .needsEvenSides = true},
        {"GIF", {".gif"}, FileKind::Video, 4096, true}};
    return formats;
}

std::string endingOf(const std::filesystem::path& file) {
    const std::string both = file.stem().extension().string() + file.extension().string();
    return lowerCase(both) == ".vr.jpg" ? both : file.extension().string();
}

const FileFormat& formatOf(const std::filesystem::path& file) {
    return file.empty() ? fileFormats().front() : findFormat(file, outputFlag, false);
}

const FileFormat& depthFormatOf(const std::filesystem::path& file) {
    return findFormat(file, keyOf(&ExportOptions::depthFile), true);
}

} // namespace oriel
