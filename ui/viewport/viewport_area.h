#pragma once

#include "ui/viewport/viewport_pane.h"

namespace oriel {

/// Arranges the document's viewports: by its layout, with dividers to drag, or in windows of their own.
class ViewportArea : public QWidget {
    Q_OBJECT

public:
    explicit ViewportArea(ViewportHub& hub);
    ~ViewportArea() override;

    /// Null when there is none such.
    ViewportPane* pane(int viewport) const;
    /// Gives a viewport its own window, or takes it back: to its old place, unless the layout has changed since.
    void togglePoppedOut(int viewport);
    /// Lets a viewport fill a screen, or ends that. On another screen than the window's, it leaves the layout for good.
    void toggleFullScreen(int viewport, QScreen* screen = nullptr);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Divider {
        QRect handle;
        QRect span;               ///< Of both halves.
        std::vector<size_t> path; ///< From the root of the layout.
        bool isSideBySide;
    };

    struct Departure {
        Layout before;
        Layout after;
    };

    void refresh();
    void arrange();
    void arrange(const Layout& layout, QRect area, const std::vector<size_t>& path);
    void dragDivider(QPoint position);

    ViewportHub& m_hub;
    std::map<int, std::unique_ptr<ViewportPane>> m_panes;
    std::vector<Divider> m_dividers;
    std::optional<Divider> m_dragged;
    int m_gesture = 0;
    std::map<int, Departure> m_departures;
    bool m_isRefreshing = false;
    std::optional<int> m_borrowed; ///< From the layout, while it fills the screen.
};

} // namespace oriel
