#include "core/export/export.h"

#include "core/base/text.h"
#include "core/export/job/export_plan.h"
#include "core/export/job/sizing.h"
#include "core/export/metadata/metadata.h"
#include "core/export/page/sheet.h"
#include "core/view/comfort.h"
#include "core/view/framing/framing.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace oriel {
namespace {

namespace fs = std::filesystem;

constexpr size_t mostXmpBytes = 65'000; // What a JPEG segment holds.
constexpr size_t mostPixelsInMemory = 250'000'000;

OutputImage outputImageOf(const Picture& picture, const ExportOptions& options, Output output, StageSource& stages) {
    OutputImage image{
        {picture.size, output, false, options.scale ? options.dotsPerInch() : options.dpi, options.quality},
        {},
        options.samples};
    for (const Picture::Part& part : picture.parts) {
        image.parts.push_back(
            {makeFrame(stages.get(part.shot), part.shot.view, part.shot.look, part.eyeSize), part.corner});
        image.parts.back().frame.grid = options.grid;
        image.spec.hasAlpha = output != Output::Depth && part.shot.look.background.isTransparent();
    }
    return image;
}

class Exporter {
public:
    Exporter(const ExportJob& job, Progress progress)
        : m_format(formatOf(job.output)), m_stages(job.scenes),
          m_job(m_format.kind == FileKind::Sheet ? job : fittedToPaper(job, m_stages)), m_options(m_job.options),
          m_progress(std::move(progress)) {}

    /// Checks the job.
    ExportOutline prepare() {
        if (!m_options.depthFile.empty())
            formatOf(m_options.depthFile, "depth");
        if (m_format.kind == FileKind::Sheet) {
            const Sheet sheet(m_job, m_stages);
            return {{filledName(m_job.output, {}, m_job.scenes)}, sheet.pixelSize(), 0, sheet.scale()};
        }
        m_pictures = picturesOf(m_job, m_format, m_stages);
        std::vector<fs::path> files;
        std::set<fs::path> taken;
        const auto add = [&](const char* flag, const fs::path& file) {
            if (!taken.insert(fs::absolute(file).lexically_normal()).second)
                throw FieldError(flag, "two files would both be called " + inQuotes(file.string()));
            files.push_back(file);
        };
        for (const auto& [file, indices] : groupedByFile())
            add("output", file);
        for (size_t index = 0; index < m_pictures.size() && !m_options.depthFile.empty(); ++index)
            add("depth", filledName(m_options.depthFile, m_pictures[index].labels, m_job.scenes));
        if (!m_options.cameraFile.empty())
            add("camera-json", filledName(m_options.cameraFile, {}, m_job.scenes));
        std::set<std::string> frames;
        for (const Picture& picture : m_pictures)
            if (picture.labels.contains("frame"))
                frames.insert(picture.labels.at("frame"));
        return {files, m_pictures[0].size, frames.size(), m_options.scale};
    }

    ExportResult run(ImagePainter& painter) {
        prepare();
        m_painter = &painter;
        if (m_format.kind == FileKind::Sheet) {
            OutputFile file(filledName(m_job.output, {}, m_job.scenes));
            file.append(Sheet(m_job, m_stages).pdf(painter, m_progress));
            commit(file);
        } else {
            for (const auto& [file, indices] : groupedByFile())
                writeFile(file, indices);
            writeCameras();
        }
        if (m_options.scale || m_options.scaleBar || m_format.kind == FileKind::Sheet) {
            Shot shot = m_job.shot;
            for (const auto& [key, value] : m_job.overrides)
                if (key == "units")
                    findField(shot.staging.fields(), key)->setText(value);
            warn(unitsWarning(*m_stages.get(shot), shot.staging));
        }
        for (const std::string& warning : m_painter->takeWarnings())
            warn(warning);
        return m_result;
    }

private:
    void warn(const std::optional<std::string>& warning) {
        if (warning && std::ranges::count(m_result.warnings, *warning) == 0)
            m_result.warnings.push_back(*warning);
    }

    void commit(OutputFile& file) {
        file.commit();
        m_result.files.push_back(file.name());
    }

    /// A video holds all its frames, and an MPO file both eyes.
    std::vector<std::pair<fs::path, std::vector<size_t>>> groupedByFile() const {
        std::vector<std::pair<fs::path, std::vector<size_t>>> groups;
        std::map<fs::path, size_t> groupOfFile;
        std::map<fs::path, std::map<std::string, std::string>> labelsOfFile;
        for (size_t index = 0; index < m_pictures.size(); ++index) {
            auto labels = m_pictures[index].labels;
            labels.erase(m_format.kind == FileKind::Video ? "frame" : (m_format.kind == FileKind::Mpo ? "eye" : ""));
            const fs::path file = filledName(m_job.output, labels, m_job.scenes);

            if (labelsOfFile.try_emplace(file, labels).first->second != labels)
                throw FieldError("output", "two pictures would both be called " + inQuotes(file.string()));
            if (groupOfFile.try_emplace(file, groups.size()).second)
                groups.push_back({file, {}});
            groups[groupOfFile[file]].second.push_back(index);
        }
        return groups;
    }

