// Opens and orbits a model in the real window, and prints how long that takes.
// usage: oriel_frame_bench MODEL one|four [PICTURE OF A MOVING FRAME]
#include "ui/common/gl_worker.h"
#include "ui/viewport/viewport_area.h"
#include "ui/window/application.h"
#include "ui/window/glimpse_page.h"
#include "ui/window/main_window.h"

#include <QMouseEvent>
#include <QTest>

#include <algorithm>
#include <fstream>
#include <iostream>

using namespace oriel;

namespace {

int residentMegabytes() {
    long pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return int(pages * getpagesize() >> 20);
}

void timeOpening(MainWindow& window, const char* model) {
    QElapsedTimer sinceStart;
    QElapsedTimer sincePulse;
    QTimer pulse;
    qint64 longestStall = 0;
    std::optional<qint64> firstPicture;
    const auto notePicture = [&] { firstPicture = firstPicture.value_or(sinceStart.elapsed()); };
    QObject::connect(&pulse, &QTimer::timeout, [&] { longestStall = std::max(longestStall, sincePulse.restart()); });
    QObject::connect(window.findChild<GlimpsePage*>(), &GlimpsePage::drawn, &pulse, notePicture);
    QObject::connect(&window.hub(), &ViewportHub::pictureShown, &pulse, notePicture);
    qint64 usable = 0;
    window.document().observe(Change::Models, &pulse, [&] { usable = sinceStart.elapsed(); });
    sinceStart.start();
    sincePulse.start();
    pulse.start(1);
    window.files().open({{model}});
    while (!window.viewports().pane(0)->canvas().isSettled())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    std::cout << "first picture " << firstPicture.value_or(0) << " ms, open " << usable << " ms, at rest "
              << sinceStart.elapsed() << " ms, longest stall " << longestStall << " ms; ";
}

void arrangeFour(MainWindow& window) {
    window.document().edit({}, Weight::Looking, [&](Workspace& workspace) {
        workspace.arrange(LayoutPreset::Quad, 0, *window.document().stage());
        for (auto& [id, state] : workspace.viewports)
            state = {{}, true};
        workspace.viewports.at(1).view.projection = AnyProjection::named("equirectangular");
        workspace.viewports.at(2).view.stereo.mode = StereoMode::Anaglyph;
    });
}

} // namespace

int main(int count, char** arguments) try {
    configureOpenGl(false);
    const Application application(count, arguments);
    MainWindow window;
    window.viewports().setFixedSize(1924, 1113); // A picture of about 1920 × 1080.
    window.show();
    QTest::qWait(500);
    timeOpening(window, arguments[1]);
    if (std::string_view(arguments[2]) == "four")
        arrangeFour(window);
    QTest::qWait(4000); // Stand-ins are made in the background.

    // A hand moves faster than frames are drawn.
    ViewportCanvas& canvas = window.viewports().pane(0)->canvas();
    int frames = 0;
    QObject::connect(&window.hub(), &ViewportHub::pictureShown, [&](int viewport) { frames += viewport == 0 ? 1 : 0; });
    QPointF at(100, 100);
    QTest::mousePress(&canvas, Qt::LeftButton, {}, at.toPoint());
    QTimer hand;
    QObject::connect(&hand, &QTimer::timeout, [&] {
        at.rx() += 1;
        QMouseEvent move(QEvent::MouseMove, at, at, Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(&canvas, &move);
    });
    hand.start(8);
    constexpr int measured = 4000;
    for (const int milliseconds : {1500, measured}) {
        frames = 0;
        QEventLoop loop;
        QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
        loop.exec();
    }
    std::cout << measured / std::max(frames, 1) << " ms a frame, " << residentMegabytes() << " MB resident\n";
    return count > 3 && !canvas.grab().toImage().save(arguments[3]) ? 1 : 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
