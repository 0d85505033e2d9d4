#include "core/camera/projections/rig.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/camera/navigation.h"
#include "core/camera/stereo.h"

namespace oriel {
namespace {

std::optional<RigScreen> parseRigScreen(std::string_view text) {
    const size_t equals = text.rfind('=');
    if (equals == std::string_view::npos || equals == 0)
        return std::nullopt;
    const auto numbers = parseNumbers(inModelUnits(text.substr(equals + 1), 1));
    if (!numbers || numbers->size() != 9 ||
        std::ranges::any_of(*numbers, [](double metres) { return std::abs(metres) > 1e4; }))
        return std::nullopt;
    const auto corner = [&](size_t first) {
        return glm::dvec3((*numbers)[first], (*numbers)[first + 1], (*numbers)[first + 2]);
    };
    const glm::dvec3 across = corner(3) - corner(0);
    const glm::dvec3 upward = corner(6) - corner(0);
    // A degree or so of slack allows for corners measured with a tape.
    const double area = glm::length(across) * glm::length(upward);
    if (!(area > 1e-8) || std::abs(glm::dot(across, upward)) > 0.02 * area)
        return std::nullopt;
    return RigScreen{std::string(trimmed(text.substr(0, equals))), corner(0), across,
                     upward - across * glm::dot(across, upward) / glm::dot(across, across)};
}

/// Towards the viewer.
glm::dvec3 normalOf(const RigScreen& screen) {
    return glm::normalize(glm::cross(screen.across, screen.upward));
}

} // namespace

std::optional<RigLayout> RigLayout::parse(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    if (word == "cave")
        return RigLayout{word,
                         {{"left", {-1.5, 0, 1.5}, {0, 0, -3}, {0, 3, 0}},
                          {"front", {-1.5, 0, -1.5}, {3, 0, 0}, {0, 3, 0}},
                          {"right", {1.5, 0, -1.5}, {0, 0, 3}, {0, 3, 0}},
                          {"floor", {-1.5, 0, 1.5}, {3, 0, 0}, {0, 0, -3}}}};
    if (word == "wall")
        return RigLayout{word, {{"wall", {-2.4, 0.2, -2.5}, {4.8, 0, 0}, {0, 2.7, 0}}}};
    if (word == "desk")
        return RigLayout{word, {{"monitor", {-0.3, 0.93, -0.65}, {0.6, 0, 0}, {0, 0.3375, 0}}}, {0, 1.2, 0}};

    RigLayout layout{std::string(trimmed(text))};
    for (const std::string_view piece : split(text, ';')) {
        if (piece.empty())
            continue;
        const auto screen = parseRigScreen(piece);
        if (!screen || layout.screens.size() == 16 ||
            std::ranges::count(layout.screens, screen->name, &RigScreen::name) > 0)
            return std::nullopt;
        layout.screens.push_back(*screen);
    }
    return layout.screens.empty() ? std::nullopt : std::optional(layout);
}

Fields Rig::fields() {
    return {
        suggesting(field(layout, {"rig", "Screens", "NAME or LIST",
                                  "cave, wall, desk, or NAME=X,Y,Z,X,Y,Z,X,Y,Z;... with each screen's lower-left, "
                                  "lower-right and upper-left corners, in metres of the room."}),
                   {"cave", "wall", "desk"}),
        field(head, {"head",
                     "Head",
                     "X,Y,Z",
                     "Where the viewer's head is, in metres of the room; automatic is 0,1.6,0, or 0,1.2,0 at a desk.",
                     {-1e4, 1e4}})
            .eachIn("m"),
        field(headAngles, {"head-angles",
                           "Head angles",
                           "PITCH,YAW,ROLL",
                           "How the head is turned in the room, which moves only the two eyes.",
                           {-360, 360}})
            .eachIn("degrees")
            .seldomChanged(),
        field(roomScale, {"rig-scale",
                          "Room scale",
                          "factor",
                          "Metres of the model in a metre of the room; 1 is life size.",
                          {1e-6, 1e6}})};
}

glm::dvec2 Rig::rowSize() const {
    glm::dvec2 size(0);
    for (const RigScreen& screen : layout.screens)
        size = {size.x + glm::length(screen.across), std::max(size.y, glm::length(screen.upward))};
    return size;
}

Crop Rig::areaOf(size_t screen) const {
    const glm::dvec2 perMetre = 2.0 / rowSize();
    double left = 0;
    for (size_t before = 0; before < screen; ++before)
        left += glm::length(layout.screens[before].across);
    const RigScreen& own = layout.screens[screen];
    return {{left * perMetre.x - 1, 1}, glm::length(own.across) * perMetre.x, glm::length(own.upward) * perMetre.y};
}

Ray Rig::ray(glm::dvec2 uv, double /*aspect*/) const {
    for (size_t index = 0; index < layout.screens.size(); ++index) {
        const glm::dvec2 share = areaOf(index).toCropped(uv) / 2.0 + 0.5;
        if (const RigScreen& screen = layout.screens[index]; glm::clamp(share, -1e-14, 1 + 1e-14) == share)
            return {.direction = (screen.corner + screen.across * share.x + screen.upward * share.y - headInRoom()) *
                                 m_unitsPerMetre};
    }
    return {.inset = -1};
}

std::optional<glm::dvec2> Rig::projectFrom(glm::dvec3 eye, glm::dvec3 point) const {
    const glm::dvec3 start = headInRoom() + eye / m_unitsPerMetre;
    const glm::dvec3 way = point - eye;
    for (size_t index = 0; index < layout.screens.size(); ++index) {
        const RigScreen& screen = layout.screens[index];
        const double approach = -glm::dot(way, normalOf(screen));
        if (!(approach > 0))
            continue;
        const glm::dvec3 met =
            start + way * glm::dot(start - screen.corner, normalOf(screen)) / approach - screen.corner;
        const glm::dvec2 share(glm::dot(met, screen.across) / glm::dot(screen.across, screen.across),
                               glm::dot(met, screen.upward) / glm::dot(screen.upward, screen.upward));
        if (glm::clamp(share, -1e-9, 1 + 1e-9) == share)
            return areaOf(index).toUncropped(2.0 * share - 1.0);
    }
    return std::nullopt;
}

std::optional<glm::dvec3> Rig::rightEyeOfHead() const {
    return Angles{headAngles.x, headAngles.y, headAngles.z}.rotation()[0] * (humanEyeSeparation / 2 * m_unitsPerMetre);
}

ProjectionTraits Rig::traits() const {
    ProjectionTraits result{.surrounds = true, .naturalAspect = rowSize().x / rowSize().y, .panels = {}};
    for (size_t index = 0; index < layout.screens.size(); ++index)
        result.panels.push_back({areaOf(index), layout.screens[index].name});
    return result;
}

double Rig::clearanceOf(glm::dvec3 pointInRoom) const {
    double least = infinity;
    for (const RigScreen& screen : layout.screens)
        least = std::min(least, glm::dot(pointInRoom - screen.corner, normalOf(screen)));
    return least;
}

void Rig::validate() const {
    if (clearanceOf(headInRoom()) <= humanEyeSeparation / 2)
        throw FieldError("head", "is behind one of the rig's screens, or touches its plane; corners go lower-left, "
                                 "lower-right, upper-left, as the viewer sees them");
}

void Rig::settle(Setting& setting) {
    m_unitsPerMetre = roomScale / setting.metresPerUnit;
    setting.placement =
        moved(setting.placement, setting.placement.axes() * (headInRoom() - layout.usualHead) * m_unitsPerMetre);
}

} // namespace oriel
