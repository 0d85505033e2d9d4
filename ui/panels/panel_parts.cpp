#include "ui/panels/panel_parts.h"

#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QShortcut>
#include <QToolButton>

#include <algorithm>

namespace oriel {
QLayout* buttonRow(QToolButton* first, QAbstractItemView& list, const std::vector<QToolButton*>& forSelection) {
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    if (first)
        row->addWidget(first);
    row->addStretch();
    for (QToolButton* button : forSelection) {
        row->addWidget(button);
        button->setEnabled(false);
        QObject::connect(list.selectionModel(), &QItemSelectionModel::selectionChanged, button,
                         [button, &list] { button->setEnabled(list.selectionModel()->hasSelection()); });
    }
    auto* remove = new QShortcut(QKeySequence::Delete, &list);
    remove->setContext(Qt::WidgetShortcut);
    QObject::connect(remove, &QShortcut::activated, forSelection.back(), &QToolButton::click);
    return row;
}

void layOutPanel(QWidget& panel, QLayout* top, QAbstractItemView& list, const QString& hint, QWidget* bottom) {
    list.setSelectionMode(QAbstractItemView::ExtendedSelection);
    list.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    QLabel* label = plainLabel(hint, true);
    label->setAlignment(Qt::AlignCenter);
    label->setForegroundRole(QPalette::PlaceholderText);
    (new QVBoxLayout(list.viewport()))->addWidget(label);
    for (const auto signal : {&QAbstractItemModel::rowsInserted, &QAbstractItemModel::rowsRemoved})
        QObject::connect(list.model(), signal, label,
                         [label, &list] { label->setVisible(list.model()->rowCount() == 0); });

    auto* column = new QVBoxLayout(&panel);
    column->setContentsMargins(6, 2, 6, 6);
    column->addLayout(top);
    column->addWidget(&list, 1);
    column->addWidget(bottom);
}

void reveal(QWidget& panel) {
    panel.parentWidget()->show();
    panel.parentWidget()->raise();
}

void setRowCount(QListWidget& list, size_t count) {
    while (size_t(list.count()) > count)
        delete list.item(list.count() - 1);
    while (size_t(list.count()) < count)
        list.addItem(QString());
}

std::vector<size_t> selectedRowsOf(const QAbstractItemView& list) {
    std::vector<size_t> rows;
    for (const QModelIndex& index : list.selectionModel()->selectedRows())
        rows.push_back(size_t(index.row()));
    std::ranges::sort(rows);
    return rows;
}

} // namespace oriel
