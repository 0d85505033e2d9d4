#include "ui/window/menus.h"

#include "core/raster/gl/headless_context.h"
#include "core/view/building_views.h"
#include "ui/common/settings.h"
#include "ui/common/widgets.h"
#include "ui/dialogs/command_search.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/finds_dialog.h"
#include "ui/dialogs/info_dialogs.h"
#include "ui/dialogs/model_export_dialog.h"
#include "ui/inspector/inspector.h"
#include "ui/outliner/outliner.h"
#include "ui/panels/exports_panel.h"
#include "ui/panels/marks_panel.h"
#include "ui/panels/panel_parts.h"
#include "ui/panels/views_panel.h"
#include "ui/viewport/crop_commands.h"
#include "ui/viewport/part_commands.h"
#include "ui/viewport/view_commands.h"
#include "ui/viewport/viewport_area.h"
#include "ui/window/menu_builder.h"
#include "ui/window/timeline.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QToolBar>
#include <cstring>

namespace oriel {
namespace {

class Menus : public MenuBuilder {
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    explicit Menus(MainWindow& window) : MenuBuilder(window) {
        addFileMenu();
        addEditMenu();
        addSelectMenu();
        addViewMenu();
        addViewportMenu();
        addToolsMenu();
        buildJobMenus(window);
        addWindowAndHelpMenus();
        addToolBar();
        refresh();
    }

private:
    void addFileMenu() {
        DocumentFiles& files = m_window.files();
        startMenu(tr("&File"));
        add("open", tr("&Open…"), QKeySequence::Open, [&] { files.chooseAndOpen(); }).isEnabled = {};
        QMenu* recent = m_menu->addMenu(tr("Open &Recent"));
        connect(m_menu, &QMenu::aboutToShow, this, [recent, &files] {
            recent->clear();
            for (const std::string& file : Settings::stored().recentFiles)
                recent->addAction(withoutMnemonics(qt(file)), &files, [&files, file] { files.open({{file}}); });
            recent->setEnabled(!recent->isEmpty());
        });
        add("demo", tr("Open &Demo Scene"), {}, [&] { files.open({ModelSource()}); }).isEnabled = {};
        add("add-model", tr("&Add Model…"), tr("Ctrl+Shift+O"), [&] { files.chooseAndAdd(); });
        add("replace-model", tr("Re&place Model…"), {}, [&] { files.chooseAndReplace(); });
        add("reload", tr("Re&load Models"), QKeySequence::Refresh, [&] { files.reloadAll(); });
        addCacheEntry();
        add("info", tr("Model &Facts"), tr("Ctrl+I"), [this] { InfoDialogs::showFacts(m_document, &m_window); });
        m_menu->addSeparator();
        add("save", tr("&Save Scene"), QKeySequence::Save, [&] { files.save(); });
        add("save-as", tr("Sa&ve Scene As…"), tr("Ctrl+Shift+S"), [&] { files.saveAs(); });
        add("export", tr("&Export View…"), tr("Ctrl+E"), [this] {
            m_window.exporter().show();
            m_window.exporter().activateWindow();
        });
        add("export-set", tr("Export Dra&wing Set…"), {}, [this] {
            view().ensureDrawingSet();
            m_window.exporter().showFor(*std::ranges::find_if(exportPresets(), &ExportPreset::isDrawingSet));
        });
        add("export-tour", tr("Export Web &Tour…"), {}, [this] {
            m_window.exporter().showFor(
                *std::ranges::find(exportPresets(), std::string_view("html"), &ExportPreset::ending));
        });
        add("export-all", tr("E&xport All…"), tr("Ctrl+Shift+E"), [this] {
            m_window.exportsPanel().exportAll();
        }).isEnabled = [this] { return !m_document.workspace().savedExports.empty(); };
        add("export-finds", tr("Export Folder of F&inds…"), {}, [this] {
            (new FindsDialog(m_document.workspace(), &m_window))->show();
        }).isEnabled = {};
        add("export-model", tr("Export Mo&del…"), {}, [this] { exportModel(m_hub, m_window); });
        add("export-marks", tr("Export &Marks…"), {}, [this] { m_window.marksPanel().exportTable(); }).isEnabled =
            [this] { return !m_document.workspace().marks.empty(); };
        m_menu->addSeparator();
        add("close", tr("&Close"), tr("Ctrl+W"), [&] { files.closeDocument(); });
        add("quit", tr("&Quit"), tr("Ctrl+Q"), [this] { m_window.close(); }).isEnabled = {};
    }

