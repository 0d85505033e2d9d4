// Orbits a model in the real window, and prints the milliseconds per frame and of the longest stall while opening.
// usage: oriel_frame_bench MODEL one|four [PICTURE OF A MOVING FRAME]
#include "ui/common/gl_worker.h"
#include "ui/viewport/viewport_area.h"
#include "ui/window/application.h"
#include "ui/window/main_window.h"

#include <QMouseEvent>
#include <QTest>

#include <algorithm>
#include <iostream>

using namespace oriel;

namespace {

double longestStallWhileOpening(MainWindow& window, const char* model) {
    QElapsedTimer clock;
    QTimer pulse;
    qint64 longest = 0;
    QObject::connect(&pulse, &QTimer::timeout, [&] { longest = std::max(longest, clock.restart()); });
    clock.start();
    pulse.start(1);
    window.files().open({{model}});
    while (!window.viewports().pane(0)->canvas().isSettled())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    return double(longest);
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
    const double stall = longestStallWhileOpening(window, arguments[1]);
    if (std::string_view(arguments[2]) == "four")
        arrangeFour(window);
    QTest::qWait(10'000); // Stand-ins are made in the background.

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
    std::cout << double(measured) / frames << ' ' << stall << '\n';
    return count > 3 && !canvas.grab().toImage().save(arguments[3]) ? 1 : 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
