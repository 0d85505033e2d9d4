#pragma once

#include "core/base/units.h"
#include "core/base/up_axis.h"
#include "core/params/field.h"
#include "core/scene/stage/material_edit.h"
#include "core/scene/stage/part_references.h"
#include "core/scene/stage/vessel_axis.h"

#include <glm/glm.hpp>

#include <optional>

namespace oriel {

/// A plane that cuts away everything on the side its normal points to.
struct Section {
    static constexpr std::string_view syntax = "AXIS=OFFSET (such as y=1.2 or -x=0) or NX,NY,NZ,OFFSET";
    static constexpr size_t most = 6;

    glm::dvec3 normal{0, 1, 0}; ///< Of unit length.
    double offset = 0;          ///< Of the plane, along the normal.

    static std::optional<Section> parse(std::string_view text);
    /// With an offset of few digits, for a model of this size.
    static Section rounded(glm::dvec3 normal, double offset, double modelSize);
    /// Through two points and parallel to `sight`. It keeps what lies left of their line for an eye that looks that
    /// way, and is squared up if it is within two degrees of an axis. Throws Error.
    static Section through(glm::dvec3 from, glm::dvec3 to, glm::dvec3 sight);
    std::string text() const;
    /// As (normal, offset), positive on the side that stays.
    glm::dvec4 keptSide() const { return {-normal, offset}; }
    bool operator==(const Section&) const = default;
};

/// Moves a node from where its file put it: along and about the world's axes, about the centre of its bounds.
struct NodeTransform {
    static constexpr std::string_view syntax = "X,Y,Z[,PITCH,YAW,ROLL[,SCALE[,X,Y,Z]]]:NODE";

    std::string node;
    glm::dvec3 move{0};
    glm::dvec3 turn{0}; ///< Degrees about x, y and z; z is applied first, then x, then y.
    double scale = 1;
    /// In place of the centre, which a revision or a clip would shift.
    std::optional<glm::dvec3> pivot = {};

    static std::optional<NodeTransform> parse(std::string_view text);
    /// The one whose `matrix(centre)` is `similarity`, which must not mirror.
    static NodeTransform of(std::string node, const glm::dmat4& similarity, glm::dvec3 centre);
    std::string text() const;
    glm::dmat4 matrix(glm::dvec3 centre) const;
    Fields fields();
    bool operator==(const NodeTransform&) const = default;
};

/// What the user has done to the models. Nodes are given as references (see PartFinder).
struct Staging {
    std::optional<UpAxis> upAxis;
    std::optional<Unit> unit;
    Texts hidden;
    Texts isolated;
    Texts mirrors;
    Texts glass;
    Texts plain;
    std::vector<NodeTransform> transforms;
    std::vector<Section> sections;
    std::optional<std::string> animation; ///< By name or index; automatic is each model's first.
    std::optional<double> time;           ///< Seconds; automatic is the pose that the file rests in.
    Texts revealed = {};                  ///< Nodes that their file hides.
    std::vector<MaterialEdit> materials = {};
    std::optional<std::string> variant = {}; ///< Automatic is each model's own materials.
    std::optional<double> slice = {};        ///< The thickness of a section through a cloud.
    std::vector<VesselAxis> axes = {};       ///< For each model, the last one counts.

    /// Those that say how to read the models' coordinates.
    Fields conventionFields();
    Fields fields();
    /// Drops and renumbers references, for when a model leaves the document.
    void forgetModel(uint32_t model);
    /// Replaces references by number, which a revised model would send to other parts.
    void makeLasting(const Scenes& scenes);
    bool operator==(const Staging&) const = default;
};

} // namespace oriel