    void addCacheEntry() {
        const ScanCache& cache = m_window.files().scanCache();
        Entry& entry = add("clear-cache", tr("Clear the Cac&he of Huge Scans"), {}, [&, this] {
            const QString size = QLocale().formattedDataSize(qint64(cache.size()), 1, QLocale::DataSizeSIFormat);
            cache.clear();
            emit m_hub.said(tr("%1 were cleared. Huge scans will be read from their own files again.").arg(size));
        });
        entry.isEnabled = {};
    }

    void addEditMenu() {

        QUndoStack& history = m_document.history();
        startMenu(tr("&Edit"));
        add("undo", tr("&Undo"), QKeySequence::Undo, [&] { history.undo(); }).isEnabled = [&] {
            return history.canUndo();
        };
        add("redo", tr("&Redo"), tr("Ctrl+Shift+Z"), [&] { history.redo(); }).isEnabled = [&] {
            return history.canRedo();
        };
        connect(&history, &QUndoStack::indexChanged, this, [this] { refresh(); });
        for (QAction* action : m_menu->actions()) {
            const auto changed =
                action->objectName() == "undo" ? &QUndoStack::undoTextChanged : &QUndoStack::redoTextChanged;
            connect(&history, changed, action, [action, verb = action->text()](const QString& step) {
                action->setText(step.isEmpty() ? verb : verb + ": " + withoutMnemonics(step));
            });
        }
        m_menu->addSeparator();
        add("copy-picture", tr("Copy &Picture"), QKeySequence::Copy, [this] { m_window.exporter().copyPicture(); });
        add("copy-command", tr("Copy as &Command"), tr("Ctrl+Shift+C"), [this] { m_window.exporter().copyCommand(); });
        m_menu->addSeparator();
        m_hub.partActions.append(add("show-all", tr("Show &All"), tr("Shift+H"), [this] { parts().showAll(); }).action);
        addForSelection("hide", tr("&Hide"), tr("H"), [this] { parts().toggleHidden(); });
        addForSelection("isolate", tr("&Isolate"), tr("I"), [this] { parts().toggleIsolated(); });
        m_hub.partActions.append(m_menu->addSeparator());
        addForSelection("part", tr("Ma&terial and Properties"), tr("Shift+I"),
                        [this] { m_window.inspector().showPart(); });
        m_hub.partActions.append(
            addToggle("handles", tr("Ha&ndles to Move, Turn and Scale"), tr("T"), m_hub.showsPartHandles).action);
        addForSelection("mirror", tr("Make Whole Part a &Mirror"), {}, [this] { parts().setFinish(Finish::Mirror); });
        addForSelection("glass", tr("Make Whole Part Solid &Glass"), {}, [this] { parts().setFinish(Finish::Glass); });
        addForSelection("plain", tr("Use &Own Materials"), {}, [this] { parts().setFinish(Finish::Own); });
        m_menu->addSeparator();
        add("remove-model", tr("Remo&ve Model"), {}, [this] { parts().removeModel(); }).isEnabled = [this] {
            return m_document.selectedModel().has_value();
        };
    }

    void addSelectMenu() {
        Outliner& outliner = m_window.outliner();
        startMenu(tr("&Select"));
        add("find", tr("&Find Part"), QKeySequence::Find, [&] {
            reveal(outliner);
            outliner.startSearch();
        });
        addTool(Tool::Box, "select-box", tr("Select with a &Box"), tr("B"));
        add("select-all", tr("Select &All"), QKeySequence::SelectAll, [this] { parts().selectAll(); });
        add("select-others", tr("Select the &Others"), tr("Ctrl+Shift+I"), [this] { parts().selectOthers(); });
        m_hub.partActions.append(m_menu->addSeparator());
        addForSelection("select-parent", tr("Select the &Group Above"), tr("Shift+G"),
                        [this] { parts().selectParents(); });
        addForSelection("same-kind", tr("Select All of This &Kind"), {}, [this] { parts().selectSameKind(); });
        addForSelection("same-material", tr("Select All of This &Material"), {},
                        [this] { parts().selectSameMaterial(); });
        addForSelection("same-storey", tr("Select All of This &Storey"), {}, [this] { parts().selectSameStorey(); });
    }

