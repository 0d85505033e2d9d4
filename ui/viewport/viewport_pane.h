#pragma once

#include "ui/viewport/viewport_canvas.h"

class QComboBox;
class QMenu;
class QToolButton;

namespace oriel {

class ViewCommands;

/// One viewport: its canvas, under a header that chooses what it shows.
class ViewportPane : public QWidget {
    Q_OBJECT

public:
    ViewportPane(ViewportHub& hub, int viewport);

    int viewport() const { return m_viewport; }
    ViewportCanvas& canvas() { return *m_canvas; }
    /// A full-screen viewport shows its picture alone.
    void setBare(bool isBare);

signals:
    void fullScreenRequested(int viewport, QScreen* screen);

private:
    /// `key` is that of the field that it sets.
    QComboBox* addChooser(const QString& name, std::string_view key, const QStringList& labels,
                          const std::function<void(ViewCommands, size_t index)>& choose);
    void fillViewMenu(QMenu& menu);
    void fillPaneMenu(QMenu& menu);
    void refresh();

    ViewportHub& m_hub;
    int m_viewport;
    QWidget* m_header;
    ViewportCanvas* m_canvas;
    QComboBox* m_projection;
    QComboBox* m_stereo;
    QComboBox* m_shading;
    QToolButton* m_traced;
    QToolButton* m_link;
};

} // namespace oriel
