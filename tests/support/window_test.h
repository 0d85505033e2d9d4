#pragma once

#include "tests/support/sandbox.h"
#include "ui/viewport/viewport_area.h"
#include "ui/window/main_window.h"

#include <QtTest>

namespace oriel::test {

/// Drives the real window, which shows the room of boxes.
class WindowTest : public Sandbox {
protected:
    WindowTest();

    void restart();
    static void waitUntil(const std::function<bool()>& condition);
    /// Until nothing is being read and every viewport shows its exact picture.
    void settle();
    void open(const std::string& file);
    void trigger(const QString& action);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Picks an entry of one of the active viewport's header lists, by keys.
    void choose(const QString& list, const QString& entry);
    static void type(QWidget* editor, const QString& text);
    /// Types, and presses Return.
    static void enter(QWidget* editor, const QString& text);
    static void drag(QWidget& widget, QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
                     Qt::KeyboardModifiers modifiers = {});
    void scroll(QPoint position, int steps);
    void drop(const std::string& file, Qt::KeyboardModifiers modifiers = {});
    /// Answers the next modal dialog: with a file name, or by the button of this text. Its text goes to `asked`.
    void answer(const QString& reply, const QString& nextReply = {});
    static std::filesystem::path recoveryFolder();

    ViewportCanvas& canvas(int viewport = -1);
    const Workspace& workspace() { return window->document().workspace(); }
    const Frame& frame() { return canvas().picture()->frame; }
    Placement placement();
    QPoint seenAt(glm::dvec3 point);

    std::unique_ptr<MainWindow> window;
    QString asked;
};

} // namespace oriel::test
