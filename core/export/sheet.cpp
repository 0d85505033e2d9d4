#include "core/camera/projections/orthographic.h"
#include "core/export/export_plan.h"
#include "core/export/scale_bar.h"
#include "core/export/sizing.h"
#include "core/params/text.h"
#include "core/view/framing.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace oriel {
namespace {

// Millimetres.
constexpr double border = 12;
constexpr double footer = 14;
constexpr double caption = 8;
constexpr double gutter = 4;

struct Arrangement {
    glm::dvec2 page{0};
    int columns = 1;
    glm::dvec2 cell{0};      ///< For the picture, without its caption and gutter.
    double largestRatio = 0; ///< The largest scale at which all views fit.
};

/// `needed` is the largest width and height of the model, in real millimetres.
Arrangement arrange(glm::dvec2 paper, int count, glm::dvec2 needed) {
    Arrangement best;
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

PlanScale roundScale(double largestRatio) {
    const double ratio = roundStep(largestRatio);
    return ratio >= 1 ? PlanScale{std::round(ratio), 1} : PlanScale{1, std::round(1 / ratio)};
}

std::vector<Subject> sheetSubjects(ExportJob job, StageSource& stages) {
    if (job.options.sequence != Sequence::None || !job.options.depthFile.empty() || job.options.size ||
        !job.options.cameraFile.empty())
        throw FieldError("output",
                         "a PDF sheet takes --paper, --scale and --dpi, and no size, sequence, depth or camera file");
    if (job.options.views.empty() || job.options.views == "standard") {
        // A sheet that is aimed shows that one view.
        if (!hasAny(job.overrides, {"view", "position", "angles", "camera"}))
            job.options.views = "standard";
        job.shot.view.projection = Orthographic();
        job.shot.view.stereo = {};
    }
    job.options.scale.reset(); // It holds for the orthographic views alone.
    std::vector<Subject> subjects = subjectsOf(job, stages);
    for (Subject& subject : subjects) {
        if (const auto side = subject.shot.view.aim.standard; side && job.options.views.empty())
            subject.name = nameOf(*side);
        Look& look = subject.shot.look;
        if (look.background.kind != Background::Kind::Colour &&
            (subject.shot.view.projection->isParallel() || !stages.get(subject.shot.staging)->isOpenAir()))
            look.background = {Background::Kind::Colour, {glm::u8vec3(255)}};
    }
    return subjects;
}

/// The picture that fills a cell of this many pixels.
Pixels renderCell(const ExportJob& job, Subject subject, glm::ivec2 cell, PlanScale scale, const Stage& stage,
                  CanvasPainter& painter, const Progress& progress) {
    View& view = subject.shot.view;
    ExportOptions options = job.options;
    options.views.clear();
    options.scaleBar = false;
    options.scale.reset();
    const glm::ivec2 size = packedArea(view, {{0, 0}, cell}).size / packingFactor(view.stereo.mode);
    options.size = PictureSize{size.x, size.y};
    if (view.projection->isParallel()) {
        view = framing(view, stage, 1, stage.outline());
        options.scale = scale;
    }
    return renderPixels({.scenes = job.scenes, .shot = subject.shot, .options = options}, painter, std::nullopt,
                        progress);
}

} // namespace

void writeSheet(const ExportJob& job, StageSource& stages, CanvasPainter& painter, OutputFile& file,
                const Progress& progress) {
    const std::vector<Subject> subjects = sheetSubjects(job, stages);
    const auto stage = stages.get(subjects[0].shot.staging);
    glm::dvec2 needed(0);
    for (const Subject& subject : subjects)
        if (subject.shot.view.projection->isParallel())
            needed = glm::max(needed, outlineExtent(subject.shot.view, *stages.get(subject.shot.staging)) *
                                          stage->metresPerUnit() * 1000.0);
    const bool hasScale = needed != glm::dvec2(0);
    const Arrangement sheet = arrange(millimetresOf(job.options.paper), int(subjects.size()),
                                      hasScale ? glm::max(needed, 1e-9) : glm::dvec2(3, 2));
    const PlanScale scale = job.options.scale.value_or(roundScale(sheet.largestRatio));
    if (hasScale && scale.ratio() > sheet.largestRatio)
        throw FieldError("scale", "the views do not fit this paper at " + scale.text() + "; they do at " +
                                      roundScale(sheet.largestRatio).text());

    prepareForText();
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&bytes);
    constexpr double dotsPerMillimetre = 100;
    pdf.setResolution(2540);
    pdf.setCreator("Oriel " ORIEL_VERSION);
    pdf.setPageSize(QPageSize(QSizeF(sheet.page.x, sheet.page.y), QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    QPainter page(&pdf);
    page.setRenderHint(QPainter::LosslessImageRendering);
    const auto onPage = [](glm::dvec2 corner, glm::dvec2 size) {
        return QRectF(QPointF(corner.x, corner.y) * dotsPerMillimetre, QSizeF(size.x, size.y) * dotsPerMillimetre);
    };
    QFont font;
    font.setPointSizeF(9);
    page.setFont(font);

    const double pixelsPerMillimetre = job.options.dotsPerInch() / 25.4;
    for (size_t index = 0; index < subjects.size(); ++index) {
        const glm::dvec2 corner = border + gutter / 2 +
                                  glm::dvec2(int(index) % sheet.columns, int(index) / sheet.columns) *
                                      (sheet.cell + glm::dvec2(gutter, gutter + caption));
        const Pixels pixels =
            renderCell(job, subjects[index], glm::max(sheet.cell * pixelsPerMillimetre, 1.0), scale,
                       *stages.get(subjects[index].shot.staging), painter, stepOf(progress, index, subjects.size()));
        const glm::dvec2 size = glm::dvec2(pixels.size) / pixelsPerMillimetre;
        page.drawImage(onPage(corner + (sheet.cell - size) / 2.0, size),
                       QImage(pixels.rgba.data(), pixels.size.x, pixels.size.y, QImage::Format_RGBX8888).copy());
        QString title = QString::fromStdString(
            subjects[index].name +
            (hasScale && !subjects[index].shot.view.projection->isParallel() ? " (not to scale)" : ""));
        page.drawText(onPage(corner + glm::dvec2(0, sheet.cell.y), {sheet.cell.x, caption}), Qt::AlignCenter,
                      title.left(1).toUpper() + title.mid(1));
    }
    const QRectF foot = onPage({border, sheet.page.y - border - footer / 2}, {sheet.page.x - 2 * border, footer / 2});
    page.setPen(QPen(Qt::black, 0.15 * dotsPerMillimetre));
    page.drawLine(foot.topLeft(), foot.topRight());
    page.drawText(foot, Qt::AlignRight | Qt::AlignBottom,
                  QString::fromStdString(job.scenes.front()->name + (hasScale ? "    Scale " + scale.text() : "")));
    if (hasScale)
        ScaleBar{1 / (dotsPerMillimetre * 1000 * scale.ratio() * stage->metresPerUnit()), stage->metresPerUnit(),
                 60 * dotsPerMillimetre, 3 * dotsPerMillimetre}
            .draw(page, foot.bottomLeft() - QPointF(0, dotsPerMillimetre));
    page.end();
    file.append({bytes.data().data(), size_t(bytes.size())});
}

} // namespace oriel
