#include "ui/viewport/drawing_overlay.h"

#include "core/export/page/view_drawing.h"
#include "ui/common/qt_painter.h"
#include "ui/common/render_worker.h"
#include "ui/common/widgets.h"

#include <QCoreApplication>
#include <QPainter>
#include <QPointer>
#include <QThreadPool>

namespace oriel {

void DrawingOverlay::clear() {
    if (m_stopsWork)
        *m_stopsWork = true;
    m_wanted.reset();
    m_shown.reset();
    m_frame = {};
    m_image = {};
}

void DrawingOverlay::start(const Frame& frame) {
    // Lettering of 2.5 mm is then 11 units of the screen high.
    constexpr double unitsPerMillimetre = 4.4;
    m_stopsWork = std::make_shared<std::atomic<bool>>(false);
    QThreadPool::globalInstance()->start([self = QPointer(this), frame, subject = *m_wanted, stops = m_stopsWork] {
        QImage image;
        QString failure;
        try {
            const DrawingRequest request{subject.marks, subject.markStyle,
                                         namedSectionsOf(subject.savedViews, subject.staging, *frame.stage)};
            image = imageOf(drawingPixels(frame, unitsPerMillimetre * subject.request.pixelRatio, request, [&](double) {
                        return !*stops;
                    })).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        } catch (const std::exception& error) {
            failure = qt(messageOf(error));
        }
        QMetaObject::invokeMethod(QCoreApplication::instance(), [=] {
            if (!self)
                return;
            self->m_stopsWork.reset();
            if (!*stops) {
                self->m_shown = subject;
                self->m_frame = frame;
                self->m_image = image;
                if (!failure.isEmpty())
                    emit self->failed(failure);
            }
            emit self->ready();
        });
    });
}

std::optional<QRectF> DrawingOverlay::placeIn(const Frame& frame) const {
    if (!m_frame.camera.projection->traits().isParallel || !frame.camera.projection->traits().isParallel ||
        frame.panes().size() > 1 || m_frame.panes().size() > 1)
        return std::nullopt;
    for (int axis = 0; axis < 2; ++axis)
        if (glm::dot(frame.camera.placement.axes()[axis], m_frame.camera.placement.axes()[axis]) < 1 - 1e-9)
            return std::nullopt;
    const DrawingPlane before = DrawingPlane::of(m_frame, 1);
    const DrawingPlane now = DrawingPlane::of(frame, 1);
    const auto pixelAt = [&](double x, double y) {
        return qt((now.uvOf({x, y}) * glm::dvec2(0.5, -0.5) + 0.5) * glm::dvec2(frame.size()));
    };
    const QRectF place(pixelAt(before.min.x, before.max.y), pixelAt(before.max.x, before.min.y));
    return place.width() < 8.0 * frame.size().x ? std::optional(place) : std::nullopt;
}

void DrawingOverlay::paint(QPainter& painter, const LivePicture& picture, const Workspace& workspace) {
    const Frame& frame = picture.frame;
    if (!picture.failure.empty() || !hasDrawing(frame, {}))
        return clear();
    Subject subject{picture.request, workspace.marks, workspace.markStyle, workspace.savedViews, workspace.staging};
    subject.request.selected.reset();
    if (m_wanted != subject && m_stopsWork)
        *m_stopsWork = true;
    m_wanted = std::move(subject);
    if (!isSettled() && picture.isFinal && !m_stopsWork && frame.stage->scenes().size() == workspace.models.size())
        start(frame);

    if (!m_shown || m_shown->request.stage != picture.request.stage)
        return;
    const bool isInPlace = m_shown->request == m_wanted->request;
    if (const auto place = isInPlace ? std::optional(QRectF(m_image.rect())) : placeIn(frame)) {
        painter.save();
        painter.scale(1 / picture.request.pixelRatio, 1 / picture.request.pixelRatio);
        painter.translate(qt(glm::dvec2(picture.request.area.origin)));
        painter.setClipRect(QRect(0, 0, frame.size().x, frame.size().y), Qt::IntersectClip);
        painter.drawImage(*place, m_image);
        painter.restore();
    }
}

} // namespace oriel
