#include "ui/dialogs/command_search.h"

#include <QAction>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QTimer>

#include <algorithm>

namespace oriel {
CommandSearch::CommandSearch(QList<QAction*> commands, QWidget* parent)
    : QDialog(parent), m_commands(std::move(commands)), m_words(new QLineEdit), m_list(new QListWidget) {
    setWindowTitle(tr("Find Command"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_words->setAccessibleName(tr("Command"));
    m_words->setPlaceholderText(tr("Type a command's name"));
    m_list->setAccessibleName(tr("Commands"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setSpacing(2);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_words);
    column->addWidget(m_list);
    resize(fontMetrics().averageCharWidth() * 64, fontMetrics().height() * 22);
    connect(m_words, &QLineEdit::textChanged, this, &CommandSearch::listMatches);
    connect(m_words, &QLineEdit::returnPressed, this, &CommandSearch::runCurrent);
    connect(m_list, &QListWidget::itemClicked, this, &CommandSearch::runCurrent);
    listMatches();
}

void CommandSearch::listMatches() {
    const QStringList words = m_words->text().split(' ', Qt::SkipEmptyParts);
    m_matches.clear();
    m_list->clear();
    QPixmap blank(16, 16);
    blank.fill(Qt::transparent);
    for (QAction* command : m_commands) {
        const auto isInName = [&](const QString& word) {
            return command->iconText().contains(word, Qt::CaseInsensitive);
        };
        if (!command->isEnabled() || !std::ranges::all_of(words, isInName))
            continue;
        m_matches.append(command);
        // The tooltip is the name with its shortcut.
        m_list->addItem(
            new QListWidgetItem(command->icon().isNull() ? QIcon(blank) : command->icon(), command->toolTip()));
    }
    m_list->setCurrentRow(0);
}

void CommandSearch::runCurrent() {
    if (QAction* command = m_matches.value(m_list->currentRow())) {
        QTimer::singleShot(0, command, &QAction::trigger); // Once this is out of the way of any dialog that it opens.
        accept();
    }
}

void CommandSearch::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)
        return QDialog::keyPressEvent(event);
    if (m_list->count() > 0)
        m_list->setCurrentRow((m_list->currentRow() + (event->key() == Qt::Key_Down ? 1 : m_list->count() - 1)) %
                              m_list->count());
}

} // namespace oriel