    void addViewMenu() {
        startMenu(tr("&View"));
        add("frame", tr("Frame &All"), tr("Home"), [this] { view().frameAll(); });
        add("frame-selection", tr("&Frame Selection"), tr("F"), [this] { view().frameSelection(); });
        m_hub.partActions.prepend(m_entries.back().action);
        m_window.outliner().offer(m_hub.partActions + QList{m_window.findChild<QAction*>("remove-model")});
        addTool(Tool::Stand, "stand", tr("Stand on a C&lick"), tr("V"));
        addToggle("walls", tr("&Walking Stops at Walls"), {}, m_hub.stopsAtWalls);
        m_menu->addSeparator();
        const Texts names = namesOf(StandardView{});
        const QStringList keys = {"1", "Ctrl+1", "Ctrl+3", "3", "7", "Ctrl+7", "9"};
        for (size_t side = 0; side < names.size(); ++side)
            add(qt(names[side]), choiceLabel(names[side]), keys[qsizetype(side)],
                [=, this] { view().lookFrom(StandardView(side)); });
        add("orthographic", tr("&Orthographic or Perspective"), tr("5"), [this] { view().toggleOrthographic(); });
        m_menu->addSeparator();
        for (const Preset& preset : viewPresets())
            add(qt(preset.name), translated(preset.label), {}, [this, &preset] { view().applyPreset(preset); });
        add("floor-plan", tr("Floor &Plan"), tr("P"), [this] {
            view().showFloorPlan();
            m_window.inspector().showSections();
        });
        addCropMenu();
        addLineworkMenu();
        add("storey-plans", tr("A Plan for &Each Storey"), {}, [this] { view().addStoreyPlans(); });
        add("elevations", tr("Elevatio&ns and Sections"), {}, [this] { view().addElevations(); });
        QMenu* rooms = m_menu->addMenu(tr("Stand in a &Room"));
        rooms->setObjectName("rooms");
        connect(m_menu, &QMenu::aboutToShow, this, [=, this] { listRooms(*rooms); });
        m_menu->addSeparator();
        add("save-view", tr("&Save View"), tr("Ctrl+D"), [this] { m_window.viewsPanel().saveActive(); });
        add("view-from", tr("&View from Picture…"), {}, [this] {
            if (const QString file =
                    QFileDialog::getOpenFileName(&m_window, tr("View from Picture"), {},
                                                 tr("Pictures (*.png *.jpg *.jpeg *.tif *.tiff *.jps *.mpo *.webp)"));
                !file.isEmpty())
                view().restoreFromPicture(file.toStdString());
        });
        m_menu->addSeparator();
        addArrangement("grid", tr("&Grid"), tr("G"), [this](Workspace& workspace) {
            workspace.viewports.at(active()).showsGrid ^= true;
        }).isChecked = [this] { return m_document.workspace().viewports.at(active()).showsGrid; };
        add("traced", tr("&Traced Light"), tr("Ctrl+T"), [this] {
            ViewCommands(m_hub, active()).toggleTracing();
        }).isChecked = [this] {
            const View& view = m_document.workspace().viewports.at(active()).view;
            return view.isTraced && canBeTraced(view.shading);
        };
        add("daylight", tr("&Daylight by Date and Time"), {}, [this] { m_window.inspector().showDaylight(); });
        addToggle("cameras", tr("Other Viewports' &Cameras"), tr("C"), m_hub.showsCameras);
    }

