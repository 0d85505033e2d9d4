#include "core/workspace/saved_export.h"

#include "core/export/job/file_names.h"
#include "core/export/writers/file_format.h"

namespace oriel {

bool SavedExport::showsViewport() const {
    return options.views.is(ViewGroup::Active) ||
           (options.views.empty() && (options.sequence != Sequence::FlyThrough || !options.film.flight.empty()));
}

void SavedExport::checkNames() const {
    constexpr const char* flag = "save-export";
    checkRelative(name(), flag);
    checkRelative(options.depthFile, keyOf(&ExportOptions::depthFile));
    checkRelative(options.cameraFile, keyOf(&ExportOptions::cameraFile));
    checkRelative(options.map.heightsFile, keyOf(&MapOptions::heightsFile));
    checkRelative(options.sheet.tableFile.value_or(""), keyOf(&SheetOptions::tableFile));
    try {
        formatOf(name().empty() ? "." : name());
    } catch (const FieldError& error) {
        throw FieldError(flag, error.cause());
    }
}

} // namespace oriel
