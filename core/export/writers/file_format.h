#pragma once

#include "core/export/writers/row_writer.h"

#include <vector>

namespace oriel {

enum class FileKind { Still, Jps, Mpo, Video, Sheet, Dxf, VrPhoto, Tour };

struct FileFormat {
    std::string_view name;
    std::vector<std::string_view> extensions;
    FileKind kind = FileKind::Still;
    int longestSide = 0;
    bool keepsAlpha = false;
    bool keepsDepth = false;
    Output output = Output::Display;
    /// Null for the kinds that are put together from several pictures.
    std::unique_ptr<RowWriter> (*writer)(OutputFile&, const PictureSpec&) = nullptr;
    bool hasQuality = false;
    bool needsEvenSides = false;

    /// As two pictures in one file.
    bool holdsBothEyes() const { return kind == FileKind::Mpo || kind == FileKind::VrPhoto; }
};

const std::vector<FileFormat>& fileFormats();
constexpr const char* outputFlag = "output";

/// Its extension, or both of `.vr.jpg`.
std::string endingOf(const std::filesystem::path& file);

/// By its extension; PNG for a picture with no name, which stays in memory. Throws FieldError.
const FileFormat& formatOf(const std::filesystem::path& file);
/// Of those that can hold depths. Throws FieldError.
const FileFormat& depthFormatOf(const std::filesystem::path& file);

} // namespace oriel
