#include "core/export/picture_sink.h"

#include "core/export/job/film_checks.h"
#include "core/export/tour/tour_page.h"
#include "core/export/writers/video.h"

namespace oriel {
namespace {

class StillSink final : public PictureSink {
public:
    StillSink(const FileFormat& format, OutputFile& file) : m_format(format), m_file(file) {}

    RowWriter& start(const OutputImage& image) override {
        PictureSpec spec = image.writtenSpec();
        if (m_format.kind == FileKind::Jps)
            spec.segments = {jpsSegment()};
        return *(m_writer = m_format.writer(m_file, spec));
    }
    void endPicture() override { m_writer->finish(); }

private:
    const FileFormat& m_format;
    OutputFile& m_file;
    std::unique_ptr<RowWriter> m_writer;
};

class VideoSink final : public PictureSink {
public:
    VideoSink(VideoSpec video, OutputFile& file, Warn warn)
        : m_video(std::move(video)), m_file(file), m_warn(std::move(warn)) {}

    RowWriter& start(const OutputImage& image) override {
        if (!m_writer) {
            if (m_video.codec)
                m_video.boxes = VideoBoxes::of(image.parts[0].frame, image.warp != nullptr);
            m_warn(m_video.boxes.warning);
            m_warn(frameRateWarning(m_video));
            m_writer = videoWriter(m_file, image.writtenSpec(), m_video);
        }
        return *m_writer;
    }
    void endPicture() override {}
    void endFile() override { m_writer->finish(); }

private:
    VideoSpec m_video;
    OutputFile& m_file;
    Warn m_warn;
    std::unique_ptr<RowWriter> m_writer;
};

/// For the files that hold JPEG pictures.
class JpegSink : public PictureSink {
protected:
    RowWriter& startJpeg(const PictureSpec& spec) {
        return *(m_writer = jpegWriter([this](std::string_view bytes) { m_bytes += bytes; }, spec));
    }
    std::string finishedJpeg() {
        m_writer->finish();
        return std::exchange(m_bytes, {});
    }

private:
    std::string m_bytes;
    std::unique_ptr<RowWriter> m_writer;
};

class EyePairSink final : public JpegSink {
public:
    EyePairSink(FileKind kind, OutputFile& file) : m_kind(kind), m_file(file) {}

    RowWriter& start(const OutputImage& image) override {
        PictureSpec spec = image.writtenSpec();
        const Frame& frame = image.parts[0].frame;
        if (m_kind == FileKind::Mpo)
            spec.segments = mpoSegments(spec, int(m_eyes.size()) + 1, frame.separation * frame.stage->metresPerUnit());
        return startJpeg(spec);
    }
    void endPicture() override { m_eyes.push_back(finishedJpeg()); }
    void endFile() override {
        m_file.append((m_kind == FileKind::Mpo ? joinedMpo : joinedVrPhoto)(std::move(m_eyes.at(0)), m_eyes.at(1)));
    }

private:
    FileKind m_kind;
    OutputFile& m_file;
    Texts m_eyes;
};

class TourSink final : public JpegSink {
public:
    TourSink(const Json& tour, OutputFile& file) : m_file(file) { m_file.append(tourPageStart(tour)); }

    RowWriter& start(const OutputImage& image) override {
        PictureSpec spec = image.writtenSpec();
        spec.xmp.clear(); // A tour is for others, who need not learn the model's coordinates.
        return startJpeg(spec);
    }
    void endPicture() override { m_file.append(tourPagePicture(m_count++, finishedJpeg())); }
    void endFile() override { m_file.append(tourPageEnd()); }

private:
    OutputFile& m_file;
    size_t m_count = 0;
};

} // namespace

std::unique_ptr<PictureSink> PictureSink::make(const ExportPlan& plan, const ExportPlan::File& planned,
                                               OutputFile& file, Warn warn) {
    const ExportOptions& options = plan.options;
    if (plan.tour)
        return std::make_unique<TourSink>(*plan.tour, file);
    if (plan.format->holdsBothEyes())
        return std::make_unique<EyePairSink>(plan.format->kind, file);
    if (plan.format->kind != FileKind::Video)
        return std::make_unique<StillSink>(*plan.format, file);
    const double skipped = (options.frames.value_or(FrameRange()).first - 1) / options.frameRate().perSecond();
    return std::make_unique<VideoSink>(VideoSpec{codecOf(options, *plan.format), options.frameRate(),
                                                 planned.pictures.size(), options.film.soundFile, skipped},
                                       file, std::move(warn));
}

} // namespace oriel
