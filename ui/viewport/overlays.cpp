#include "ui/viewport/overlays.h"

#include "core/base/text.h"
#include "core/export/page/guide_painter.h"
#include "core/export/page/scale_bar.h"
#include "core/params/bind.h"
#include "core/render/ground.h"
#include "core/view/finds/find_framing.h"
#include "ui/common/widgets.h"
#include "ui/viewport/find_commands.h"

#include <QPainter>

namespace oriel {
namespace {

constexpr double gizmoRadius = 26;
constexpr double knobRadius = 8;
constexpr Stroke cameraStroke{{0x58, 0xc4, 0xf0, 255}, 1.3};
constexpr Ink selectedInk{0x4d, 0xd8, 0xff, 255};
constexpr std::array<QRgb, 3> axisColours = {0xf0605c, 0x86c440, 0x5b9bf5};

} // namespace

Overlays::Overlays(const ViewportHub& hub, int viewport, const Frame& frame, glm::ivec2 corner, QSizeF size,
                   double pixelRatio)
    : OverlayPainter(frame, corner, pixelRatio), m_hub(hub), m_viewport(viewport), m_size(size) {}

std::vector<Overlays::CameraDot> Overlays::cameraDots() const {
    std::vector<CameraDot> all;
    if (m_frame.camera.projection->traits().sharesNoEye)
        return all;
    for (const auto& [id, shown] : m_hub.shown) {
        const Camera& camera = shown.frame.camera;
        const bool isHere =
            glm::distance(camera.placement.location, m_frame.camera.placement.location) < 1e-3 * m_frame.stage->size();
        // Plans and elevations would only frame each other's edges.
        const bool isPlan = camera.projection->traits().hasScale();
        // Linked pictures may be a frame apart, yet have one camera.
        const auto isLinked = [&](int viewport) {
            const auto& all = m_hub.document.workspace().viewports;
            return all.contains(viewport) && all.at(viewport).isLinked;
        };
        if (!m_hub.showsCameras || id == m_viewport || isHere || isPlan || (isLinked(id) && isLinked(m_viewport)))
            continue;
        all.push_back({id, false, camera.placement.location});
        if (!camera.projection->traits().surrounds)
            all.push_back({id, true, camera.placement.pointOfInterest});
    }
    return all;
}

std::optional<Overlays::CameraDot> Overlays::cameraDotAt(QPointF position) const {
    for (const CameraDot& dot : cameraDots())
        if (const auto centre = place(dot.point, m_frame.paneAt(inPicture(position)));
            centre && glm::distance(*centre, fromQt(position)) <= knobRadius)
            return dot;
    return std::nullopt;
}

void Overlays::drawCamera(Painter& painter, const Frame& other) const {
    const Camera& camera = other.camera;
    const glm::dvec3 eye = camera.placement.location;
    const double size =
        std::min(0.07 * m_frame.stage->size(), camera.isFlat() ? camera.placement.distance() / 2 : infinity);
    Stroke stroke = cameraStroke;
    const auto ring = [&](int first, int second, double radius) {
        const glm::dmat3 axes = camera.placement.axes();
        drawCurve(painter, stroke, 48, [&](double share) {
            return eye + radius * (axes[first] * std::cos(glm::two_pi<double>() * share) +
                                   axes[second] * std::sin(glm::two_pi<double>() * share));
        });
    };
    const std::array<glm::dvec2, 5> corners = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
    const auto window = [&](double depth) {
        for (size_t corner = 0; corner < 4; ++corner)
            drawLine(painter, stroke, camera.worldRay(corners[corner]).at(depth),
                     camera.worldRay(corners[corner + 1]).at(depth));
    };
    if (camera.isFlat()) {
        window(size);
        for (const glm::dvec2 corner : std::span(corners).first(4))
            drawLine(painter, stroke, eye, camera.worldRay(corner).at(size));
    } else {
        ring(0, 2, size / 2);
        ring(0, 1, size / 2);
        ring(1, 2, size / 2);
    }
    stroke = {cameraStroke.ink, 1, true};
    drawLine(painter, stroke, eye,
             camera.projection->traits().surrounds ? eye + camera.placement.forward() * size
                                                   : camera.placement.pointOfInterest);
    if (other.stereo.isOn() && other.convergence < infinity)
        camera.isFlat() ? window(other.convergence) : ring(0, 2, other.convergence);
}

const FlightPath* Overlays::flightPath() const {
    const bool isDrawn = m_hub.showsFlightPath && m_hub.flightPlayer.viewport() != m_viewport &&
                         !m_frame.camera.projection->traits().sharesNoEye;
    return isDrawn ? m_hub.flightPlayer.path() : nullptr;
}

std::optional<size_t> Overlays::flightKeyAt(QPointF position) const {
    const FlightPath* path = flightPath();
    for (size_t key = 0; path && key < path->keyCount(); ++key)
        if (const auto centre = place(path->placeOf(key), m_frame.paneAt(inPicture(position)));
            centre && glm::distance(*centre, fromQt(position)) <= knobRadius + 2)
            return key;
    return std::nullopt;
}

void Overlays::drawFlight(Painter& painter) const {
    constexpr Ink flightInk{0xff, 0x9a, 0x3c, 255};
    const FlightPath* path = flightPath();
    if (!path)
        return;
    for (const Stroke& stroke : {Stroke{{0, 0, 0, 130}, 4}, Stroke{flightInk, 2}})
        for (size_t leg = 0; leg + 1 < path->keyCount(); ++leg)
            drawCurve(painter, stroke, 48, [&](double share) { return path->pointOn(leg, share); });
    for (const FlightPath::Crossing& crossing : m_hub.flightPlayer.crossings())
        drawDot(painter, crossing.point, 5, {0xf0, 0x30, 0x30, 255}, {whiteInk, 1.5});
    for (size_t key = 0; key < path->keyCount(); ++key) {
        drawDot(painter, path->placeOf(key), knobRadius + 1, flightInk, {{0, 0, 0, 160}, 1.2});
        const std::string number = std::to_string(key + 1);
        for (const Pane& pane : m_frame.panes())
            if (const auto centre = place(path->placeOf(key), pane))
                painter.drawText(number, *centre + glm::dvec2(-painter.textWidth(number, 11) / 2, 4), {11});
    }
}

std::vector<Overlays::Knob> Overlays::knobs() const {
    std::vector<Knob> all;
    if (std::min(m_size.width(), m_size.height()) < 6 * gizmoRadius || m_hub.document.activeViewport() != m_viewport ||
        m_frame.camera.projection->traits().sharesNoEye)
        return all;
    for (int index = 0; index < 6; ++index) {
        const glm::dvec3 direction = glm::dmat3(index < 3 ? 1 : -1)[index % 3];
        const glm::dvec3 seen = direction * m_frame.camera.placement.axes();
        all.push_back(
            {QPointF(m_size.width() - 1.7 * gizmoRadius, 1.7 * gizmoRadius) + QPointF(seen.x, -seen.y) * gizmoRadius,
             direction, seen.z});
    }
    std::ranges::sort(all, {}, &Knob::depth);
    return all;
}

std::optional<StandardView> Overlays::sideTowards(glm::dvec3 direction) const {
    for (int side = 0; side < int(StandardView::Iso); ++side)
        if (glm::dot(worldFromLevel(m_frame.stage->upAxis()) * anglesOf(StandardView(side)).rotation()[2], direction) >
            1 - 1e-9)
            return StandardView(side);
    return std::nullopt;
}

std::optional<StandardView> Overlays::gizmoAt(QPointF position) const {
    std::optional<StandardView> found;
    for (const Knob& knob : knobs())
        if (QLineF(knob.centre, position).length() <= knobRadius + 1)
            // The knob that points at the viewer turns the view around.
            found = sideTowards(knob.depth > 0.9999 ? -knob.direction : knob.direction);
    return found;
}

void Overlays::drawTitle(Painter& painter) const {
    QStringList parts;
    const Scenes& scenes = m_hub.document.scenes();
    const auto& viewports = m_hub.document.workspace().viewports;
    if (const auto own = viewports.find(m_viewport); own != viewports.end() && !own->second.hiddenModels.empty())
        for (uint32_t model = 0; model < scenes.size(); ++model)
            if (!own->second.hiddenModels.contains(model))
                parts.append(qt(scenes[model]->name));
    if (const auto side = sideTowards(-m_frame.camera.placement.forward());
        side && !m_frame.camera.projection->traits().surrounds && !m_frame.camera.projection->traits().sharesNoEye &&
        !m_frame.vessel)
        parts.append(choiceLabel(nameOf(*side)));
    if (!m_frame.stage->sections().empty())
        parts.append(tr("Cut"));
    if (m_hub.flightPlayer.viewport() == m_viewport)
        parts.append(tr("Flight"));
    if (const std::string title = parts.join(" · ").toStdString(); !title.empty())
        drawTag(painter, {14 + painter.textWidth(title, textHeight) / 2, 18}, title);
}

void Overlays::drawGizmo(QPainter& painter) const {
    painter.save();
    QFont font = painter.font();
    font.setPixelSize(10);
    font.setBold(true);
    painter.setFont(font);
    for (const Knob& knob : knobs()) {
        const auto axis = size_t(std::abs(glm::dot(knob.direction, {0, 1, 2})));
        const bool isPositive = knob.direction[int(axis)] > 0;
        QColor colour(axisColours.at(axis));
        painter.setPen(QPen(colour, isPositive ? 2 : 1));
        if (isPositive)
            painter.drawLine(QPointF(m_size.width() - 1.7 * gizmoRadius, 1.7 * gizmoRadius), knob.centre);
        colour.setAlpha(isPositive ? 255 : 70);
        painter.setBrush(colour);
        painter.drawEllipse(knob.centre, knobRadius - 1.5, knobRadius - 1.5);
        painter.setPen(QColor(0x15171a));
        if (isPositive)
            painter.drawText(QRectF(knob.centre - QPointF(8, 8), QSizeF(16, 16)), Qt::AlignCenter,
                             QString(QChar(char('X' + axis))));
    }
    painter.restore();
}

void Overlays::drawScales(Painter& painter) const {
    const double metresPerUnit = m_frame.stage->metresPerUnit();
    if (const auto frustum = trueWindowOf(m_frame.camera); frustum && m_size.width() > 200)
        ScaleBar{(frustum->max.x - frustum->min.x) / m_frame.panes()[0].area.size.x * m_pixelRatio, metresPerUnit,
                 std::min(160.0, m_size.width() / 3), textHeight}
            .onPicture(m_frame.look.background.isDark())
            .draw(painter, {14, m_size.height() - 14});
    if (m_frame.grid)
        drawTag(painter, {m_size.width() - 56, m_size.height() - 18},
                tr("Grid %1").arg(qt(formatLength(gridStep(m_frame), metresPerUnit))).toStdString());
}

void Overlays::drawMarksInHand(Painter& painter) const {
    const Workspace& workspace = m_hub.document.workspace();
    if (m_frame.stage->scenes() != m_hub.document.scenes())
        return; // Their models' numbers may mean others in this picture.
    auto [pending, next, axis] = m_hub.marking;
    if (next && !pending.points.empty())
        pending.points.push_back({next->point});
    Marks marks = workspace.marks;
    marks.push_back(pending);
    drawMarks(painter, marks, workspace.markStyle);
    if (const auto selected = m_hub.selectedMark; selected && marks.at(*selected).isShown)
        drawShape(painter, marks[*selected], selectedInk);
    if (!next)
        return;

    const std::array names = {tr("Cut corner"), tr("Cut line"), tr("Corner"), tr("Edge"), tr("Cut face"), tr("Face")};
    const bool isCorner = next->kind == SnapKind::Corner || next->kind == SnapKind::CutCorner;
    QString sign = names.at(size_t(next->kind));
    if (axis)
        sign = tr("%1, along %2").arg(sign, QChar(char('X' + *axis)));
    drawDot(painter, next->point, 6, noInk, {{0, 0, 0, 160}, 3.5});
    drawDot(painter, next->point, 6, isCorner ? selectedInk : noInk,
            {next->kind < SnapKind::CutFace ? selectedInk : whiteInk, 1.6});
    const double aside = 22 + painter.textWidth(sign.toStdString(), textHeight) / 2;
    for (const Pane& pane : m_frame.panes())
        if (const auto centre = place(next->point, pane))
            drawTag(painter, *centre + glm::dvec2(centre->x + 2 * aside < m_size.width() ? aside : -aside, 20),
                    sign.toStdString());
}

void Overlays::drawLightDial(Painter& painter) const {
    if (m_hub.tool != Tool::Light || m_frame.shading != Shading::Raking ||
        m_hub.document.activeViewport() != m_viewport)
        return;
    constexpr Ink lampInk{0xff, 0xd2, 0x4a, 255};
    for (const Pane& pane : m_frame.panes()) {
        const glm::dvec2 middle = (pane.area.positionOf({0, 0}) + m_corner) / m_pixelRatio;
        const double radius = FindCommands::lightRingRadius(pane.area.size) / m_pixelRatio;
        const glm::dvec2 lamp = middle + radius * FindCommands::placeOfLight(m_frame.rakingLight) * glm::dvec2(1, -1);
        painter.drawDot(middle, radius, noInk, {{glm::u8vec3(lampInk), 130}, 1, true});
        painter.drawDot(lamp, 7, lampInk, {{0, 0, 0, 160}, 1.5});
        drawTag(painter, lamp + glm::dvec2(0, 22),
                formatNumber(m_frame.rakingLight.x, 3) + "°, " + formatNumber(m_frame.rakingLight.y, 3) + "°");
    }
}

void Overlays::drawVesselAxes(Painter& painter) const {
    const Stage& stage = *m_frame.stage;
    if (m_frame.vessel || m_frame.camera.projection->traits().sharesNoEye)
        return;
    for (const VesselAxis& axis : stage.staging().axes) {
        const Box box =
            axis.isToBeFitted || axis.model >= stage.scenes().size() ? Box() : stage.boundsOf({axis.model, 0});
        if (box.empty())
            continue;
        const glm::dvec3 point = transformed(stage.worldFromModel(axis.model), axis.point);
        const glm::dvec3 upward = glm::normalize(glm::dmat3(stage.worldFromModel(axis.model)) * axis.direction);
        const auto end = [&](double side) {
            return point +
                   upward * (side * (box.reach(side * upward) + 0.05 * box.diagonal()) - glm::dot(upward, point));
        };
        drawLine(painter, {selectedInk, 1.2, true}, end(-1), end(1));
        drawDot(painter, end(1), 3, selectedInk, {{0, 0, 0, 160}});
    }
}

void Overlays::paint(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    QtPainter shapes(painter);
    for (const CameraDot& dot : cameraDots())
        if (dot.isTarget) {
            drawDot(shapes, dot.point, 4.5, noInk, cameraStroke);
        } else {
            drawCamera(shapes, m_hub.shown.at(dot.viewport).frame);
            drawDot(shapes, dot.point, 4.5, cameraStroke.ink, {whiteInk, cameraStroke.width});
        }
    const auto& viewports = m_hub.document.workspace().viewports;
    if (const auto own = viewports.find(m_viewport); own != viewports.end() && own->second.showsDomeGuides)
        GuidePainter(*this).drawDomeGuides(shapes);
    drawFlight(shapes);
    drawGizmo(painter);
    drawVesselAxes(shapes);
    drawMarksInHand(shapes);
    drawLightDial(shapes);
    handles().paint(shapes);
    drawScales(shapes);
    drawLegend(shapes, m_frame.grid ? 28 : 0);
    drawTitle(shapes);
}

} // namespace oriel
