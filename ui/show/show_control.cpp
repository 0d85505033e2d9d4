#include "ui/show/show_control.h"

#include "ui/common/widgets.h"

#include <QGuiApplication>
#include <QScreen>
#include <QShortcut>

namespace oriel {

ShowControl::ShowControl(ViewportHub& hub) : m_hub(hub) {
    hub.document.observe(Change::Show | Change::Models, this, [this] {
        const Workspace& workspace = m_hub.document.workspace();
        if (m_isRunning && (workspace.show.outputs.empty() || workspace.models.empty()))
            setRunning(false);
        else if (m_isRunning && workspace.show.outputs != m_openedOutputs)
            openWindows();
        if (isTracking() && workspace.show.trackerPort != m_trackerPort)
            setTracking(true);
    });
    hub.document.observe(anyChange, this, [this] { requestPictures(); });
    connect(&hub, &ViewportHub::liveShotChanged, this, &ShowControl::requestPictures);
    connect(&hub.flightPlayer, &FlightPlayer::reshaped, this, &ShowControl::requestPictures);
    connect(&hub.renderService, &RenderService::pictureReady, this, &ShowControl::presentIfAllCame);
    // The desktop would move the output of a projector that is unplugged over the operator's own screen.
    for (const auto signal : {&QGuiApplication::screenAdded, &QGuiApplication::screenRemoved})
        connect(qGuiApp, signal, this, &ShowControl::openWindows, Qt::QueuedConnection);
}

void ShowControl::onceOpened(const std::function<void()>& act) {
    auto* waiter = new QObject(this);
    m_hub.document.observe(Change::Models, waiter, [=, this] {
        m_hub.document.disconnect(waiter);
        QTimer::singleShot(0, this, act);
    });
}

void ShowControl::startOnceOpened() {
    onceOpened([this] { setRunning(true); });
}

void ShowControl::trackOnceOpened(const std::string& address) {
    m_trackerAddress = address;
    onceOpened([this] { setTracking(true); });
}

void ShowControl::addOutput() {
    m_hub.edit(tr("Add show output"), Weight::Arranging, [&](Workspace& workspace) {
        std::vector<ShowOutput>& outputs = workspace.show.outputs;
        if (outputs.size() == ShowSetup::mostOutputs)
            throw Error(tr("a show has at most %1 outputs").arg(ShowSetup::mostOutputs).toStdString());
        ShowOutput output{.viewport = m_hub.document.activeViewport()};
        // The last screen that is still free, and the first wall.
        for (const QScreen* screen : QGuiApplication::screens())
            if (const std::string name = screen->name().toStdString();
                output.screen.empty() || std::ranges::count(outputs, name, &ShowOutput::screen) == 0)
                output.screen = name;
        const std::vector<Panel> walls = m_hub.viewOf(output.viewport).projection->traits().panels;
        if (!outputs.empty() || QGuiApplication::screens().size() > 2)
            for (const Panel& wall : walls)
                if (output.wall.empty() && std::ranges::count(outputs, wall.name, &ShowOutput::wall) == 0)
                    output.wall = wall.name;
        outputs.push_back(output);
    });
}

void ShowControl::setRunning(bool isRunning) {
    if (isRunning && m_hub.document.workspace().show.outputs.empty())
        addOutput();
    m_isRunning = isRunning;
    m_lastProblem.clear();
    openWindows();
    emit changed();
}

void ShowControl::toggleAlignmentFrame() {
    m_showsAlignmentFrame = !m_showsAlignmentFrame;
    requestPictures();
    emit changed();
}

void ShowControl::openWindows() {
    m_windows.clear();
    m_isDrawing = false;
    m_openedOutputs = m_isRunning ? m_hub.document.workspace().show.outputs : std::vector<ShowOutput>();
    m_hub.beforeAudience.clear();
    const QList<QScreen*> screens = QGuiApplication::screens();
    for (const ShowOutput& output : m_openedOutputs) {
        const bool isThere = m_hub.document.workspace().viewports.contains(output.viewport);
        m_hub.beforeAudience.insert(isThere ? output.viewport : m_hub.document.activeViewport());
        const auto named = std::ranges::find(screens, qt(output.screen), &QScreen::name);
        if (screens.isEmpty() || (named == screens.end() && !output.screen.empty())) {
            tell(tr("the show's screen %1 is not connected").arg(qt(inQuotes(output.screen))).toStdString());
            continue;
        }
        ShowWindow& window = *m_windows.emplace_back(
            std::make_unique<ShowWindow>(m_hub, output, output.screen.empty() ? *screens.back() : **named));
        // Later, since the window goes with it.
        const auto end = [this] { QTimer::singleShot(0, this, [this] { setRunning(false); }); };
        connect(&window, &ShowWindow::closed, this, end);
        connect(new QShortcut(Qt::Key_Escape, &window), &QShortcut::activated, this, end);
        for (const QKeySequence& keys : {QKeySequence(Qt::Key_Space), QKeySequence(Qt::SHIFT | Qt::Key_Space)})
            connect(new QShortcut(keys, &window), &QShortcut::activated, this,
                    [this] { m_hub.flightPlayer.setPlaying(!m_hub.flightPlayer.isPlaying()); });
        connect(&window, &ShowWindow::resized, this, &ShowControl::requestPictures, Qt::QueuedConnection);
        window.showFullScreen();
    }
    requestPictures();
}

void ShowControl::tell(const std::string& problem) {
    if (!problem.empty() && std::exchange(m_lastProblem, problem) != problem)
        emit m_hub.said(tr("Show: %1.").arg(inWindowTerms(problem)));
}

void ShowControl::requestPictures() {
    if (m_isDrawing)
        return;
    for (const auto& window : m_windows)
        try {
            m_isDrawing |= window->request(m_showsAlignmentFrame);
        } catch (const Error& error) {
            tell(error.what());
        }
}

void ShowControl::presentIfAllCame() {
    if (!m_isDrawing || !std::ranges::all_of(m_windows, &ShowWindow::collect))
        return;
    m_isDrawing = false;
    requestPictures(); // The next are drawn while these are put up.
    for (const auto& window : m_windows)
        tell(window->present());
}

void ShowControl::setTracking(bool isTracking) {
    m_tracker.reset();
    m_rawPose.reset();
    m_centre = {};
    m_trackerPort = m_hub.document.workspace().show.trackerPort;
    const auto hear = [this](std::string_view datagram) {
        if (!std::exchange(m_rawPose, parseOpentrack(datagram, m_hub.document.workspace().show.trackerFlips)))
            emit changed();
        moveHead();
    };
    try {
        if (isTracking)
            m_tracker.emplace(m_trackerAddress, m_trackerPort, hear);
    } catch (const Error& error) {
        emit m_hub.said(tr("Head tracking is off: %1.").arg(qt(error.what())));
    }
    moveHead();
    emit changed();
}

void ShowControl::centreHead() {
    m_centre = m_rawPose.value_or(HeadPose());
    moveHead();
}

void ShowControl::moveHead() {
    const HeadPose pose =
        m_rawPose ? HeadPose{m_rawPose->offset - m_centre.offset, m_rawPose->angles - m_centre.angles} : HeadPose();
    if (std::exchange(m_hub.head, pose) != pose)
        emit m_hub.liveShotChanged();
}

} // namespace oriel
