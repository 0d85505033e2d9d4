#pragma once

#include <QApplication>

namespace oriel {

/// Sets up style, theme and translations. An exception that nothing else catches becomes a message, and the window
/// stays open with its edits.
class Application : public QApplication {
    Q_OBJECT

public:
    Application(int& count, char** arguments);

    bool notify(QObject* receiver, QEvent* event) override;
};

} // namespace oriel
