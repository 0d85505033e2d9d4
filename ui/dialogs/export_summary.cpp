#include "ui/dialogs/export_summary.h"

#include "core/export/maps/planned_map.h"
#include "core/export/sheet/sheet.h"
#include "core/export/writers/file_format.h"
#include "ui/common/widgets.h"
#include "ui/dialogs/export_dialog.h"

#include <nlohmann/json.hpp>

namespace oriel {

QString summaryOf(const ExportPlan& plan) {
    const ExportOptions& options = plan.options;
    QStringList parts;
    if (!plan.sheet || plan.format->kind == FileKind::Still)
        parts.append(ExportDialog::tr("%1 × %2 pixels.").arg(plan.size().x).arg(plan.size().y));
    const glm::dvec2 paper =
        plan.sheet ? plan.sheet->pages.front().size : glm::dvec2(plan.size()) * 25.4 / options.dotsPerInch();
    if (plan.format->kind == FileKind::Dxf)
        parts.append(ExportDialog::tr("At 1:1, in the model's units."));
    else if (options.scale)
        parts.append(ExportDialog::tr("%1 × %2 mm at %3.")
                         .arg(qRound(paper.x))
                         .arg(qRound(paper.y))
                         .arg(qt(options.scale->text())));
    else if (plan.sheet)
        parts.append(ExportDialog::tr("%1 × %2 mm, not to scale.").arg(qRound(paper.x)).arg(qRound(paper.y)));
    if (const size_t pages = plan.files[0].pages.size(); pages > 1)
        parts.append(ExportDialog::tr("%1 pages.").arg(pages));

    if (const size_t frames = plan.frameCount(); frames > 1)
        parts.append(ExportDialog::tr("%1 frames, which play for %2 s.")
                         .arg(frames)
                         .arg(double(frames) / options.framesPerSecond, 0, 'f', 1));
    if (const auto files = plan.paths(); files.size() > 1)
        parts.append(
            ExportDialog::tr("%1 files, from %2.").arg(files.size()).arg(qt(files.front().filename().string())));

    if (const auto map = plan.sheet ? nullptr : plan.files[0].pictures[0].map; map && map->tags)
        parts.append(map->tags->system.code > 0
                         ? ExportDialog::tr("Georeferenced, in EPSG:%1.").arg(map->tags->system.code)
                         : ExportDialog::tr("Georeferenced, in the model's own grid."));
    if (plan.tour)
        parts.append(ExportDialog::tr("Panoramas in the tour: %1.").arg(plan.tour->at("rooms").size()));
    for (const std::string& note : plan.notes)
        parts.append(qt(note).left(1).toUpper() + qt(note).mid(1) + ".");
    return parts.join(' ');
}

} // namespace oriel
