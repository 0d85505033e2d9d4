#pragma once

#include "core/view/show/warp_mesh.h"
#include "ui/viewport/viewport_hub.h"

#include <QWidget>

namespace oriel {

/// Fills a screen with one show output: the picture on black, and nothing else.
class ShowWindow : public QWidget {
    Q_OBJECT

public:
    ShowWindow(ViewportHub& hub, ShowOutput output, QScreen& screen);
    ~ShowWindow() override;

    /// Asks for the picture of this moment, and returns whether that is a new one. Throws Error.
    bool request(bool showsAlignmentFrame);
    /// Keeps it back, if it has come. Returns whether none is still awaited.
    bool collect();
    /// Shows what was kept back. If that failed, it stays as it is and returns the cause.
    std::string present();

signals:
    void resized();
    void closed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent*) override { emit resized(); }
    void closeEvent(QCloseEvent*) override { emit closed(); }

private:
    /// Makes the map anew if the file or the size is another.
    void prepareWarp(PictureRequest& request, glm::ivec2 eyeSize);

    ViewportHub& m_hub;
    ShowOutput m_output;
    PictureRequest m_request;
    bool m_isAwaiting = false;
    std::unique_ptr<LivePicture> m_next;
    std::unique_ptr<LivePicture> m_shown;
    std::string m_warpFile;
    std::shared_ptr<const WarpMap> m_warp;
    WarpMesh m_mesh;
    std::pair<double, glm::ivec2> m_warpSource; ///< The shape of the picture before it is bent, and its size.
    const std::shared_ptr<const Stage> m_blankStage = std::make_shared<const Stage>(Scenes());
};

} // namespace oriel