    OutputImage describedImage(const Picture& picture) {
        OutputImage image = outputImageOf(picture, m_options, m_format.output, m_stages);
        annotate(image, m_options, m_job.measurements);
        if (image.parts.size() > 1)
            return image;
        const Frame& frame = image.parts[0].frame;
        Recipe recipe{picture.parts[0].shot, m_options};
        recipe.options.size = PictureSize{frame.eyeSize.x, frame.eyeSize.y};
        recipe.shot.view = pinned(recipe.shot.view, *frame.stage, double(frame.eyeSize.x) / frame.eyeSize.y);
        image.spec.xmp = xmpPacket(frame, m_options.embedsView ? std::optional(recipe) : std::nullopt);
        if (image.spec.xmp.size() > mostXmpBytes && m_format.name != "PNG" && m_format.name != "TIFF") {
            warn("the view names too many nodes to be stored in a " + std::string(m_format.name) + " file");
            image.spec.xmp = xmpPacket(frame, std::nullopt);
        }
        if (frame.stereo.isOn() && frame.stereo.screenWidth)
            warn(divergenceWarning(frame, measureParallax(frame)));
        return image;
    }

    void writeFile(const fs::path& name, const std::vector<size_t>& indices) {
        OutputFile file(name);
        std::unique_ptr<RowWriter> writer;
        std::array<std::string, 2> eyes;
        for (const size_t index : indices) {
            OutputImage image = describedImage(m_pictures[index]);
            const size_t steps = m_options.depthFile.empty() ? 1 : 2;
            const Progress progress = stepOf(m_progress, m_picturesDone++, m_pictures.size());
            if (m_format.kind == FileKind::Mpo) {
                const size_t eye = index == indices[0] ? 0 : 1;
                image.spec.segments = {mpoSegment(int(eye) + 1)};
                writer = jpegWriter([&eyes, eye](std::string_view bytes) { eyes[eye] += bytes; }, image.spec);
            } else if (!writer) {
                if (m_format.kind == FileKind::Jps)
                    image.spec.segments = {jpsSegment()};
                writer = m_format.writer ? m_format.writer(file, image.spec)
                                         : videoWriter(file, image.spec, m_options.framesPerSecond);
            }
            m_painter->paint(image, *writer, stepOf(progress, 0, steps));
            if (m_format.kind != FileKind::Video || index == indices.back())
                writer->finish();
            if (steps > 1)
                writeDepth(m_pictures[index], stepOf(progress, 1, steps));
            noteCameras(image, m_pictures[index], name);
        }
        if (m_format.kind == FileKind::Mpo)
            file.append(joinedMpo(std::move(eyes[0]), std::move(eyes[1])));
        commit(file);
    }

    void writeDepth(const Picture& picture, const Progress& progress) {
        OutputFile file(filledName(m_options.depthFile, picture.labels, m_job.scenes));
        const OutputImage image = outputImageOf(picture, m_options, Output::Depth, m_stages);
        const auto writer = formatOf(file.name(), "depth").writer(file, image.spec);
        m_painter->paint(image, *writer, progress);
        writer->finish();
        commit(file);
    }

    void noteCameras(const OutputImage& image, const Picture& picture, const fs::path& file) {
        for (size_t part = 0; part < image.parts.size() && !m_options.cameraFile.empty(); ++part) {
            Json entry = {{"file", file.filename().string()}, {"labels", picture.labels}};
            entry.update(cameraJson(image.parts[part].frame));
            m_cameras.push_back(std::move(entry));
        }
    }

    void writeCameras() {
        if (m_options.cameraFile.empty())
            return;
        OutputFile file(filledName(m_options.cameraFile, {}, m_job.scenes));
        file.append(jsonText({{"version", 1}, {"pictures", m_cameras}}) + "\n");
        commit(file);
    }

    const FileFormat& m_format;
    StageSource m_stages;
    const ExportJob m_job;
    const ExportOptions& m_options;
    ImagePainter* m_painter = nullptr;
    Progress m_progress;
    std::vector<Picture> m_pictures;
    size_t m_picturesDone = 0;
    Json m_cameras = Json::array();
    ExportResult m_result;
};

} // namespace

ExportResult runExport(const ExportJob& job, ImagePainter& painter, const Progress& progress) {
    return Exporter(job, progress).run(painter);
}

ExportOutline outlineOf(const ExportJob& job) {
    return Exporter(job, {}).prepare();
}

Pixels renderPixels(const ExportJob& job, ImagePainter& painter, std::optional<glm::ivec2> room,
                    const Progress& progress) {
    StageSource stages(job.scenes);
    if (lowerCase(job.output).ends_with(".pdf"))
        return Sheet(job, stages).pixels(painter, room, progress);
    const ExportJob fitted = fittedToPaper(job, stages);
    ExportOptions options = fitted.options;
    Picture picture = picturesOf(fitted, formatOf("memory.png"), stages).front();
    if (const double factor = room ? std::min(double(room->x) / picture.size.x, double(room->y) / picture.size.y) : 1;
        factor < 1) {
        const auto shrunk = [&](glm::ivec2 size) { return glm::max(glm::ivec2(glm::dvec2(size) * factor), 1); };
        for (Picture::Part& part : picture.parts)
            part = {part.shot, shrunk(part.eyeSize), glm::dvec2(part.corner) * factor};
        picture.size = picture.parts.size() > 1
                           ? shrunk(picture.size)
                           : picture.parts[0].eyeSize * packingFactor(picture.parts[0].shot.view.stereo.mode);
        options.dpi = options.dotsPerInch() * factor;
    }
    if (PixelRect{{}, picture.size}.area() > mostPixelsInMemory)
        throw FieldError("size",
                         "a picture that is kept in memory has at most 250 megapixels; write it to a PNG or TIFF file");
    OutputImage image = outputImageOf(picture, options, Output::Display, stages);
    image.spec.hasAlpha = true;
    annotate(image, options, job.measurements);
    MemoryWriter writer;
    painter.paint(image, writer, progress);
    return {picture.size, std::move(writer.bytes)};
}

} // namespace oriel
