#include "ui/window/main_window.h"

#include "ui/common/settings.h"
#include "ui/common/widgets.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/info_dialogs.h"
#include "ui/inspector/inspector.h"
#include "ui/outliner/outliner.h"
#include "ui/panels/exports_panel.h"
#include "ui/panels/flights_panel.h"
#include "ui/panels/marks_panel.h"
#include "ui/panels/panel_parts.h"
#include "ui/panels/show_panel.h"
#include "ui/panels/views_panel.h"
#include "ui/viewport/view_commands.h"
#include "ui/viewport/viewport_area.h"
#include "ui/window/flight_bar.h"
#include "ui/window/glimpse_page.h"
#include "ui/window/menus.h"
#include "ui/window/timeline.h"
#include "ui/window/unit_button.h"
#include "ui/window/welcome.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileInfo>
#include <QMessageBox>
#include <QMimeData>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>

#include <QAbstractItemView>
#include <QLabel>
#include <QProgressDialog>
#include <algorithm>

namespace oriel {

MainWindow::MainWindow()
    : m_pages(new QStackedWidget), m_area(new ViewportArea(m_hub)), m_inspector(new Inspector(m_hub)),
      m_outliner(new Outliner(m_hub)), m_timeline(new Timeline(m_hub)), m_views(new ViewsPanel(m_hub)),
      m_marks(new MarksPanel(m_hub)), m_exports(new ExportsPanel(m_hub)), m_flights(new FlightsPanel(m_hub)),
      m_showPanel(new ShowPanel(m_hub, m_showControl)) {
    setAcceptDrops(true);
    auto* working = new QWidget;
    auto* column = new QVBoxLayout(working);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_area, 1);
    column->addWidget(new FlightBar(m_document, m_hub.flightPlayer));
    column->addWidget(m_timeline);
    m_pages->addWidget(new Welcome(m_files));
    m_pages->addWidget(working);
    addGlimpsePage();
    setCentralWidget(m_pages);
    addPanel("outliner", tr("Outliner"), m_outliner, Qt::RightDockWidgetArea);
    addPanel("inspector", tr("Inspector"), m_inspector, Qt::RightDockWidgetArea);
    resizeDocks(findChildren<QDockWidget*>(), {200, 560}, Qt::Vertical);
    addJobPanels();
    buildStatusBar();
    buildMenus(*this);
    qApp->installEventFilter(this);

    const Settings settings = Settings::stored();
    if (!restoreGeometry(settings.geometry))
        resize(QSize(1400, 880).boundedTo(screen()->availableSize() * 0.95));
    restoreState(settings.panels);
    m_document.observe(Change::Models, this, [this] { QTimer::singleShot(0, this, &MainWindow::showModels); });
    m_document.observe(Change::Staging | Change::SavedViews, this, [this] { showFacts(); });
    m_document.observe(Change::Models | Change::File, this, [this] { showTitle(); });
    showModels();
    showTitle();
}

/// The widgets use the members, so they go first.
MainWindow::~MainWindow() {
    m_document.disconnect();
    m_document.history().disconnect();
    m_hub.disconnect();
    m_hub.flightPlayer.disconnect();
    m_showControl.disconnect();
    m_files.disconnect();
    m_files.loader().disconnect();
    delete m_exporter;
    qDeleteAll(findChildren<QDockWidget*>());
    delete m_pages;
}

ExportDialog& MainWindow::exporter() {
    if (!m_exporter)
        m_exporter = new ExportDialog(m_hub, this);
    return *m_exporter;
}

QDockWidget* MainWindow::addPanel(const QString& name, const QString& title, QWidget* content,
                                  Qt::DockWidgetArea side) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    addDockWidget(side, dock);
    return dock;
}

void MainWindow::addJobPanels() {
    const QList<QDockWidget*> docks = {addPanel("views", tr("Views"), m_views, Qt::LeftDockWidgetArea),
                                       addPanel("marks", tr("Marks"), m_marks, Qt::LeftDockWidgetArea),
                                       addPanel("exports", tr("Exports"), m_exports, Qt::LeftDockWidgetArea),
                                       addPanel("flights", tr("Flights"), m_flights, Qt::LeftDockWidgetArea),
                                       addPanel("show", tr("Show"), m_showPanel, Qt::LeftDockWidgetArea)};
    for (qsizetype index = 1; index < docks.size(); ++index)
        tabifyDockWidget(docks[index - 1], docks[index]);
    connect(docks[3], &QDockWidget::visibilityChanged, &m_hub, [this](bool isVisible) {
        m_hub.showsFlightPath = isVisible;
        emit m_hub.changed();
    });
    connect(m_flights, &FlightsPanel::exportWanted, this,
            [this](const std::string& flight) { exporter().showForFlight(flight); });
    std::ranges::for_each(docks, &QDockWidget::hide);

    connect(m_views, &ViewsPanel::exportWanted, this, [this](const Texts& views) { exporter().showFor(views); });
    connect(m_exports, &ExportsPanel::newExportWanted, this, [this] { exporter().show(); });
    connect(m_exports, &ExportsPanel::changeWanted, this,
            [this](const SavedExport& saved) { exporter().showFor(saved); });
    connect(&m_hub, &ViewportHub::typingEnded, this, [this] {
        if (qobject_cast<QAbstractItemView*>(focusWidget()))
            m_area->pane(m_document.activeViewport())->setFocus();
    });
    m_document.observe(Change::SavedViews | Change::SavedExports | Change::Marks | Change::Flights, this,
                       [this] { revealJobPanels(); });
}

