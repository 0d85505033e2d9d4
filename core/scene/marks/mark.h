#pragma once

#include "core/scene/stage/stage.h"

namespace oriel {

enum class MarkKind { Distance, Path, Angle, Radius, Area, Height, Pin, Volume };

Texts namesOf(MarkKind);

struct PointCount {
    size_t least;
    size_t most;
};

PointCount pointCountOf(MarkKind kind);

/// A point that moves and scales with its model.
struct MarkPoint {
    glm::dvec3 position{0};             ///< In the model's own coordinates.
    std::optional<uint32_t> model = {}; ///< With none, the position is the world's.

    /// Of the model whose surface is nearest.
    static MarkPoint at(glm::dvec3 world, const Stage& stage);
    static MarkPoint at(glm::dvec3 world, const Stage& stage, uint32_t model);
    glm::dvec3 inWorld(const Stage& stage) const;
    bool operator==(const MarkPoint&) const = default;
};

/// What a volume is measured against: a level, or a model, or with neither the plane that fits its corners best.
struct VolumeBase {
    std::optional<double> level; ///< Along the world's up axis.
    std::optional<uint32_t> model;

    bool operator==(const VolumeBase&) const = default;
};

/// A measurement, or a pin.
struct Mark {
    static constexpr std::string_view syntax =
        "KIND:X,Y,Z[:X,Y,Z...][=TEXT], with as many points as a distance, path, angle, radius, area, height, pin or "
        "volume has; a volume's may be followed by :LEVEL or :@MODEL";

    MarkKind kind = MarkKind::Distance;
    std::vector<MarkPoint> points = {};
    std::string note = {};
    bool isShown = true;
    VolumeBase base = {};

    /// The text form has the world's coordinates.
    static std::optional<Mark> parse(std::string_view text);
    std::string text() const;

    std::vector<glm::dvec3> worldPoints(const Stage& stage) const;
    /// Gives the points that have no model to the nearest one.
    void attach(const Stage& stage);
    bool operator==(const Mark&) const = default;
};

using Marks = std::vector<Mark>;

/// Drops those with a point on a model that leaves the document, and renumbers the others.
void forgetModel(Marks& marks, uint32_t model);

} // namespace oriel
