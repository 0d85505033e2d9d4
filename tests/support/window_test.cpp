#include "tests/support/window_test.h"

#include "core/view/picking.h"
#include "tests/support/box_room.h"
#include "ui/common/settings.h"
#include "ui/window/application.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>

#include <algorithm>

namespace oriel::test {

WindowTest::WindowTest() {
    static std::string name = "oriel_tests";
    static std::array<char*, 2> arguments = {name.data(), nullptr};
    static int count = 1;
    if (!QApplication::instance()) {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        new Application(count, arguments.data());
    }
    std::filesystem::remove_all(Settings::file().parent_path());
    std::filesystem::remove_all(recoveryFolder());
    writeRoom();
    restart();
    open("room.obj");
}

std::filesystem::path WindowTest::recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString() + "/recovery";
}

void WindowTest::restart() {
    window.reset();
    window = std::make_unique<MainWindow>();
    window->resize(1100, 700);
    window->show();
    EXPECT_TRUE(QTest::qWaitForWindowExposed(window.get()));
}

void WindowTest::waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, 120'000))
        throw std::runtime_error("the window never got there");
}

void WindowTest::settle() {
    QApplication::processEvents();
    waitUntil([this] {
        const auto isDone = [this](const auto& entry) {
            return !canvas(entry.first).isVisible() || canvas(entry.first).isSettled();
        };
        return !window->files().loader().isBusy() && std::ranges::all_of(workspace().viewports, isDone);
    });
}

void WindowTest::open(const std::string& file) {
    window->files().open({{file}});
    settle();
    settle(); // The viewports appear a moment after the model.
}

void WindowTest::trigger(const QString& action) {
    window->findChild<QAction*>(action)->trigger();
    settle();
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    // Without a window manager, nothing else makes a window active, as shortcuts need.
    canvas().activateWindow();
    waitUntil([this] { return canvas().isActiveWindow(); });
    QTest::keyClick(&canvas(), key, modifiers);
    settle();
}

void WindowTest::choose(const QString& list, const QString& entry) {
    auto* box = canvas().parent()->findChild<QComboBox*>(list);
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(box->findText(entry), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
    settle();
}

void WindowTest::type(QWidget* editor, const QString& text) {
    QLineEdit* line =
        qobject_cast<QLineEdit*>(editor) ? qobject_cast<QLineEdit*>(editor) : editor->findChild<QLineEdit*>();
    line->selectAll();
    QTest::keyClicks(line, text);
}

void WindowTest::enter(QWidget* editor, const QString& text) {
    type(editor, text);
    QWidget* box = qobject_cast<QLineEdit*>(editor) ? editor->parentWidget() : editor->findChild<QAbstractSpinBox*>();
    QTest::keyClick(box ? box : editor->findChild<QWidget*>(), Qt::Key_Return);
}

void WindowTest::drag(QWidget& widget, QPoint from, QPoint to, Qt::MouseButton button,
                      Qt::KeyboardModifiers modifiers) {
    QTest::mousePress(&widget, button, modifiers, from);
    for (int step = 1; step <= 4; ++step) {
        const QPoint at = from + (to - from) * step / 4;
        QMouseEvent move(QEvent::MouseMove, at, widget.mapToGlobal(at), Qt::NoButton, button, modifiers);
        QApplication::sendEvent(&widget, &move);
    }
    QTest::mouseRelease(&widget, button, modifiers, to);
}

void WindowTest::scroll(QPoint position, int steps) {
    QWheelEvent wheel(position, canvas().mapToGlobal(position), {}, {0, 120 * steps}, Qt::NoButton, {},
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(&canvas(), &wheel);
}

void WindowTest::drop(const std::string& file, Qt::KeyboardModifiers modifiers) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QFileInfo(QString::fromStdString(file)).absoluteFilePath())});
    const QPoint at = canvas().mapTo(window.get(), QPoint(20, 20));
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, modifiers);
    QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, modifiers);
    QApplication::sendEvent(window.get(), &enter);
    QApplication::sendEvent(window.get(), &release);
    settle();
}

void WindowTest::answer(const QString& reply, const QString& nextReply) {
    asked.clear();
    auto* timer = new QTimer(window.get());
    QObject::connect(timer, &QTimer::timeout, timer, [=, this] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog)
            return;
        timer->stop();
        if (!nextReply.isEmpty())
            answer(nextReply);
        asked = dialog->windowTitle();
        if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
            asked = box->text();
            for (QAbstractButton* button : box->buttons())
                if (button->text().remove('&') == reply ||
                    (reply == "Discard" && box->standardButton(button) == QMessageBox::Discard))
                    return button->click();
            ADD_FAILURE() << "no button " << reply.toStdString() << " in: " << asked.toStdString();
            return box->reject();
        }
        dialog->findChild<QAbstractItemView*>("listView")->clearSelection(); // It would count over the typed name.
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(QFileInfo(reply).absoluteFilePath());
        static_cast<QDialog*>(dialog)->accept();
    });
    timer->start(10);
}

ViewportCanvas& WindowTest::canvas(int viewport) {
    return window->viewports().pane(viewport < 0 ? window->document().activeViewport() : viewport)->canvas();
}

Placement WindowTest::placement() {
    settle();
    return frame().camera.placement;
}

QPoint WindowTest::seenAt(glm::dvec3 point) {
    settle();
    const glm::dvec2 at =
        (positionIn(frame(), frame().panes()[0], point).value() + glm::dvec2(canvas().picture()->request.area.origin)) /
        canvas().devicePixelRatioF();
    return QPointF(at.x, at.y).toPoint();
}

} // namespace oriel::test
