#include "ui/dialogs/info_dialogs.h"

#include "core/params/bind.h"
#include "ui/common/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QMessageBox>
#include <QTreeWidget>

namespace oriel {
namespace {

using Rows = QList<QStringList>;

void showTable(QWidget* parent, const QString& title, const QList<std::pair<QString, Rows>>& groups) {
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* table = new QTreeWidget;
    table->setAccessibleName(title);
    table->setColumnCount(2);
    table->setHeaderHidden(true);
    table->setAlternatingRowColors(true);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    QFont bold = table->font();
    bold.setBold(true);
    for (const auto& [name, rows] : groups) {
        auto* group = new QTreeWidgetItem(table, {name});
        group->setFont(0, bold);
        group->setFirstColumnSpanned(true);
        for (const QStringList& row : rows)
            new QTreeWidgetItem(group, row);
    }
    table->expandAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(table);
    column->addWidget(buttons);
    dialog->resize(640, 520);
    dialog->show();
}

} // namespace

bool confirmMissingModels(const Document& document, QWidget* parent) {
    for (const auto& [source, model] : document.library())
        if (!model.problem.empty())
            return confirm(parent,
                           InfoDialogs::tr("A model is missing: %1.\n\nExport without it?").arg(qt(model.problem)));
    return true;
}

void InfoDialogs::showFacts(const Document& document, QWidget* parent) {
    QList<std::pair<QString, Rows>> groups;
    const Staging& staging = document.workspace().staging;
    for (uint32_t model = 0; model < document.scenes().size(); ++model) {
        const ModelSource& source = document.workspace().models[model];
        const auto& [scene, problem, fileTime, counts] = document.library().at(source);
        Staging alone = staging;
        for (uint32_t other = 0; other < document.scenes().size(); ++other)
            if (other != model)
                alone.hidden.push_back(referenceTo(document.scenes(), {other, 0}));
        const Stage stage(document.scenes(), alone);
        const Box bounds = stage.exactBounds();
        Rows rows = {{tr("File"), source.file.empty() ? tr("Built in") : qt(source.file.string())}};
        for (const auto& [label, count] : {std::pair(tr("Triangles"), counts.triangles),
                                           {tr("Lines"), scene->count(Primitive::Lines)},
                                           {tr("Points"), counts.points},
                                           {tr("Splats"), counts.splats},
                                           {tr("Nodes"), scene->nodes.size()},
                                           {tr("Textures"), scene->images.size()},
                                           {tr("Cameras"), scene->cameras.size()},
                                           {tr("Lights"), scene->lights.size()},
                                           {tr("Animations"), scene->animations.size()}})
            if (count > 0)
                rows.append({label, QLocale().toString(qulonglong(count))});
        const auto triple = [](glm::dvec3 point, const auto& format) {
            return QStringList{qt(format(point.x)), qt(format(point.y)), qt(format(point.z))};
        };
        const auto length = [&](double units) { return formatLength(units, stage.metresPerUnit()); };
        const auto number = [](double value) { return formatNumber(value, std::abs(value) < 1000 ? 6 : 11); };
        if (!bounds.empty())
            rows.append(Rows{{tr("Size"), triple(bounds.size(), length).join(" × ")},
                             {tr("From"), triple(bounds.min, number).join(", ")},
                             {tr("To"), triple(bounds.max, number).join(", ")}});
        rows.append(
            {tr("Unit"), qt(length(1)) + (stage.assumesUnit() ? tr(" (assumed; the format has none)") : QString())});
        rows.append({tr("Up axis"), qt(nameOf(stage.upAxis()))});
        for (const std::string& warning : problem.empty() ? scene->warnings : Texts{problem})
            rows.append({tr("Warning"), qt(warning)});
        groups.append({qt(scene->name), rows});
    }
    Rows lost;
    for (const std::string& warning : lostEdits(document.workspace(), document.scenes()))
        lost.append({tr("Warning"), inWindowTerms(warning)});
    if (!lost.isEmpty())
        groups.prepend({tr("Edits"), lost});
    showTable(parent, tr("Model Facts"), groups);
}

void InfoDialogs::showShortcuts(const QList<QAction*>& actions, QWidget* parent) {
    const Rows moving = {{tr("Drag"), tr("Orbit; in a panorama, look around")},
                         {tr("Right drag"), tr("Look around")},
                         {tr("Middle or Shift drag, Shift scroll"), tr("Pan")},
                         {tr("Wheel, pinch, + and −"), tr("Zoom")},
                         {tr("Click; with Shift or Ctrl"), tr("Select a part; select more")},
                         {tr("Ctrl drag"), tr("Select with a box")},
                         {tr("Double click"), tr("Set the pivot; in a panorama or a plan, stand there")},
                         {tr("Arrow keys"), tr("Turn")},
                         {tr("W A S D"), tr("Walk; Shift hurries")},
                         {tr("Q and E"), tr("Fly down and up")}};
    Rows commands;
    for (const QAction* action : actions)
        if (!action->shortcut().isEmpty())
            commands.append({action->shortcut().toString(QKeySequence::NativeText), action->iconText()});
    showTable(parent, tr("Shortcuts"), {{tr("In a viewport"), moving}, {tr("Commands"), commands}});
}

void InfoDialogs::showAbout(const QString& renderer, QWidget* parent) {
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, tr("About Oriel"),
        tr("Oriel %1\n\nAny camera, in any stereo, at any size.\n\nRenderer: %2").arg(ORIEL_VERSION, renderer),
        QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setIconPixmap(parent->windowIcon().pixmap(64));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace oriel
