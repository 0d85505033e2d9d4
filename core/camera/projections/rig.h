#pragma once

#include "core/camera/projection.h"

namespace oriel {

/// A rectangle in a room: metres, with x to the right, y up, z towards the back, and the origin on the floor.
struct RigScreen {
    std::string name;
    glm::dvec3 corner{0}; ///< The lower-left one.
    glm::dvec3 across{0};
    glm::dvec3 upward{0}; ///< Square to `across`.
};

struct RigLayout {
    static constexpr std::string_view syntax =
        "cave, wall, desk, or up to 16 screens as NAME=X,Y,Z,X,Y,Z,X,Y,Z with semicolons between them: the lower-left, "
        "lower-right and upper-left corners of a rectangle, in metres";

    std::string typed;
    std::vector<RigScreen> screens;
    glm::dvec3 usualHead{0, 1.6, 0}; ///< The place in the room that the camera's position stands for.

    static std::optional<RigLayout> parse(std::string_view text);
    std::string text() const { return typed; }
};

/// Screens in a room, seen from one head. The placement carries the whole room through the model. In the picture the
/// screens lie in a row, all at one scale and with their tops level.
class Rig final : public ProjectionKind<Rig> {
public:
    static constexpr std::string_view key = "rig";
    static constexpr std::string_view title = "Rig of screens";

    RigLayout layout = RigLayout::parse("cave").value();
    std::optional<glm::dvec3> head;
    glm::dvec3 headAngles{0}; ///< Pitch, yaw, roll.
    double roomScale = 1;

    Fields fields() override;
    Ray ray(glm::dvec2 uv, double aspect) const override;
    std::optional<glm::dvec2> project(glm::dvec3 point, double) const override {
        return projectFrom(glm::dvec3(0), point);
    }
    std::optional<glm::dvec2> projectFrom(glm::dvec3 eye, glm::dvec3 point) const override;
    std::optional<glm::dvec3> rightEyeOfHead() const override;
    ProjectionTraits traits() const override;
    void validate() const override;
    void settle(Setting& setting) override;

    glm::dvec3 headInRoom() const { return head.value_or(layout.usualHead); }
    /// Metres from the nearest screen's plane; negative behind one.
    double clearanceOf(glm::dvec3 pointInRoom) const;

private:
    /// Metres across and up of the whole picture.
    glm::dvec2 rowSize() const;
    Crop areaOf(size_t screen) const;

    double m_unitsPerMetre = 1; ///< Of the model, for a metre of the room.
};

} // namespace oriel
