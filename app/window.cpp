#include "app/commands.h"
#include "ui/common/gl_worker.h"
#include "ui/window/main_window.h"

#include <QApplication>

namespace oriel {

int runWindow(const CommandLine& line, char* programName) {
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw Error("there is no display for the window; oriel render makes pictures without one");
    Shot scratch;
    if (std::ranges::count(line.shotFlags, "camera", &Assignment::key) == 0 && line.options.viewFrom.empty() &&
        std::ranges::none_of(line.sources, isSceneFile, &ModelSource::file))
        applyAssignments(scratch, line.shotFlags, Stage({})); // Refuses wrong flags before a window opens.

    configureOpenGl(scratch.view.stereo.mode == StereoMode::QuadBuffer);
    int count = 1;
    std::array<char*, 2> arguments = {programName, nullptr};
    const QApplication application(count, arguments.data());
    checkOpenGl();
    prepareApplication();
    MainWindow window;
    window.files().open(line.sources, [line](Opened& opened) { applyFlags(opened, line); });
    window.show();
    QTimer::singleShot(0, &window, [&window] { window.files().offerRecovery(); });
    return QApplication::exec();
}

} // namespace oriel