    void addCropMenu() {
        QMenu* outer = std::exchange(m_menu, m_menu->addMenu(tr("Crop")));
        const auto crop = [this] { return CropCommands(m_hub, active()); };
        const Test canCrop = [=, this] { return !m_document.scenes().empty() && crop().canCrop(); };
        add("crop-building", tr("Crop to the &Building"), {}, [=] { crop().cropToBuilding(); }).isEnabled = canCrop;
        add("crop-selection", tr("Crop to the &Selection"), {}, [=] { crop().cropToSelection(); }).isEnabled =
            [=, this] { return canCrop() && !m_document.selection().empty(); };
        add("crop-viewport", tr("Crop to the &Viewport"), {}, [=] { crop().cropToViewport(); }).isEnabled = canCrop;
        add("uncrop", tr("&Uncrop"), {}, [=] { crop().uncrop(); }).isEnabled = [=] { return crop().isCropped(); };
        m_menu = outer;
    }

    void addLineworkMenu() {
        QMenu* outer = std::exchange(m_menu, m_menu->addMenu(tr("Li&nework")));
        const auto addSwitch = [this](const QString& name, const QString& text, bool (*isOn)(const View&),
                                      void (*turn)(View&, bool)) {
            const Test isChecked = [=, this] { return isOn(m_hub.viewOf(active())); };
            add(name, text, {}, [=, this] {
                m_hub.editView(active(), QString(text).remove('&'), Weight::Arranging,
                               [=](View& edited, const Stage&, double) { turn(edited, !isOn(edited)); });
            }).isChecked = isChecked;
        };
        addSwitch(
            "line-drawing", tr("&Line Drawing"), [](const View& shown) { return shown.shading == Shading::Lines; },
            [](View& edited, bool isOn) { edited.shading = isOn ? Shading::Lines : Shading::Lit; });
        addSwitch(
            "outlines", tr("&Outlines over Shading"), [](const View& shown) { return shown.lineStyle.overlaysShading; },
            [](View& edited, bool isOn) { edited.lineStyle.overlaysShading = isOn; });
        addSwitch(
            "annotate", tr("&Annotated Drawing"),
            [](const View& shown) { return shown.annotation.isFull && shown.isDrawnInLines(); },
            [](View& edited, bool isOn) {
                edited.annotation = {.isFull = isOn};
                if (isOn && !edited.isDrawnInLines())
                    edited.shading = Shading::Lines;
            });
        m_entries.back().isEnabled = [this] {
            return !m_document.scenes().empty() && m_hub.viewOf(active()).projection->traits().isParallel;
        };
        m_menu = outer;
    }

    void listRooms(QMenu& menu) {
        menu.clear();
        qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        std::map<std::string, QMenu*> storeys = {{"", &menu}};
        std::vector<PlacedRoom> rooms = roomsOf(*m_document.stage());
        std::ranges::stable_sort(rooms, [](const PlacedRoom& one, const PlacedRoom& other) {
            return strverscmp(one.name.c_str(), other.name.c_str()) < 0;
        });
        for (const PlacedRoom& room : rooms) {
            if (!storeys.contains(room.storey))
                storeys[room.storey] = menu.addMenu(withoutMnemonics(qt(room.storey)));
            storeys[room.storey]->addAction(
                withoutMnemonics(qt(room.name)) + "\t" + tr("%1 m²").arg(room.squareMetres, 0, 'f', 1), this,
                [=, this] { view().standAt(freeStandpointIn(*m_document.stage(), room)); });
        }
        menu.setEnabled(!menu.isEmpty());
    }

