#include "core/export/job/film_checks.h"

#include "core/base/file_bytes.h"
#include "core/export/job/plate_views.h"
#include "core/params/key_within.h"

namespace oriel {
namespace {

[[noreturn]] void refuseFilmOption(auto member, const std::string& cause) {
    throw FieldError(keyWithin(&ExportOptions::film, member), cause);
}

void checkBitDepth(const ExportJob& job, const FileFormat& format) {
    if (job.options.bitDepth && format.output == Output::Linear)
        throw FieldError(keyOf(&ExportOptions::bitDepth),
                         "does not apply to " + std::string(format.name) + ", which holds half floats");
    const bool isDeepStill =
        (format.name == "PNG" || format.name == "TIFF") && !makesSheet(job) && !job.options.map.isAsked();
    if (job.options.bitDepth == BitDepth::Sixteen && !isDeepStill &&
        codecOf(job.options, format).value_or(VideoCodec::H264) == VideoCodec::H264)
        throw FieldError(keyOf(&ExportOptions::bitDepth),
                         "16 needs a PNG or TIFF picture that is no sheet or map, or --codec h265 or prores");
}

} // namespace

void checkFilmOptions(const ExportJob& job) {
    const FileFormat& format = formatOf(job.output);
    const FilmOptions& film = job.options.film;
    const std::optional<VideoCodec> codec = codecOf(job.options, format);
    if (film.codec && !codec)
        refuseFilmOption(&FilmOptions::codec, "needs an MP4 or MOV file");
    if (codec == VideoCodec::ProRes && format.name != "MOV")
        refuseFilmOption(&FilmOptions::codec, "ProRes needs a file that ends in .mov");
    if (!film.soundFile.empty() && !codec)
        refuseFilmOption(&FilmOptions::soundFile, "needs an MP4 or MOV file");
    if (format.kind == FileKind::Video && (film.resumes || film.frameDigits))
        film.resumes ? refuseFilmOption(&FilmOptions::resumes, "needs numbered frames, as a video is written whole")
                     : refuseFilmOption(&FilmOptions::frameDigits, "needs numbered frames");
    if (film.subframes > 1 && job.options.sequence == Sequence::Day)
        refuseFilmOption(&FilmOptions::subframes, "does not apply to a sequence through a day");
    checkBitDepth(job, format);

    const bool isOfPages = makesSheet(job) || format.kind == FileKind::Tour ||
                           job.options.views.is(ViewGroup::Layout) || job.options.map.isAsked();
    View flagged;
    job.overrides.assignTo(flagged.rangeFields());
    if (isOfPages && (!flagged.warpFile.empty() || job.options.isTestPattern || job.options.printSize))
        throw FieldError(!flagged.warpFile.empty() ? keyOf(&View::warpFile)
                                                   : (job.options.printSize ? keyOf(&ExportOptions::printSize)
                                                                            : keyOf(&ExportOptions::isTestPattern)),
                         "does not apply to a sheet, a tour, a layout or a map");
    try {
        if (!film.soundFile.empty())
            mapFile(film.soundFile);
    } catch (const Error& error) {
        throw FileError(film.soundFile, error.what());
    }
}

std::optional<Flight> flightOf(const ExportJob& job) {
    const std::string& name = job.options.film.flight;
    if (name.empty())
        return std::nullopt;
    const auto flight = std::ranges::find(job.flights, name, &Flight::name);
    if (flight == job.flights.end())
        throw ModelMismatch(keyWithin(&ExportOptions::film, &FilmOptions::flight),
                            "the scene has no flight " + inQuotes(name) + "; oriel info lists them");
    return *flight;
}

std::optional<VideoCodec> codecOf(const ExportOptions& options, const FileFormat& format) {
    if (format.name != "MP4" && format.name != "MOV")
        return std::nullopt;
    return options.film.codec.value_or(format.name == "MOV" ? VideoCodec::ProRes : VideoCodec::H264);
}

bool hasSixteenBits(const ExportOptions& options, const FileFormat& format) {
    return options.bitDepth ? options.bitDepth == BitDepth::Sixteen : codecOf(options, format) == VideoCodec::ProRes;
}

bool isWholePicture(const std::filesystem::path& file) {
    try {
        const Bytes bytes = mapFile(file);
        if (bytes.view.starts_with("\x89PNG"))
            return bytes.view.ends_with("IEND\xAE\x42\x60\x82");
        return bytes.view.starts_with("\xFF\xD8") ? bytes.view.ends_with("\xFF\xD9") : !bytes.view.empty();
    } catch (const Error&) {
        return false;
    }
}

} // namespace oriel
