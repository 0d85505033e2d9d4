#include "ui/viewport/handle_drag.h"

#include "ui/common/widgets.h"

namespace oriel {
namespace {

double inSteps(double value, double step) {
    return parseNumber(formatNumber(std::round(value / step) * step, 12)).value_or(value) + 0.0;
}

} // namespace

HandleDrag::HandleDrag(ViewportHub& hub, int viewport, const Handle& handle, glm::dvec2 position)
    : m_hub(hub), m_frame(hub.shown.at(viewport).frame), m_stage(hub.document.stage()),
      m_selection(hub.document.selection()), m_handle(handle), m_pane(m_frame.paneAt(position)),
      m_firstGrip(gripAt(position)), m_gesture(hub.document.newGesture()) {
    hub.pointedHandle = handle;
    hub.holdsHandle = true;
    hub.renderService.setDragging(true);
}

HandleDrag::~HandleDrag() {
    m_hub.pointedHandle.reset();
    m_hub.holdsHandle = false;
    emit m_hub.handleChanged();
}

std::optional<glm::dvec3> HandleDrag::gripAt(glm::dvec2 position) const {
    const Ray ray = m_frame.camera.worldRay(m_pane.area.uvAt(position), m_frame.eyeOf(m_pane));
    if (ray.isEmpty())
        return std::nullopt;
    const glm::dvec3 axis = m_handle.axis;
    const glm::dvec3 sight = glm::normalize(ray.direction);
    // A ring lies in a plane. For an arrow, it is the plane through it that faces the ray most squarely, which the ray
    // meets where it comes nearest to the arrow.
    const glm::dvec3 normal = m_handle.motion == Handle::Motion::Turn ? axis : sight - axis * glm::dot(sight, axis);
    const double slope = glm::dot(sight, normal);
    if (std::abs(slope) < 1e-3)
        return std::nullopt;
    const glm::dvec3 start = ray.origin - m_handle.centre;
    const double distance = -glm::dot(start, normal) / slope;
    if (distance < 0 && !m_frame.camera.projection->traits().isParallel)
        return std::nullopt;
    return start + sight * distance;
}

void HandleDrag::moveTo(glm::dvec2 position, bool isCoarse) {
    const std::optional<glm::dvec3> grip = gripAt(position);
    if (!grip || !m_firstGrip || m_stage->scenes() != m_hub.document.scenes())
        return;
    const glm::dvec3 axis = m_handle.axis;
    if (m_handle.motion == Handle::Motion::Slide) {
        const double distance =
            inSteps(glm::dot(*grip - *m_firstGrip, axis), roundStep(m_handle.reach / (isCoarse ? 6 : 60)));
        apply(tr("Move"), glm::dmat3(1), axis * distance, qt(formatLength(distance, m_stage->metresPerUnit())));
    } else if (m_handle.motion == Handle::Motion::Turn) {
        const double radians =
            std::atan2(glm::dot(glm::cross(*m_firstGrip, *grip), axis), glm::dot(*m_firstGrip, *grip));
        const double degrees = inSteps(glm::degrees(radians), isCoarse ? 15 : 1);
        apply(tr("Turn"), glm::rotate(glm::dmat4(1), glm::radians(degrees), axis), glm::dvec3(0),
              qt(formatNumber(degrees)) + "°");
    } else {
        const double step = isCoarse ? 0.25 : 0.01;
        const double factor =
            std::clamp(inSteps(glm::dot(*grip, axis) / glm::dot(*m_firstGrip, axis), step), step, 100.0);
        apply(tr("Scale"), glm::dmat3(factor), glm::dvec3(0), "× " + qt(formatNumber(factor)));
    }
}

void HandleDrag::apply(const QString& name, const glm::dmat3& linear, glm::dvec3 offset, const QString& amount) {
    const glm::dvec3 centre = m_handle.centre;
    const auto change = [&](Workspace& workspace) {
        Staging& staging = workspace.staging;
        if (!m_handle.section) {
            const glm::dmat4 motion =
                glm::translate(glm::translate(glm::dmat4(1), centre + offset) * glm::dmat4(linear), -centre);
            staging.transforms =
                (linear == glm::dmat3(1) && offset == glm::dvec3(0) ? m_stage->staging()
                                                                    : withMoved(*m_stage, m_selection, motion))
                    .transforms;
        } else if (*m_handle.section < std::min(staging.sections.size(), m_stage->sections().size())) {
            // So that a right angle gives one of the world's axes, and an offset of few digits.
            const glm::dvec3 normal =
                glm::normalize(glm::round(linear * m_stage->sections()[*m_handle.section].normal * 1e12)) + 0.0;
            staging.sections[*m_handle.section] = {
                normal, inSteps(glm::dot(normal, centre + offset), roundStep(m_stage->size() * 1e-9))};
        }
    };
    if (!m_hub.edit(m_handle.section ? tr("Move section") : name, Weight::Editing, change, m_gesture))
        return;
    m_hub.pointedHandle = m_handle;
    m_hub.pointedHandle->centre += offset;
    emit m_hub.said(tr("%1 %2. Shift takes larger steps.").arg(name, amount));
}

} // namespace oriel
