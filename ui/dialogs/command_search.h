#pragma once

#include <QDialog>

class QLineEdit;
class QListWidget;

namespace oriel {
/// Finds any menu command by some words of its name, and runs it. It deletes itself.
class CommandSearch : public QDialog {
    Q_OBJECT

public:
    CommandSearch(QList<QAction*> commands, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void listMatches();
    void runCurrent();

    QList<QAction*> m_commands;
    QList<QAction*> m_matches;
    QLineEdit* m_words;
    QListWidget* m_list;
};

} // namespace oriel
