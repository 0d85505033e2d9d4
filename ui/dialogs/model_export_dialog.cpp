#include "ui/dialogs/model_export_dialog.h"

#include "core/export/models/model_export.h"
#include "core/import/zip_paths.h"
#include "ui/common/widgets.h"
#include "ui/dialogs/info_dialogs.h"
#include "ui/window/loader.h"

#include <QFileDialog>
#include <QProgressDialog>

namespace oriel {
namespace {

namespace fs = std::filesystem;

/// Empty if the user cancels.
fs::path chooseModelFile(const Document& document, QWidget& window) {
    const fs::path model = fileHolding(document.workspace().models.front().file);
    QFileDialog dialog(
        &window, QObject::tr("Export Model"),
        qt((model.parent_path() / ((model.empty() ? "model" : model.stem().string()) + "-placed")).string()));
    QStringList filters;
    for (const std::string& ending : writableModelEndings())
        filters.append(QString("%1 (*%2)").arg(qt(ending).mid(1).toUpper(), qt(ending)));
    dialog.setNameFilters(filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto followFilter = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section(' ', 0, 0).toLower());
    };
    followFilter(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, followFilter);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front().toStdString() : std::string();
}

void writeWithProgress(const ModelExport& model, const fs::path& file, ViewportHub& hub, QWidget& window) {
    auto* dialog = new QProgressDialog(QObject::tr("Writing the model…"), QObject::tr("Cancel"), 0, 100, &window);
    dialog->setWindowTitle("Oriel");
    dialog->setAutoReset(false);
    dialog->setMinimumDuration(400);
    auto* writer = new Loader;
    writer->setParent(dialog);
    QObject::connect(dialog, &QProgressDialog::canceled, writer, &Loader::cancel);
    QObject::connect(writer, &Loader::progressed, dialog, [dialog](double share) {
        share < 0 ? dialog->deleteLater() : dialog->setValue(int(100 * share));
    });
    QObject::connect(writer, &Loader::failed, &window, [&window](const QString& cause) {
        showProblem(&window, QObject::tr("The model was not exported."), cause);
    });
    writer->add([model, file, &hub, &window](const Progress& progress) {
        model.write(progress);
        return [file, &hub, &window, warnings = model.warnings()] {
            emit hub.said(QObject::tr("Wrote %1").arg(qt(file.string())));
            if (!warnings.empty())
                showProblem(&window, QObject::tr("The model was written, but:"),
                            "• " + inWindowTerms(joined(warnings, "\n• ")));
        };
    });
}

} // namespace

void exportModel(ViewportHub& hub, QWidget& window) {
    const Document& document = hub.document;
    const fs::path file = confirmMissingModels(document, &window) ? chooseModelFile(document, window) : fs::path();
    if (file.empty())
        return;
    try {
        InputFiles scene;
        scene.add(document.file());
        const ModelExport model(document.stage(), file, scene);
        std::vector<fs::path> existing = model.sideFiles();
        std::error_code unreadable;
        std::erase_if(existing, [&](const fs::path& side) { return !fs::exists(side, unreadable); });
        if (confirmReplacing(&window, existing))
            writeWithProgress(model, file, hub, window);
    } catch (const Error& error) {
        showProblem(&window, QObject::tr("The model was not exported."), inWindowTerms(error.what()));
    }
}

} // namespace oriel
