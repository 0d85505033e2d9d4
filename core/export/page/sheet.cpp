#include "core/export/page/sheet.h"

#include "core/base/text.h"
#include "core/camera/projections/orthographic.h"
#include "core/export/job/sizing.h"
#include "core/export/page/scale_bar.h"
#include "core/view/framing/framing.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

#include <cmath>

namespace oriel {
namespace {

// Millimetres.
constexpr double border = 12;
constexpr double footer = 14;
constexpr double caption = 8;
constexpr double gutter = 4;

constexpr double dotsPerMillimetre = 100; // Of the painter.

/// `needed` is the largest width and height of the model, in real millimetres.
Sheet::Arrangement arrange(glm::dvec2 paper, int count, glm::dvec2 needed) {
    Sheet::Arrangement best;
    for (const glm::dvec2 page : {paper, glm::dvec2(paper.y, paper.x)})
        for (int columns = count; columns >= 1; --columns) {
            const glm::dvec2 grid(columns, (count + columns - 1) / columns);
            const glm::dvec2 cell =
                (page - 2 * border - glm::dvec2(0, footer)) / grid - glm::dvec2(gutter, gutter + caption);
            if (const double ratio = std::min(cell.x / needed.x, cell.y / needed.y); ratio > 1.05 * best.largestRatio)
                best = {page, columns, cell, ratio};
        }
    if (best.largestRatio <= 0)
        throw FieldError("paper", "is too small for " + std::to_string(count) + " views");
    return best;
}

std::vector<Subject> sheetSubjects(ExportJob job, StageSource& stages) {
    if (job.options.sequence != Sequence::None || !job.options.depthFile.empty() || job.options.size ||
        !job.options.cameraFile.empty())
        throw FieldError("output",
                         "a PDF sheet takes --paper, --scale and --dpi, and no size, sequence, depth or camera file");
    if (job.options.views.empty() || job.options.views == "standard") {
        // A sheet that is aimed shows that one view.
        if (!hasAny(job.overrides, {"view", "position", "angles", "camera"}))
            job.options.views = "front,left,right,top,bottom,back"; // In threes, the top lies under the front.
        job.shot.view.projection = Orthographic();
        job.shot.view.stereo = {};
    }
    job.options.scale.reset(); // It holds for the orthographic views alone.
    std::vector<Subject> subjects = subjectsOf(job, stages);
    for (Subject& subject : subjects) {
        if (const auto side = subject.shot.view.aim.standard; side && job.options.views.empty())
            subject.name = nameOf(*side);
        Look& look = subject.shot.look;
        if (subjects.size() > 1 && subject.shot.view.aim.standard && !look.hasEnvironmentFile() &&
            !hasAny(job.overrides, {"light-follows-camera"}))
            look.lightFollowsCamera = true;
        if (look.background.kind != Background::Kind::Colour &&
            (subject.shot.view.projection->traits().isParallel || !stages.get(subject.shot)->isOpenAir()))
            look.background = {Background::Kind::Colour, {glm::u8vec3(255)}};
    }
    return subjects;
}

} // namespace

Sheet::Sheet(const ExportJob& job, StageSource& stages)
    : m_job(job), m_stages(stages), m_subjects(sheetSubjects(job, stages)) {
    glm::dvec2 needed(0);
    for (const Subject& subject : m_subjects)
        if (const auto stage = stages.get(subject.shot); subject.shot.view.projection->traits().isParallel)
            needed = glm::max(
                needed, glm::max(outlineExtent(subject.shot.view, *stage) * stage->metresPerUnit() * 1000.0, 1e-6));
    const bool hasScale = needed != glm::dvec2(0);
    m_arrangement = arrange(millimetresOf(job.options.paper.value_or(Paper::A4)), int(m_subjects.size()),
                            hasScale ? needed : glm::dvec2(3, 2));
    if (hasScale)
        m_scale = scaleWithin(m_arrangement.largestRatio, job.options.scale);
}

glm::ivec2 Sheet::pixelSize() const {
    return glm::round(m_arrangement.page * m_job.options.dotsPerInch() / 25.4);
}

Pixels Sheet::renderCell(Subject subject, double dotsPerInch, ImagePainter& painter, const Progress& progress) const {
    View& view = subject.shot.view;
    const glm::ivec2 cell = glm::max(m_arrangement.cell * dotsPerInch / 25.4, 1.0);
    const glm::ivec2 size = packedArea(view, {{0, 0}, cell}).size / packingFactor(view.stereo.mode);
    ExportOptions options{.size = PictureSize{size.x, size.y},
                          .samples = m_job.options.samples,
                          .dpi = dotsPerInch,
                          .grid = m_job.options.grid,
                          .showsMeasurements = m_job.options.showsMeasurements};
    if (view.projection->traits().isParallel) {
        const auto stage = m_stages.get(subject.shot);
        view = framing(view, *stage, 1, stage->outline());
        options.scale = m_scale;
    }
    return renderPixels(
        {.scenes = m_job.scenes, .shot = subject.shot, .options = options, .measurements = m_job.measurements}, painter,
        std::nullopt, progress);
}

void Sheet::draw(QPainter& page, double dotsPerInch, ImagePainter& painter, const Progress& progress) const {
    const auto& [paper, columns, cell, largestRatio] = m_arrangement;
    const auto onPage = [](glm::dvec2 corner, glm::dvec2 size) {
        return QRectF(QPointF(corner.x, corner.y) * dotsPerMillimetre, QSizeF(size.x, size.y) * dotsPerMillimetre);
    };
    QFont font;
    font.setPixelSize(int(3.2 * dotsPerMillimetre));
    page.setFont(font);

    for (size_t index = 0; index < m_subjects.size(); ++index) {
        const Subject& subject = m_subjects[index];
        const glm::dvec2 corner =
            border + gutter / 2 +
            glm::dvec2(int(index) % columns, int(index) / columns) * (cell + glm::dvec2(gutter, gutter + caption));
        const Pixels pixels = renderCell(subject, dotsPerInch, painter, stepOf(progress, index, m_subjects.size()));
        const glm::dvec2 size = glm::dvec2(pixels.size) * 25.4 / dotsPerInch;
        page.drawImage(onPage(corner + (cell - size) / 2.0, size),
                       QImage(pixels.rgba.data(), pixels.size.x, pixels.size.y, QImage::Format_RGBX8888).copy());
        const QString title = QString::fromStdString(
            subject.name + (m_scale && !subject.shot.view.projection->traits().isParallel ? " (not to scale)" : ""));
        page.drawText(onPage(corner + glm::dvec2(0, cell.y), {cell.x, caption}), Qt::AlignCenter,
                      title.left(1).toUpper() + title.mid(1));
    }
    const QRectF foot = onPage({border, paper.y - border - footer / 2}, {paper.x - 2 * border, footer / 2});
    page.setPen(QPen(Qt::black, 0.15 * dotsPerMillimetre));
    page.drawLine(foot.topLeft(), foot.topRight());
    page.drawText(foot, Qt::AlignRight | Qt::AlignBottom,
                  QString::fromStdString(m_job.scenes.front()->name + (m_scale ? "    Scale " + m_scale->text() : "")));
    if (const double metresPerUnit = m_stages.get(m_subjects[0].shot)->metresPerUnit(); m_scale)
        ScaleBar{1 / (dotsPerMillimetre * 1000 * m_scale->ratio() * metresPerUnit), metresPerUnit,
                 60 * dotsPerMillimetre, 3 * dotsPerMillimetre}
            .draw(page, foot.bottomLeft() - QPointF(0, dotsPerMillimetre));
}

std::string Sheet::pdf(ImagePainter& painter, const Progress& progress) const {
    prepareForText();
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setResolution(int(std::lround(25.4 * dotsPerMillimetre)));
    writer.setCreator("Oriel " ORIEL_VERSION);
    writer.setPageSize(QPageSize(QSizeF(m_arrangement.page.x, m_arrangement.page.y), QPageSize::Millimeter, {},
                                 QPageSize::ExactMatch));
    writer.setPageMargins({});
    QPainter page(&writer);
    page.setRenderHint(QPainter::LosslessImageRendering);
    draw(page, m_job.options.dotsPerInch(), painter, progress);
    page.end();
    return bytes.data().toStdString();
}

Pixels Sheet::pixels(ImagePainter& painter, std::optional<glm::ivec2> room, const Progress& progress) const {
    prepareForText();
    const glm::dvec2 fits = glm::dvec2(room.value_or(glm::ivec2(4096))) / m_arrangement.page;
    const double pixelsPerMillimetre = std::min({fits.x, fits.y, m_job.options.dotsPerInch() / 25.4});
    Pixels result{glm::max(m_arrangement.page * pixelsPerMillimetre, 1.0), {}};
    result.rgba.assign(4 * PixelRect{{}, result.size}.area(), 255);
    QImage image(result.rgba.data(), result.size.x, result.size.y, QImage::Format_RGBA8888);
    QPainter page(&image);
    page.setRenderHint(QPainter::Antialiasing);
    page.scale(pixelsPerMillimetre / dotsPerMillimetre, pixelsPerMillimetre / dotsPerMillimetre);
    draw(page, pixelsPerMillimetre * 25.4, painter, progress);
    page.end();
    return result;
}

} // namespace oriel