void MainWindow::revealJobPanels() {
    if (!m_panelState.isEmpty())
        return;
    const Workspace& workspace = m_document.workspace();
    for (const auto& [panel, isEmpty] : {std::pair<QWidget*, bool>(m_marks, workspace.marks.empty()),
                                         {m_exports, workspace.savedExports.empty()},
                                         {m_views, workspace.savedViews.empty()},
                                         {m_flights, workspace.flights.empty()}})
        if (isEmpty)
            m_filledPanels.erase(panel);
        else if (m_filledPanels.insert(panel).second)
            reveal(*panel);
}

void MainWindow::addGlimpsePage() {
    auto* page = new GlimpsePage(m_hub.renderService);
    m_pages->addWidget(page);
    connect(&m_files, &DocumentFiles::glimpsed, page,
            [=, this](const std::shared_ptr<const Scene>& glimpse) { page->draw(glimpse, m_pages->size()); });
    connect(page, &GlimpsePage::drawn, this, [=, this] { m_pages->setCurrentWidget(page); });
    connect(&m_files.loader(), &Loader::jobEnded, page, [=, this] {
        page->clear();
        if (m_pages->currentWidget() == page)
            showModels();
    });
}

void MainWindow::buildStatusBar() {
    auto* progress = new QProgressBar;
    progress->setAccessibleName(tr("Reading"));
    progress->setFormat(tr("Reading %p%"));
    progress->setFixedWidth(200);
    auto* cancel = new QPushButton(tr("Cancel"));
    cancel->setObjectName("cancelLoading");
    m_locate = new QPushButton;
    m_facts = new QPushButton;
    m_facts->setObjectName("facts");
    m_facts->setFlat(true);
    m_facts->setToolTip(tr("Model facts and warnings"));
    QLabel* coordinates = plainLabel();
    coordinates->setObjectName("coordinates");
    coordinates->setToolTip(tr("X, Y and Z under the cursor, in the model's units"));
    for (const auto signal : {&ViewportHub::markingChanged, &ViewportHub::changed})
        connect(&m_hub, signal, this, [=, this] {
            const std::optional<Snap>& next = m_hub.marking.next;
            coordinates->setVisible(next.has_value());
            if (const auto stage = next ? m_document.stage() : nullptr; next)
                coordinates->setText(
                    qt(MeasureFormat(m_document.workspace().markStyle, *stage).coordinates(next->point)));
        });
    for (QWidget* widget :
         std::initializer_list<QWidget*>{coordinates, progress, cancel, m_locate, new UnitButton(m_hub), m_facts}) {
        statusBar()->addPermanentWidget(widget);
        widget->hide();
    }
    connect(cancel, &QPushButton::clicked, &m_files.loader(), &Loader::cancel);
    connect(m_facts, &QPushButton::clicked, this, [this] { InfoDialogs::showFacts(m_document, this); });
    connect(m_locate, &QPushButton::clicked, this,
            [this] { m_locate->property("isForModel").toBool() ? m_files.locateModel() : m_files.locateTextures(); });
    connect(&m_files.loader(), &Loader::progressed, this, [=](double share) {
        progress->setValue(int(100 * share));
        progress->setVisible(share >= 0);
        cancel->setVisible(share >= 0);
    });
    const auto say = [this](const QString& message) { statusBar()->showMessage(message, 12'000); };
    connect(&m_hub, &ViewportHub::said, this, say);
    connect(&m_files, &DocumentFiles::said, this, say);
    connect(&m_hub.renderService, &RenderService::warned, this, say);
}

void MainWindow::showModels() {
    const bool isEmpty = m_document.scenes().empty();
    m_pages->setCurrentIndex(isEmpty ? 0 : 1);
    if (isEmpty && m_panelState.isEmpty()) {
        m_panelState = saveState();
        for (QDockWidget* dock : findChildren<QDockWidget*>())
            dock->hide();
    } else if (!isEmpty && !m_panelState.isEmpty()) {
        restoreState(std::exchange(m_panelState, {}));
        m_area->pane(m_document.activeViewport())->setFocus();
    }
    revealJobPanels();
    m_count = countOfPrimitives();
    showFacts();
}

QString MainWindow::countOfPrimitives() const {
    size_t triangles = 0;
    size_t points = 0;
    size_t splats = 0;
    for (const ModelSource& source : m_document.workspace().models) {
        const PrimitiveCounts& counts = m_document.library().at(source).counts;
        triangles += counts.triangles;
        points += counts.points;
        splats += counts.splats;
    }
    const size_t most = std::max({triangles, points, splats});
    return (most == triangles ? tr("%1 triangles") : (most == points ? tr("%1 points") : tr("%1 splats")))
        .arg(QLocale().toString(qulonglong(most)));
}

void MainWindow::showFacts() {
    const Texts lost = lostEdits(m_document.workspace(), *m_document.stage());
    if (std::exchange(m_lostEdits, lost) != lost && !lost.empty())
        emit m_hub.said(inWindowTerms(lost.front()) +
                        (lost.size() > 1 ? tr(" (and %1 more)").arg(lost.size() - 1) : QString()));
    auto warnings = int(lost.size());
    bool lacksModel = false;
    bool lacksTextures = false;
    for (const ModelSource& source : m_document.workspace().models) {
        const auto& [scene, problem, fileTime, counts] = m_document.library().at(source);
        warnings += int(scene->warnings.size()) + (problem.empty() ? 0 : 1);
        lacksModel = lacksModel || !problem.empty();
        lacksTextures = lacksTextures || !scene->missingTextures.empty();
    }
    m_facts->setText(warnings == 0 ? m_count
                                   : (warnings == 1 ? tr("%1, a warning").arg(m_count)
                                                    : tr("%1, %2 warnings").arg(m_count).arg(warnings)));
    m_facts->setIcon(icon(warnings == 0 ? "info" : "warning"));
    m_facts->setVisible(!m_document.scenes().empty());
    m_locate->setText(lacksModel ? tr("Locate Missing Model…") : tr("Locate Missing Textures…"));
    m_locate->setProperty("isForModel", lacksModel);
    m_locate->setVisible(lacksModel || lacksTextures);
}

void MainWindow::showTitle() {
    const std::string model = m_document.scenes().empty() ? "" : m_document.scenes().front()->name;
    const QString name =
        qt(m_document.file().empty() ? model : m_document.file().filename().string()).replace("[*]", "[*][*]");
    setWindowTitle(name.isEmpty() ? "Oriel[*]" : name + "[*] – Oriel");
    setWindowModified(m_document.hasUnsavedEdits());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const bool keepsExporting =
        ((m_exporter && m_exporter->isExporting()) || m_exports->isExporting() || findChild<QProgressDialog*>()) &&
        QMessageBox::question(this, "Oriel", tr("Discard the export that is still running?"),
                              QMessageBox::Discard | QMessageBox::Cancel) != QMessageBox::Discard;
    if (keepsExporting || !m_files.mayDiscard())
        return event->ignore();
    m_files.forgetEdits();
    m_showControl.setRunning(false);
    Settings::change([this](Settings& settings) {
        settings.geometry = saveGeometry();
        settings.panels = m_panelState.isEmpty() ? saveState() : m_panelState;
    });
}

/// Return in a panel's field hands the keys back to the viewport.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && m_inspector->isAncestorOf(focusWidget()))
        m_area->pane(m_document.activeViewport())->setFocus();
    QMainWindow::keyPressEvent(event);
}

bool MainWindow::focusNextPrevChild(bool isForward) {
    return focusAlongLayouts(*this, isForward);
}

/// Text fields would take Ctrl+E and Ctrl+D for moving and deleting, as Emacs has them.
bool MainWindow::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride)
        return false;
    const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
    return keys == (Qt::CTRL | Qt::Key_E) || keys == (Qt::CTRL | Qt::Key_D);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