    void addViewportMenu() {
        startMenu(tr("View&ports"));
        const QStringList labels = {tr("&Single"), tr("&Two"), tr("&Quad"), tr("&Camera Tour (One of Each Kind)")};
        for (int preset = 0; preset < labels.size(); ++preset)
            addArrangement(qt(namesOf(LayoutPreset{})[size_t(preset)]), labels[preset],
                           QString("Alt+%1").arg(preset + 1), [=, this](Workspace& workspace) {
                               workspace.arrange(LayoutPreset(preset), active(), *m_document.stageOf(active()));
                           });
        addArrangement("compare", tr("Compare &Models"), tr("Alt+5"), [this](Workspace& workspace) {
            const QWidget& area = m_window.viewports();
            workspace.compareModels(active(), *m_document.stage(), double(area.width()) / area.height());
        }).isEnabled = [this] { return m_document.scenes().size() > 1; };
        m_menu->addSeparator();
        const qsizetype first = m_menu->actions().size();
        addArrangement("split-right", tr("Split &Right"), tr("Ctrl+Shift+R"),
                       [this](Workspace& workspace) { workspace.split(active(), true); });
        addArrangement("split-down", tr("Split &Down"), tr("Ctrl+Shift+D"),
                       [this](Workspace& workspace) { workspace.split(active(), false); });
        const Test hasOthers = [this] { return m_document.workspace().viewports.size() > 1; };
        addArrangement("close-viewport", tr("C&lose Viewport"), tr("Ctrl+Shift+W"), [this](Workspace& workspace) {
            workspace.close(active());
        }).isEnabled = hasOthers;
        add("maximise", tr("Ma&ximise"), tr("Ctrl+Space"), [this] {
            m_hub.maximised = m_hub.maximised ? std::nullopt : std::optional(active());
            emit m_hub.changed();
        }).isChecked = [this] { return m_hub.maximised.has_value(); };
        add("pop-out", tr("Own &Window"), tr("Ctrl+Shift+P"), [this] {
            m_window.viewports().togglePoppedOut(active());
        }).isChecked = [this] { return m_document.workspace().isPoppedOut(active()); };
        m_hub.viewportActions = m_menu->actions().mid(first);
        add("full-screen", tr("&Full Screen"), tr("F11"), [this] { m_window.viewports().toggleFullScreen(active()); });
        add("next-viewport", tr("&Next Viewport"), tr("F6"), [this] {
            const auto& all = m_document.workspace().viewports;
            m_document.activate(
                (all.upper_bound(active()) == all.end() ? all.begin() : all.upper_bound(active()))->first);
            m_window.viewports().pane(active())->setFocus();
        }).isEnabled = hasOthers;
    }

    void addToolsMenu() {
        startMenu(tr("&Tools"));
        add("select", tr("&Select"), tr("Esc"), [this] {
            if (m_window.viewports().pane(active())->isFullScreen())
                m_window.viewports().toggleFullScreen(active());
            else if (m_hub.tool == Tool::Select)
                m_document.select({});
            m_hub.selectMark(std::nullopt);
            // A mark that was begun goes first, and the tool stays for the next try.
            m_hub.setTool(m_hub.marking.mark.points.empty() ? Tool::Select : m_hub.tool, m_hub.marking.mark.kind);
        });
        addTool(Tool::ScreenPlane, "screen-plane", tr("Set S&creen Plane"), tr("Z"));
        m_menu->addSeparator();
        const QStringList labels = {tr("Measure &Distance"), tr("Measure Pa&th"), tr("Measure &Angle"),
                                    tr("Measure &Radius"),   tr("Measure Area"),  tr("Measure &Height"),
                                    tr("Add Pi&n"),          tr("Measure Volume")};
        const QStringList keys = {"M", "Shift+P", "Shift+M", "R", "Shift+R", "U", "N", ""};
        for (qsizetype index = 0; index < labels.size(); ++index) {
            const auto kind = MarkKind(index);
            add(qt(nameOf(kind)), labels[index], keys[index], [=, this] {
                reveal(m_window.marksPanel());
                m_hub.toggleMarkTool(kind);
            }).isChecked = [=, this] { return m_hub.isMarking(kind); };
        }
        add("clear-marks", tr("C&lear Marks"), {}, [this] {
            m_hub.edit(tr("Clear marks"), Weight::Editing, [](Workspace& workspace) { workspace.marks.clear(); });
        }).isEnabled = [this] { return !m_document.workspace().marks.empty(); };
        m_menu->addSeparator();
        add("section", tr("Add S&ection"), tr("X"), [this] {
            view().addSection();
            m_window.inspector().showSections();
        });
        addTool(Tool::Section, "draw-section", tr("Dra&w Section"), tr("K"));
        connect(&m_hub, &ViewportHub::pointsPicked, this, [this](Tool tool, const std::vector<glm::dvec3>& points) {
            if (tool != Tool::Section)
                return;
            view().drawSection(points[0], points[1]);
            m_window.inspector().showSections();
        });
        addToggle("section-handles", tr("Handles to Slide and T&ilt Sections"), tr("Shift+T"),
                  m_hub.showsSectionHandles);
        Entry& cut = add("cut", tr("Cut This &View by Sections"), tr("Shift+X"), [this] { view().toggleCut(); });
        cut.isEnabled = [this] { return !m_document.workspace().staging.sections.empty(); };
        cut.isChecked = [this] { return m_hub.viewOf(active()).isCut; };
        add("play", tr("&Play or Pause"), tr("Space"), [this] {
            FlightPlayer& flight = m_hub.flightPlayer;
            flight.viewport() || m_window.timeline().isHidden() ? flight.setPlaying(!flight.isPlaying())
                                                                : m_window.timeline().togglePlaying();
        }).isEnabled = [this] { return !m_window.timeline().isHidden() || !m_document.workspace().flights.empty(); };
    }

