#include "ui/viewport/handle_painter.h"

#include "core/scene/query/queries.h"
#include "core/view/picking.h"

#include <algorithm>
#include <numbers>

namespace oriel {
namespace {

constexpr std::array<Ink, 3> axisInks = {{{0xf0, 0x60, 0x5c, 255}, {0x86, 0xc4, 0x40, 255}, {0x5b, 0x9b, 0xf5, 255}}};
constexpr Ink sectionInk{0xd9, 0x8c, 0xff, 255};
constexpr Ink pointedInk{0xff, 0xe8, 0x66, 255};
constexpr Ink shadeInk{0, 0, 0, 140};

/// Two unit vectors square to the axis and to each other: the world's own, where the axis is one of them.
glm::dmat2x3 axesAcross(glm::dvec3 axis) {
    const glm::dvec3 size = glm::abs(axis);
    const int least = size.x <= std::min(size.y, size.z) ? 0 : (size.y <= size.z ? 1 : 2);
    const glm::dvec3 first = glm::normalize(glm::cross(axis, glm::dmat3(1)[least]));
    return {first, glm::cross(axis, first)};
}

/// `share` runs from 0 to 1 along it.
glm::dvec3 pointOn(const Handle& handle, double share) {
    if (handle.motion != Handle::Motion::Turn)
        return handle.centre +
               handle.axis * handle.reach * (handle.motion == Handle::Motion::Scale ? 1 : glm::mix(0.15, 1.0, share));
    const double angle = 2 * std::numbers::pi * share;
    return handle.centre + axesAcross(handle.axis) * glm::dvec2(std::cos(angle), std::sin(angle)) * handle.reach;
}

} // namespace

double HandlePainter::reachAt(glm::dvec3 point) const {
    constexpr double onScreen = 90;
    const Pane pane = m_frame.panes()[0];
    const auto seen = positionIn(m_frame, pane, point);
    if (!seen || !pane.area.contains(glm::floor(*seen)))
        return 0;
    const auto pointSeenAt = [&](glm::dvec2 position) {
        const Ray ray = m_frame.camera.worldRay(pane.area.uvAt(position), m_frame.eyeOf(pane));
        return ray.origin + glm::normalize(ray.direction) * glm::distance(ray.origin, point);
    };
    const double reach =
        glm::distance(pointSeenAt(*seen), pointSeenAt(*seen + glm::dvec2(0, 0.1))) * 10 * onScreen * m_pixelRatio;
    return std::isfinite(reach) ? reach : 0;
}

bool HandlePainter::isUsable(const Handle& handle) const {
    const Placement& camera = m_frame.camera.placement;
    const glm::dvec3 sight = m_frame.camera.projection->traits().isParallel
                                 ? camera.forward()
                                 : glm::normalize(handle.centre - camera.location);
    const double alongSight = std::abs(glm::dot(sight, handle.axis));
    return handle.reach > 0 && (handle.motion == Handle::Motion::Turn ? alongSight > 0.15 : alongSight < 0.96);
}

std::vector<Handle> HandlePainter::handlesOfSection(size_t index) const {
    const Section& section = m_frame.stage->sections()[index];
    const Box& bounds = m_frame.stage->bounds();
    const auto onPlane = [&](glm::dvec3 point) {
        return point + section.normal * heightAbove(section.keptSide(), point);
    };
    // Several sections have their handles apart. Up close they come to where the camera looks.
    const glm::dmat2x3 across = axesAcross(section.normal);
    const glm::dvec3 aside =
        across[0] * (bounds.reach(across[0]) + bounds.reach(-across[0])) * 0.2 * double((int(index) + 1) % 3 - 1);
    glm::dvec3 centre = onPlane(bounds.centre() + aside);
    if (reachAt(centre) == 0)
        centre = onPlane(m_frame.camera.placement.pointOfInterest);
    const double reach = reachAt(centre);
    return {{Handle::Motion::Slide, centre, section.normal, reach, index},
            {Handle::Motion::Turn, centre, across[0], 0.5 * reach, index},
            {Handle::Motion::Turn, centre, across[1], 0.5 * reach, index}};
}

std::vector<Handle> HandlePainter::handles() const {
    std::vector<Handle> all;
    const auto shown = m_hub.shown.find(m_viewport);
    if (m_hub.tool != Tool::Select || m_hub.document.activeViewport() != m_viewport || shown == m_hub.shown.end() ||
        m_frame.stage->bounds().empty())
        return all;
    if (const Stage* selected = shown->second.selected.get(); selected && m_hub.showsPartHandles) {
        const glm::dvec3 centre = selected->bounds().centre();
        const double reach = reachAt(centre);
        const glm::dmat3 camera = m_frame.camera.placement.axes();
        all.push_back({Handle::Motion::Scale, centre, glm::normalize(camera[0] + camera[1]), reach});
        for (int axis = 0; axis < 3; ++axis) {
            all.push_back({Handle::Motion::Slide, centre, glm::dmat3(1)[axis], reach});
            all.push_back({Handle::Motion::Turn, centre, glm::dmat3(1)[axis], 0.65 * reach});
        }
    } else if (m_hub.showsSectionHandles) {
        for (size_t index = 0; index < m_frame.stage->sections().size(); ++index)
            std::ranges::copy(handlesOfSection(index), std::back_inserter(all));
    }
    std::erase_if(all, [this](const Handle& handle) { return !isUsable(handle); });
    return all;
}

std::optional<Handle> HandlePainter::handleAt(glm::dvec2 position) const {
    constexpr int steps = 96;
    const Pane pane = m_frame.paneAt(inPicture(position));
    std::optional<Handle> nearest;
    double least = 7;
    for (const Handle& handle : handles())
        for (int step = 0; step <= steps; ++step)
            // Where an arrow crosses a ring, the arrow is meant.
            if (const auto point = place(pointOn(handle, double(step) / steps), pane))
                if (const double distance =
                        glm::distance(*point, position) - (handle.motion == Handle::Motion::Turn ? 0 : 3);
                    distance < least) {
                    least = distance;
                    nearest = handle;
                }
    return nearest;
}

void HandlePainter::paintHandle(Painter& painter, const Handle& handle) const {
    const Ink own = handle.section ? sectionInk
                                   : (handle.motion == Handle::Motion::Scale
                                          ? whiteInk
                                          : axisInks.at(size_t(glm::dot(handle.axis, {0, 1, 2}))));
    const Ink ink = handle == m_hub.pointedHandle ? pointedInk : own;
    if (handle.motion != Handle::Motion::Scale)
        for (const Stroke& stroke : {Stroke{shadeInk, 4}, Stroke{ink, 2.2}})
            drawCurve(painter, stroke, 48, [&](double share) { return pointOn(handle, share); });
    for (const Pane& pane : m_frame.panes()) {
        const auto tip = place(pointOn(handle, 1), pane);
        const auto shaft = place(pointOn(handle, 0.8), pane);
        if (!tip || !shaft || handle.motion == Handle::Motion::Turn)
            continue;
        if (handle.motion == Handle::Motion::Scale) {
            painter.fillBox(*tip - 6.0, glm::dvec2(12), shadeInk, 3);
            painter.fillBox(*tip - 5.0, glm::dvec2(10), ink, 2);
            continue;
        }
        const glm::dvec2 back = 11.0 * glm::normalize(*shaft - *tip);
        const glm::dvec2 aside = 0.42 * glm::dvec2(-back.y, back.x);
        for (const Stroke& stroke : {Stroke{shadeInk, 5}, Stroke{ink, 3.2}})
            painter.drawSegments(std::array{Segment{*tip, *tip + back + aside}, Segment{*tip, *tip + back - aside}},
                                 stroke);
    }
}

void HandlePainter::paintPlane(Painter& painter, const Section& section) const {
    const Box& bounds = m_frame.stage->bounds();
    const glm::dmat2x3 across = axesAcross(section.normal);
    const glm::dvec3 centre = bounds.centre() + section.normal * heightAbove(section.keptSide(), bounds.centre());
    const glm::dvec2 half =
        0.53 * glm::dvec2(glm::dot(glm::abs(across[0]), bounds.size()), glm::dot(glm::abs(across[1]), bounds.size()));
    const std::array<glm::dvec2, 5> corners = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
    for (size_t side = 0; side < 4; ++side)
        drawLine(painter, {sectionInk, 1.2}, centre + across * (corners[side] * half),
                 centre + across * (corners[side + 1] * half));
}

void HandlePainter::paint(Painter& painter) const {
    std::vector<Handle> shown = handles();
    if (m_hub.holdsHandle && m_hub.pointedHandle && m_hub.document.activeViewport() == m_viewport)
        shown = {*m_hub.pointedHandle};
    for (size_t index = 0; index < m_frame.stage->sections().size(); ++index)
        if (std::ranges::count(shown, std::optional(index), &Handle::section) > 0)
            paintPlane(painter, m_frame.stage->sections()[index]);
    for (const Handle& handle : shown)
        paintHandle(painter, handle);
}

} // namespace oriel