void MainWindow::dropEvent(QDropEvent* event) {
    int viewport = m_document.activeViewport();
    for (const QWidget* widget = childAt(event->position().toPoint()); widget; widget = widget->parentWidget())
        if (const auto* pane = qobject_cast<const ViewportPane*>(widget))
            viewport = pane->viewport();
    std::vector<ModelSource> sources;
    for (const QUrl& url : event->mimeData()->urls()) {
        const QString ending = QFileInfo(url.toLocalFile()).suffix().toLower();
        const std::string file = url.toLocalFile().toStdString();
        if (QStringList{"png", "jpg", "jpeg", "tif", "tiff", "jps", "mpo", "webp"}.contains(ending))
            ViewCommands(m_hub, viewport).restoreFromPicture(file);
        else if (ending == "hdr" || ending == "exr")
            m_hub.edit(tr("Environment"), Weight::Editing,
                       [&](Workspace& workspace) { workspace.look.environment = file; });
        else if (url.isLocalFile())
            sources.push_back({file});
    }
    // Later, because a question about unsaved edits must not hold up the program that the files came from.
    QTimer::singleShot(0, this, [this, sources, adds = event->modifiers() != Qt::NoModifier] {
        adds ? m_files.add(sources) : m_files.open(sources);
    });
}

} // namespace oriel
