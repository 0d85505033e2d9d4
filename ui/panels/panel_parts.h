#pragma once

#include <QString>

#include <vector>

class QAbstractItemView;
class QLayout;
class QListWidget;
class QToolButton;
class QWidget;

/// What the panels of views, marks and exports have in common.
namespace oriel {
/// `first` may be null. The others work only while something is selected, and the last is what the Delete key does.
QLayout* buttonRow(QToolButton* first, QAbstractItemView& list, const std::vector<QToolButton*>& forSelection);
/// `hint` stands in the list while that is empty.
void layOutPanel(QWidget& panel, QLayout* top, QAbstractItemView& list, const QString& hint, QWidget* bottom);
/// Shows the panel's dock, in front of those that it shares a place with.
void reveal(QWidget& panel);

/// Adds and removes at the end, so that the selection stays.
void setRowCount(QListWidget& list, size_t count);
/// In rising order.
std::vector<size_t> selectedRowsOf(const QAbstractItemView& list);

/// `rows` are in rising order.
template <class T>
void eraseRows(std::vector<T>& items, const std::vector<size_t>& rows) {
    for (size_t erased = 0; erased < rows.size(); ++erased)
        items.erase(items.begin() + std::ptrdiff_t(rows[erased] - erased));
}

} // namespace oriel
