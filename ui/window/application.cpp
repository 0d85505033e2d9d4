#include "ui/window/application.h"

#include "core/base/error.h"
#include "ui/common/settings.h"

#include <QMainWindow>
#include <QPainter>
#include <QSvgRenderer>
#include <QTranslator>

#include <clocale>

namespace oriel {

Application::Application(int& count, char** arguments) : QApplication(count, arguments) {
    std::setlocale(LC_NUMERIC, "C"); // Qt has just adopted the user's, whose decimal comma would upset libraries.
    setOrganizationName("Oriel");
    setApplicationName("Oriel");
    setDesktopFileName("oriel");
    applyStyle();
    applyTheme(Settings::stored().theme);

    QPixmap logo(256, 256);
    logo.fill(Qt::transparent);
    QPainter painter(&logo);
    QSvgRenderer(QString(":/icons/oriel.svg")).render(&painter);
    setWindowIcon(logo);

    if (auto* translator = new QTranslator(this);
        translator->load(QLocale(), "oriel", "_", applicationDirPath() + "/../share/oriel"))
        installTranslator(translator);
}

bool Application::notify(QObject* receiver, QEvent* event) {
    try {
        return QApplication::notify(receiver, event);
    } catch (const std::exception& failure) {
        // Later, and on the window's thread: this may be another, or in the middle of painting.
        const auto tell = [cause = inWindowTerms(messageOf(failure))] {
            for (QWidget* window : topLevelWidgets())
                if (qobject_cast<QMainWindow*>(window))
                    showProblem(window, tr("That could not be done. Your edits are still here."), cause);
        };
        QMetaObject::invokeMethod(this, tell, Qt::QueuedConnection);
    }
    return true;
}

} // namespace oriel
