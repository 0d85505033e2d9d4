#pragma once

#include "core/export/job/export_job.h"
#include "core/export/writers/file_format.h"

namespace oriel {

/// Throws FieldError for an option of films or shows that does not suit the job's kind of file, and FileError for a
/// sound that is not there.
void checkFilmOptions(const ExportJob& job);

/// The one that the options name, if any. Throws ModelMismatch.
std::optional<Flight> flightOf(const ExportJob& job);

/// Nothing for a format that has no choice.
std::optional<VideoCodec> codecOf(const ExportOptions& options, const FileFormat& format);

bool hasSixteenBits(const ExportOptions& options, const FileFormat& format);

/// Oriel never leaves half a file, but a copy between machines may. PNG and JPEG files show that by their ends.
bool isWholePicture(const std::filesystem::path& file);

} // namespace oriel
