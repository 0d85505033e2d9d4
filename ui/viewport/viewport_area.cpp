#include "ui/viewport/viewport_area.h"

#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScreen>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr int dividerWidth = 4;

} // namespace

ViewportArea::ViewportArea(ViewportHub& hub) : m_hub(hub) {
    setMouseTracking(true);
    setMinimumSize(320, 200);
    hub.document.observe(Change::Viewports | Change::Layout, this, [this] { refresh(); });
    connect(&hub, &ViewportHub::changed, this, &ViewportArea::refresh);
    refresh();
}

ViewportArea::~ViewportArea() = default;

ViewportPane* ViewportArea::pane(int viewport) const {
    const auto found = m_panes.find(viewport);
    return found == m_panes.end() ? nullptr : found->second.get();
}

void ViewportArea::refresh() {
    // Hiding a pane moves the keyboard's focus, which activates another viewport and so leads back here.
    if (m_isRefreshing)
        return;
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    const Workspace& workspace = m_hub.document.workspace();
    // A pane may be closed from its own menu, so it cannot go at once.
    for (auto entry = m_panes.begin(); entry != m_panes.end();)
        if (workspace.viewports.contains(entry->first)) {
            ++entry;
        } else {
            entry->second->canvas().retire();
            entry->second->hide();
            entry->second.release()->deleteLater();
            entry = m_panes.erase(entry);
        }
    if (m_hub.maximised && (workspace.isPoppedOut(*m_hub.maximised) || workspace.layout.halves.empty()))
        m_hub.maximised.reset();
    if (m_borrowed && workspace.isPoppedOut(*m_borrowed))
        m_borrowed.reset();

    const int active = m_hub.document.activeViewport();
    bool activeMoved = false;
    for (const auto& [id, state] : workspace.viewports) {
        std::unique_ptr<ViewportPane>& pane = m_panes[id];
        if (!pane) {
            pane = std::make_unique<ViewportPane>(m_hub, id);
            pane->setParent(this);
            pane->setCursor(Qt::ArrowCursor);
            pane->installEventFilter(this);
            connect(pane.get(), &ViewportPane::fullScreenRequested, this, &ViewportArea::toggleFullScreen,
                    Qt::QueuedConnection);
        }
        if (const bool isOut = workspace.isPoppedOut(id) || m_borrowed == id; isOut != pane->isWindow()) {
            activeMoved = activeMoved || id == active;
            pane->setWindowState(Qt::WindowNoState);
            pane->setBare(false);
            pane->setWindowFlag(Qt::Window, isOut);
            pane->setWindowTitle(tr("Viewport"));
            if (isOut)
                pane->setGeometry({mapToGlobal(QPoint(80, 80)), QSize(800, 560)});
            for (QAction* action : m_hub.shortcutActions)
                isOut ? pane->addAction(action) : pane->removeAction(action);
        }
    }
    arrange();
    for (const auto& [id, pane] : m_panes)
        pane->setVisible(pane->isWindow() || m_hub.maximised.value_or(id) == id);
    // Qt has handed the keys to a neighbour meanwhile.
    if (activeMoved) {
        m_hub.document.activate(active);
        pane(active)->activateWindow();
        pane(active)->setFocus();
    }
}

void ViewportArea::arrange() {
    m_dividers.clear();
    arrange(m_hub.maximised ? Layout{*m_hub.maximised} : m_hub.document.workspace().layout, rect(), {});
}

void ViewportArea::arrange(const Layout& layout, QRect area, const std::vector<size_t>& path) {
    if (layout.halves.empty()) {
        if (layout.viewport != m_borrowed)
            m_panes.at(layout.viewport)->setGeometry(area);
        return;
    }
    const auto turned = [&](QRect box) {
        return layout.isSideBySide ? box : QRect(box.y(), box.x(), box.height(), box.width());
    };
    const QRect whole = turned(area);
    const int first = int(std::lround((whole.width() - dividerWidth) * layout.share));
    m_dividers.push_back(
        {turned({whole.x() + first, whole.y(), dividerWidth, whole.height()}), area, path, layout.isSideBySide});
    for (const size_t half : {0U, 1U}) {
        std::vector<size_t> below = path;
        below.push_back(half);
        arrange(layout.halves[half],
                turned(half == 0 ? whole.adjusted(0, 0, first - whole.width(), 0)
                                 : whole.adjusted(first + dividerWidth, 0, 0, 0)),
                below);
    }
}

void ViewportArea::dragDivider(QPoint position) {
    if (!m_dragged)
        return;
    const Divider divider = *m_dragged;
    const QPoint within = position - divider.span.topLeft();
    const double share =
        divider.isSideBySide ? double(within.x()) / divider.span.width() : double(within.y()) / divider.span.height();
    m_hub.edit(
        tr("Move divider"), Weight::Arranging,
        [&](Workspace& workspace) {
            Layout* layout = &workspace.layout;
            for (const size_t half : divider.path)
                layout = half < layout->halves.size() ? &layout->halves[half] : layout;
            if (!layout->halves.empty())
                layout->share = std::clamp(share, 0.08, 0.92);
        },
        m_gesture);
}

bool ViewportArea::event(QEvent* event) {
    if (event->type() == QEvent::Resize)
        arrange();
    if (event->type() == QEvent::MouseButtonRelease)
        m_dragged.reset();
    if (event->type() != QEvent::MouseMove && event->type() != QEvent::MouseButtonPress)
        return QWidget::event(event);
    const QPoint position = static_cast<QMouseEvent*>(event)->position().toPoint();
    for (const Divider& divider : m_dividers)
        if (!m_dragged && divider.handle.adjusted(-3, -3, 3, 3).contains(position)) {
            setCursor(divider.isSideBySide ? Qt::SplitHCursor : Qt::SplitVCursor);
            if (event->type() == QEvent::MouseButtonPress) {
                m_dragged = divider;
                m_gesture = m_hub.document.newGesture();
            }
        }
    if (event->type() == QEvent::MouseMove)
        dragDivider(position);
    return true;
}

bool ViewportArea::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::Close || !event->spontaneous())
        return false;
    const auto* pane = static_cast<ViewportPane*>(watched);
    event->ignore();
    m_borrowed == pane->viewport() ? toggleFullScreen(pane->viewport()) : togglePoppedOut(pane->viewport());
    return true;
}

void ViewportArea::togglePoppedOut(int viewport) {
    m_hub.edit(tr("Move viewport"), Weight::Arranging, [&](Workspace& workspace) {
        Departure& departure = m_departures[viewport];
        if (!workspace.isPoppedOut(viewport)) {
            departure.before = workspace.layout;
            workspace.popOut(viewport);
            departure.after = workspace.layout;
        } else if (departure.after == workspace.layout && !departure.before.halves.empty()) {
            workspace.layout = departure.before;
        } else {
            workspace.putBack(viewport);
        }
    });
}

void ViewportArea::toggleFullScreen(int viewport, QScreen* screen) {
    if (!pane(viewport))
        return;
    ViewportPane& window = *pane(viewport);
    const bool fills = !window.isFullScreen();
    if (m_borrowed == viewport)
        m_borrowed.reset();
    else if (!window.isWindow() && (!screen || screen == this->screen()))
        m_borrowed = viewport;
    else if (!window.isWindow())
        togglePoppedOut(viewport);
    refresh();
    if (window.isWindow()) {
        window.setBare(fills);
        if (screen && fills)
            window.setGeometry(screen->geometry());
        window.setWindowState(fills ? Qt::WindowFullScreen : Qt::WindowNoState);
        window.activateWindow();
        window.setFocus();
    }
}

} // namespace oriel
