#include "core/export/page/guide_painter.h"

#include "core/camera/projections/fisheye.h"

namespace oriel {
namespace {

constexpr Ink safeAreaInk{0x6f, 0xe0, 0x7a, 255};
constexpr Ink frontInk{0xff, 0xc5, 0x3d, 255};

} // namespace

GuidePainter::GuidePainter(const OverlayPainter& picture)
    : OverlayPainter(picture), m_axes(m_frame.camera.placement.axes()) {
    if (const auto* fisheye = dynamic_cast<const Fisheye*>(&*m_frame.camera.projection);
        fisheye && fisheye->lens == LensDirection::Up)
        m_axes *= Angles{.pitch = -fisheye->tilt}.rotation();
}

glm::dvec3 GuidePainter::towards(double azimuth, double elevation) const {
    // Just above the rim, which rounding would otherwise break into dashes.
    const glm::dvec3 direction = -Angles{elevation + 1e-6, -azimuth}.rotation()[2];
    return m_frame.camera.placement.location + m_axes * direction * (1e4 * m_frame.stage->size());
}

void GuidePainter::drawArc(Painter& painter, const Stroke& stroke, glm::dvec2 from, glm::dvec2 to) const {
    drawCurve(painter, stroke, int(glm::distance(from, to)), [&](double share) {
        const glm::dvec2 direction = glm::mix(from, to, share);
        return towards(direction.x, direction.y);
    });
}

void GuidePainter::drawLabel(Painter& painter, glm::dvec2 direction, const std::string& text) const {
    for (const Pane& pane : m_frame.panes())
        if (const auto centre = place(towards(direction.x, direction.y), pane);
            centre && pane.area.contains(glm::floor(inPicture(*centre))))
            drawTag(painter, *centre, text);
}

void GuidePainter::drawDomeGuides(Painter& painter) const {
    const Stroke faint{{255, 255, 255, 110}, 1};
    for (int elevation = 0; elevation < 90; elevation += 15)
        drawArc(painter, faint, {-180, elevation}, {180, elevation});
    for (int azimuth = 90; azimuth < 360; azimuth += 90)
        drawArc(painter, faint, {azimuth, 0}, {azimuth, 90});
    drawArc(painter, {frontInk, 1.4}, {0, 0}, {0, 90});

    // The Dome Master Show File Format keeps the action within these.
    const std::array<glm::dvec2, 5> corners = {{{-50, 10}, {50, 10}, {50, 60}, {-50, 60}, {-50, 10}}};
    for (size_t side = 0; side < 4; ++side)
        drawArc(painter, {safeAreaInk, 1.6}, corners[side], corners[side + 1]);
    for (int elevation = 15; elevation < 90; elevation += 15)
        drawLabel(painter, {180, elevation}, std::to_string(elevation) + "°");
    drawLabel(painter, {0, 5}, "Front");
}

void GuidePainter::drawAlignmentFrame(Painter& painter) const {
    const auto strokeAt = [](int degrees) {
        return degrees == 0 ? Stroke{frontInk, 2} : Stroke{whiteInk, degrees % 30 == 0 ? 1.6 : 0.7};
    };
    for (int elevation = -80; elevation < 90; elevation += 10)
        drawArc(painter, strokeAt(elevation), {-180, elevation}, {180, elevation});
    for (int azimuth = -170; azimuth <= 180; azimuth += 10) {
        const double reach = azimuth % 90 == 0 ? 90 : 80;
        drawArc(painter, strokeAt(azimuth), {azimuth, -reach}, {azimuth, reach});
    }
    const std::array names = {"Left", "Front", "Right", "Back"};
    for (int azimuth = -150; azimuth <= 180; azimuth += 30)
        drawLabel(painter, {azimuth, 5},
                  azimuth % 90 == 0 ? names.at(size_t(azimuth / 90 + 1)) : std::to_string(azimuth) + "°");
    for (int elevation = -60; elevation <= 80; elevation += 20)
        for (int azimuth = 0; azimuth < 360 && elevation != 0; azimuth += 90)
            drawLabel(painter, {azimuth, elevation}, std::to_string(elevation) + "°");
}

} // namespace oriel
