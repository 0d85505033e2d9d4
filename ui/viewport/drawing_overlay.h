#pragma once

#include "core/workspace/workspace.h"
#include "ui/viewport/live_picture.h"

#include <QObject>

#include <atomic>

class QPainter;

namespace oriel {

/// Dimensions, contours and the like over one viewport. They are worked out and painted on another thread whenever the
/// picture has come to rest; meanwhile the last ones follow a plan that is panned or zoomed.
class DrawingOverlay : public QObject {
    Q_OBJECT

public:
    ~DrawingOverlay() override { clear(); }

    /// Paints what there is for the picture, and asks for what is missing.
    void paint(QPainter& painter, const LivePicture& picture, const Workspace& workspace);
    /// Lets go of the models.
    void clear();
    bool isSettled() const { return m_shown == m_wanted; }

signals:
    void ready();
    void failed(const QString& cause);

private:
    /// All that a drawing depends on.
    struct Subject {
        PictureRequest request;
        Marks marks;
        MarkStyle markStyle;
        std::vector<NamedView> savedViews;
        Staging staging;

        bool operator==(const Subject&) const = default;
    };

    void start(const Frame& frame);
    /// Where the image lies now, in the picture's pixels; nothing once the view has turned.
    std::optional<QRectF> placeIn(const Frame& frame) const;

    std::optional<Subject> m_wanted;
    std::optional<Subject> m_shown;
    Frame m_frame; ///< Of the image.
    QImage m_image;
    std::shared_ptr<std::atomic<bool>> m_stopsWork; ///< Null while none is going on.
};

} // namespace oriel
