#include "app/commands.h"
#include "ui/common/gl_worker.h"
#include "ui/common/settings.h"
#include "ui/show/show_control.h"
#include "ui/window/application.h"
#include "ui/window/main_window.h"

#include <algorithm>

namespace oriel {

namespace {

void chooseDevice(std::optional<Device> given) {
    if (given)
        return preferForWindows(*given);
    try {
        if (const auto stored = Settings::stored().device)
            preferForWindows(*stored);
    } catch (const Error&) {
        printWarning("the graphics card that Window > Graphics names is gone, so another is used");
    }
}

} // namespace

int runWindow(const CommandLine& line, char* programName) {
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw Error("there is no display for the window; oriel render makes pictures without one");
    Shot scratch;
    if (!line.overrides.sets(&Aim::camera) && line.options.viewFrom.empty() &&
        std::ranges::none_of(line.sources, isSceneFile, &ModelSource::file))
        line.overrides.applyTo(scratch, Stage({})); // Refuses wrong flags before a window opens.

    chooseDevice(line.options.device);
    configureOpenGl(scratch.view.stereo.mode == StereoMode::QuadBuffer);
    int count = 1;
    std::array<char*, 2> arguments = {programName, nullptr};
    const Application application(count, arguments.data());
    checkOpenGl();
    MainWindow window;
    window.files().open(line.sources, [line](Opened& opened) {
        applyContentFlags(opened, line);
        applyViewFrom(opened, line);
        applyFlags(opened, line);
        applyShowFlags(opened, line);
    });
    if (line.options.tracksHead)
        window.showControl().trackOnceOpened(line.options.trackerAddress);
    if (line.options.startsShow)
        window.showControl().startOnceOpened();
    window.show();
    QTimer::singleShot(0, &window, [&window] { window.files().offerRecovery(); });
    return QApplication::exec();
}

} // namespace oriel
