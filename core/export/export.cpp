#include "core/export/export.h"

#include "core/export/maps/pinhole_filler.h"
#include "core/export/metadata/metadata.h"
#include "core/export/overlapping_encoder.h"
#include "core/export/page/annotations.h"
#include "core/export/picture_sink.h"
#include "core/export/sheet/sheet_writer.h"
#include "core/export/sheet/size_table.h"
#include "core/render/motion_blur.h"
#include "core/view/comfort.h"
#include "core/view/framing/framing.h"
#include "core/view/show/warp_mesh.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace oriel {
namespace {

namespace fs = std::filesystem;

constexpr size_t mostXmpBytes = 65'000; // What a JPEG segment holds.
constexpr size_t mostPixelsInMemory = 250'000'000;

/// With nothing in it, for a test pattern to be drawn on.
Frame blankFrame(View view, glm::ivec2 eyeSize) {
    view.aim = {};
    view.isTraced = false;
    view.stereo.lightField.viewsPerLens = 2;
    view.stereo.convergence = view.stereo.isLightField() ? 1 : infinity;
    return makeFrame(std::make_shared<const Stage>(Scenes()), view, {.background = {Background::Kind::Colour, {}}},
                     eyeSize);
}

Frame frameOf(const Shot& shot, const Picture::Part& part, const ExportPlan& plan, double factor = 1) {
    const ExportOptions& options = plan.options;
    if (options.isTestPattern)
        return blankFrame(shot.view, part.eyeSize);
    Frame frame = makeFrame(plan.stages->get(shot), shot.view, shot.look, part.eyeSize);
    frame.grid = options.grid;
    frame.meteredFrames = part.meteredFrames;
    if (options.scale && frame.showsOutlines() && !shot.look.lineWidth)
        frame.look.lineWidth =
            std::clamp(LineStyle().visibleWeight() * options.dotsPerInch() * factor / 25.4, 0.5, 64.0);
    if (frame.stereo.mode == StereoMode::Lenticular && factor < 1) // Its strips mean nothing at another size.
        frame.soleEye = middleEye;
    return frame;
}

OutputImage outputImageOf(const Picture& picture, const ExportPlan& plan, Output output, double factor = 1) {
    const ExportOptions& options = plan.options;
    OutputImage image{
        {picture.size, output, false, options.scale ? options.dotsPerInch() : options.dpi, options.quality},
        {},
        {options.samples, output, std::nullopt, plan.tileSize}};
    image.quality.coarsensScans = plan.coarsensScans;
    if (picture.map && picture.map->tags)
        image.spec.geoTags = std::make_shared<const GeoTags>(*picture.map->tags);
    for (const Picture::Part& part : picture.parts) {
        image.parts.push_back(
            {frameOf(part.shot, part, plan, factor), part.corner, part.shot.marks, part.shot.markStyle, part.caption});
        image.spec.hasAlpha = output != Output::Depth && part.shot.look.background.isTransparent();
    }
    if (const Frame& frame = image.parts[0].frame; picture.warp) {
        image.warp = std::make_shared<const WarpMap>(*picture.warp, picture.size / packingFactor(frame.stereo.mode));
        image.spec.size = frame.size();
    }
    return image;
}

Picture shrunk(Picture picture, double factor) {
    const auto smaller = [&](glm::ivec2 size) { return glm::max(glm::ivec2(glm::dvec2(size) * factor), 1); };
    for (Picture::Part& part : picture.parts)
        part = {part.shot, smaller(part.eyeSize), glm::dvec2(part.corner) * factor, part.caption, part.meteredFrames};
    const glm::ivec2 packing = packingFactor(picture.parts[0].shot.view.stereo.mode);
    picture.size = picture.parts.size() > 1
                       ? smaller(picture.size)
                       : (picture.warp ? smaller(picture.size / packing) : picture.parts[0].eyeSize) * packing;
    return picture;
}

/// At `factor` times its size, which is at most 1.
Pixels pixelsOf(const Picture& whole, double factor, const ExportPlan& plan, TileRenderer& renderer,
                const Progress& progress) {
    const Picture picture = factor < 1 ? shrunk(whole, factor) : whole;
    if (PixelRect{{}, picture.size}.area() > mostPixelsInMemory)
        throw FieldError(plan.sheet ? keyOf(&ExportOptions::dpi) : keyOf(&ExportOptions::size),
                         "a picture that is kept in memory has at most 250 megapixels; write it to a PNG or TIFF file");
    OutputImage image = outputImageOf(picture, plan, Output::Display, factor);
    image.spec.hasAlpha = true;
    ExportOptions options = plan.options;
    options.dpi = options.dotsPerInch() * factor;
    if (!plan.sheet)
        layDrawingsOver(image, options, plan.savedViews, stepOf(progress, 0, 100));
    annotate(image, options);
    MemoryWriter writer;
    renderImage(image, renderer, writer, progress);
    return {picture.size, std::move(writer.bytes)};
}

/// With its bitmaps at `factor` times their size.
SheetWriter sheetWriterFor(const ExportPlan& plan, double factor, TileRenderer& renderer) {
    return {plan, [&, factor](const Picture& picture, const std::shared_ptr<const StageSource>& stages, bool withMarks,
                              const Progress& progress) {
                ExportPlan own{stages, plan.format, plan.options, {}, plan.sheet};
                own.tileSize = plan.tileSize;
                own.options.showsMeasurements = own.options.showsMeasurements && withMarks;
                return pixelsOf(picture, factor, own, renderer, progress);
            }};
}

class Exporter {
public:
    Exporter(const ExportPlan& plan, TileRenderer& renderer, const Progress& progress)
        : m_plan(plan), m_format(*plan.format), m_renderer(renderer),
          m_progress(progress), m_result{{}, plan.warnings} {
        for (const ExportPlan::File& file : plan.files)
            m_pictureCount += file.pictures.size();
    }

