#pragma once

#include "ui/panels/thumbnails.h"
#include "ui/viewport/viewport_hub.h"

#include <QWidget>

class QCheckBox;
class QListWidget;

namespace oriel {
/// The saved views, in the order of a sheet or a fly-through.
class ViewsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ViewsPanel(ViewportHub& hub);

    /// Saves all that the active viewport shows, and lets the user type its name.
    void saveActive();

signals:
    void exportWanted(const oriel::Texts& views);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeButtons();
    QWidget* makeTicks();
    /// In rising order.
    std::vector<size_t> selectedRows() const;
    void editSelected(const QString& name, const std::function<void(NamedView&, const Shot& present)>& change);
    void duplicateSelected();
    void deleteSelected();
    void followListOrder();
    void refresh();
    void refreshControls();

    ViewportHub& m_hub;
    QListWidget* m_list;
    Thumbnails m_thumbnails;
    std::map<Keep, QCheckBox*> m_ticks;
    QWidget* m_tickBox = nullptr;
};

} // namespace oriel
