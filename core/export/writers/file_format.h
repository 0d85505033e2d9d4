#pragma once

#include "core/export/writers/row_writer.h"

#include <vector>

namespace oriel {

enum class FileKind { Still, Jps, Mpo, Video, Sheet };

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
};

const std::vector<FileFormat>& fileFormats();
/// By its extension. Throws FieldError for `flag`.
const FileFormat& formatOf(const std::filesystem::path& file, const std::string& flag = "output");

} // namespace oriel