    ExportResult run() {
        std::set<fs::path> folders;
        for (const fs::path& file : m_plan.paths())
            if (folders.insert(file.parent_path()).second)
                removeAbandonedDrafts(file);

        if (m_plan.sheet)
            writeSheet();
        for (const ExportPlan::File& planned : m_plan.sheet ? std::span<const ExportPlan::File>() : m_plan.files) {
            if (m_plan.isFinished(planned)) {
                passOver(planned);
                continue;
            }
            writePictures(planned);
        }
        m_encoder.wait();
        if (!m_plan.cameraFile.empty()) {
            writeFile(m_plan.cameraFile, jsonText({{"version", 1}, {"pictures", m_cameras}}) + "\n");
            m_result.files.push_back(m_plan.cameraFile);
        }
        for (const std::string& warning : m_renderer.takeWarnings())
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

    void writeSheet() {
        SheetWriter writer = sheetWriterFor(m_plan, 1, m_renderer);
        for (size_t index = 0; index < m_plan.files.size(); ++index) {
            OutputFile file(m_plan.files[index].name);
            writer.write(m_plan.files[index], file, stepOf(m_progress, index, m_plan.files.size()));
            commit(file);
        }
        if (!m_plan.tableFile.empty()) {
            writeFile(m_plan.tableFile, sizesCsv(m_plan.sheet->finds));
            m_result.files.push_back(m_plan.tableFile);
        }
    }

    OutputImage describedImage(const Picture& picture) {
        OutputImage image = outputImageOf(picture, m_plan, m_plan.output());
        layDrawingsOver(image, m_plan.options, m_plan.savedViews, [this](double) {
            return !m_progress || m_progress(double(m_picturesDone) / double(m_pictureCount));
        });
        annotate(image, m_plan.options);
        if (image.parts.size() > 1 || m_plan.options.isTestPattern)
            return image;

        const Frame& frame = image.parts[0].frame;
        const glm::ivec2 eyeSize = image.warp ? image.warp->size() : frame.eyeSize;
        Recipe recipe{picture.parts[0].shot, m_plan.options};
        recipe.options.size = PictureSize{eyeSize.x, eyeSize.y};
        recipe.shot.view = pinned(recipe.shot.view, *frame.stage, recipe.shot.view.eyeAspect(frame.eyeSize));
        recipe.shot.staging.makeLasting(frame.stage->scenes());
        image.spec.xmp =
            xmpPacket(frame, m_plan.options.embedsView ? std::optional(recipe) : std::nullopt, image.warp != nullptr);
        if (image.spec.xmp.size() > mostXmpBytes && m_format.name != "PNG" && m_format.name != "TIFF" &&
            m_format.name != "WebP") {
            warn("the view names too many nodes to be stored in a " + std::string(m_format.name) + " file");
            image.spec.xmp = xmpPacket(frame, std::nullopt, image.warp != nullptr);
        }
        if (const Stereo& stereo = frame.stereo; stereo.isOn() &&
                                                 (stereo.screenWidth || stereo.display || stereo.parallaxBudget) &&
                                                 m_plan.options.sequence != Sequence::FlyThrough) {
            const Parallax parallax = measureParallax(frame);
            const auto diverges = divergenceWarning(frame, parallax);
            // A sequence has had its worst frame named.
            warn(diverges || m_plan.options.sequence != Sequence::None ? diverges : budgetWarning(frame, parallax));
        }
        return image;
    }

    /// The camera file is written whole, so it needs the frames that are left as they are too.
    void passOver(const ExportPlan::File& planned) {

        m_pictureCount -= planned.pictures.size();
        for (const Picture& picture : planned.pictures)
            if (!m_plan.cameraFile.empty())
                noteCameras(outputImageOf(picture, m_plan, m_format.output), picture, planned.name);
    }

    void writePictures(const ExportPlan::File& planned) {
        const auto file = std::make_shared<FileInProgress>(planned.name);
        file->sink = PictureSink::make(m_plan, planned, file->output, std::bind_front(&Exporter::warn, this));
        for (const Picture& picture : planned.pictures) {
            const OutputImage image = describedImage(picture);
            const size_t steps =
                1 + (picture.depthFile.empty() ? 0 : 1) + (m_plan.options.map.heightsFile.empty() ? 0 : 1);
            const Progress progress = stepOf(m_progress, m_picturesDone++, m_pictureCount);
            std::vector<Frame> subframes;
            if (const Picture::Part& part = picture.parts[0]; part.subframes)
                for (const Shot& shot : part.subframes())
                    subframes.push_back(frameOf(shot, part, m_plan));
            PinholeFiller filler(m_renderer, picture.map.get());
            MotionBlur blur(filler, subframes);
            m_encoder.add(file, image, blur, m_picturesDone < m_pictureCount, stepOf(progress, 0, steps));

            if (!picture.depthFile.empty())
                writeDepth(picture, stepOf(progress, 1, steps));
            if (picture.map)
                writeMapFiles(*picture.map, image.parts[0].frame, stepOf(progress, steps - 1, steps));
            noteCameras(image, picture, file->output.name());
        }
        m_result.files.push_back(file->output.name());
        m_encoder.commit(file);
    }

    void writeDepth(const Picture& picture, const Progress& progress) {
        OutputFile file(picture.depthFile);
        const OutputImage image = outputImageOf(picture, m_plan, Output::Depth);
        const auto writer = depthFormatOf(file.name()).writer(file, image.spec);
        renderImage(image, m_renderer, *writer, progress);
        writer->finish();
        commit(file);
    }

    void writeMapFiles(const PlannedMap& map, const Frame& frame, const Progress& progress) {
        warn(map.writeSideFiles(frame, progress));
        std::ranges::remove_copy(map.paths(), std::back_inserter(m_result.files), fs::path());
    }

    void noteCameras(const OutputImage& image, const Picture& picture, const fs::path& file) {
        for (size_t part = 0; part < image.parts.size() && !m_plan.cameraFile.empty(); ++part) {
            Json entry = {{"file", file.filename().string()}, {"labels", picture.labels}};
            entry.update(cameraJson(image.parts[part].frame));
            m_cameras.push_back(std::move(entry));
        }
    }

    const ExportPlan& m_plan;
    const FileFormat& m_format;
    TileRenderer& m_renderer;
    const Progress& m_progress;
    size_t m_pictureCount = 0;
    size_t m_picturesDone = 0;
    Json m_cameras = Json::array();
    ExportResult m_result;
    OverlappingEncoder m_encoder;
};

} // namespace

ExportResult runExport(const ExportPlan& plan, TileRenderer& renderer, const Progress& progress) {
    if (plan.files[0].name.empty())
        throw FieldError(outputFlag, "is missing; name the file to write");
    return Exporter(plan, renderer, progress).run();
}

Pixels renderPixels(const ExportPlan& plan, TileRenderer& renderer, std::optional<glm::ivec2> room,
                    const Progress& progress) {
    constexpr glm::ivec2 largestSheet(4096);
    if (plan.sheet)
        return renderSheetPage(plan, 0, renderer, room.value_or(largestSheet), progress);
    const glm::dvec2 fits = glm::dvec2(room.value_or(plan.size())) / glm::dvec2(plan.size());
    return pixelsOf(plan.files[0].pictures[0], std::min({fits.x, fits.y, 1.0}), plan, renderer, progress);
}

Pixels renderSheetPage(const ExportPlan& plan, size_t page, TileRenderer& renderer, glm::ivec2 room,
                       const Progress& progress) {
    const double dotsPerInch = plan.options.dotsPerInch();
    const glm::dvec2 fits = glm::dvec2(room) / (plan.sheet->pages.at(page).size * dotsPerInch / 25.4);
    const double factor = std::min({fits.x, fits.y, 1.0});
    return sheetWriterFor(plan, factor, renderer).pixelsOfPage(page, dotsPerInch * factor, progress);
}

} // namespace oriel
