#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QWidget>

class QListWidget;

namespace oriel {

/// Lists the document's named views: a click recalls one, a double click renames it.
class SavedViews : public QWidget {
    Q_OBJECT

public:
    explicit SavedViews(ViewportHub& hub);

    /// Keeps the active viewport's view under a new name.
    static void saveActive(ViewportHub& hub);

private:
    void refresh();
    void rename(int row, const std::string& name);

    ViewportHub& m_hub;
    QListWidget* m_list;
};

} // namespace oriel