    void addWindowAndHelpMenus() {
        startMenu(tr("&Window"));
        for (QDockWidget* dock : m_window.findChildren<QDockWidget*>())
            m_menu->addAction(dock->toggleViewAction());
        m_menu->addSeparator();
        auto* themes = new QActionGroup(this);
        const QStringList labels = {tr("&System Colours"), tr("&Light Theme"), tr("&Dark Theme")};
        for (int theme = 0; theme < labels.size(); ++theme) {
            QAction* action = m_menu->addAction(labels[theme], this, [theme] {
                Settings::change([&](Settings& settings) { settings.theme = Theme(theme); });
                applyTheme(Theme(theme));
            });
            action->setObjectName(QString("theme-%1").arg(theme));
            action->setCheckable(true);
            action->setChecked(Settings::stored().theme == Theme(theme));
            themes->addAction(action);
        }
        m_menu->addSeparator();
        std::ranges::copy_if(m_menu->actions(), std::back_inserter(m_hub.shortcutActions),
                             std::not_fn(&QAction::isSeparator));
        QMenu* graphics = m_menu->addMenu(tr("&Graphics"));
        graphics->setObjectName("graphics");
        // Finding the devices starts each one's driver, so it waits until they are asked for.
        connect(
            graphics, &QMenu::aboutToShow, this, [=, this] { listDevices(*graphics); }, Qt::SingleShotConnection);

        startMenu(tr("&Help"));
        add("find-command", tr("&Find Command…"), tr("Ctrl+K"), [this] {
            (new CommandSearch(m_hub.shortcutActions, &m_window))->open();
        }).isEnabled = {};
        add("shortcuts", tr("&Shortcuts"), tr("F1"), [this] {
            InfoDialogs::showShortcuts(m_hub.shortcutActions, &m_window);
        }).isEnabled = {};
        add("about", tr("&About Oriel"), {}, [this] {
            InfoDialogs::showAbout(m_hub.renderService.rendererName(), &m_window);
        }).isEnabled = {};
    }

    void listDevices(QMenu& menu) {
        auto* group = new QActionGroup(this);
        const auto offer = [&](std::optional<Device> device, const QString& text) {
            QAction* action = menu.addAction(withoutMnemonics(text), this, [=, this] {
                Settings::change([&](Settings& settings) { settings.device = device; });
                emit m_hub.said(tr("Oriel will draw with that from its next start."));
            });
            action->setCheckable(true);
            action->setChecked(Settings::stored().device == device);
            group->addAction(action);
        };
        offer(std::nullopt, tr("Automatic"));
        for (const auto& [device, name] : workingDevices())
            offer(device, device == Device() ? tr("Software (No Graphics Card)") : qt(name));
    }

    void addToolBar() {
        QToolBar* bar = m_window.addToolBar(tr("Toolbar"));
        bar->setObjectName("toolbar");
        bar->setMovable(false);
        bar->setIconSize({20, 20});
        for (const QString& name : QString("open save export | undo redo | single two quad tour | frame grid save-view "
                                           "| select-box handles stand | distance angle pin | section floor-plan")
                                       .split(' '))
            name == "|" ? void(bar->addSeparator()) : bar->addAction(m_window.findChild<QAction*>(name));
    }
};

} // namespace

void buildMenus(MainWindow& window) {
    new Menus(window); // The window owns it.
}

} // namespace oriel
