#pragma once

#include "core/camera/frustum.h"
#include "core/camera/placement.h"
#include "core/params/field.h"

#include <memory>
#include <optional>
#include <span>

namespace oriel {

/// What a projection may consult, and adjust, before a picture is taken.
struct Setting {
    Placement placement;
    UpAxis upAxis = UpAxis::Y;
    double aspect = 1;
    std::span<const glm::dvec3> subject; ///< World-space points that automatic numbers should keep in the picture.
    double metresPerUnit = 1;
};

/// A part of the picture within which rays change smoothly.
struct Panel {
    Crop area;
    std::string_view name = {}; ///< Given when the panel is a picture in its own right.
};

/// What callers may need to know of a projection, beside its rays.
struct ProjectionTraits {
    /// The viewer stands within the scene and looks around, rather than at a subject from outside.
    bool surrounds = false;
    /// All rays have one direction.
    bool isParallel = false;
    /// Some number is still automatic, and `fit` needs the subject to decide it.
    bool fitsSubject = false;
    /// The aspect at which pixels are square; nothing when they are at any aspect.
    std::optional<double> naturalAspect = {};
    /// Degrees of longitude and latitude, when the picture is part of an equirectangular sphere.
    std::optional<glm::dvec2> sphereSpan = {};
    /// Once settled: the distance of the physical screen that the picture is made for, where stereo must converge.
    std::optional<double> screenDistance = {};
    std::vector<Panel> panels = {Panel{}};
    /// Each ray starts from a point of its own, in a direction of its own, so only the ray tracer can draw it.
    bool sharesNoEye = false;

    /// Lengths can be taken from the picture.
    bool hasScale() const { return isParallel || sharesNoEye; }
};

/// Maps between the uncropped picture (u, v in −1..1, v upward) and camera space.
/// `aspect` is always that picture's width over its height.
class Projection {
public:
    virtual ~Projection() = default;

    virtual Ray ray(glm::dvec2 uv, double aspect) const = 0;
    /// The inverse of `ray`. The result may lie outside the picture; nothing means the point has no image at all.
    virtual std::optional<glm::dvec2> project(glm::dvec3 point, double aspect) const = 0;
    virtual Fields fields() = 0;
    virtual ProjectionTraits traits() const { return {}; }

    /// Flat projections have one, and through it a matrix.
    virtual std::optional<Frustum> frustum(double /*aspect*/) const { return std::nullopt; }

    /// Throws FieldError when the numbers do not work together.
    virtual void validate() const {}
    /// Gives values to the automatic numbers that depend on the subject, so that they stay put from now on.
    virtual void fit(const Setting& /*setting*/) {}
    /// Turns the placement where the lens demands it. Called once, on a copy, for each picture.
    virtual void settle(Setting& /*setting*/) {}
    /// Enlarges the subject through the lens. False when the camera should move closer instead.
    virtual bool magnify(double /*factor*/) { return false; }

    // For a projection whose rays share no eye, and which lays a surface out flat.

    /// Where a point lands, in lengths: to the right, upward, and along its ray from that ray's start.
    virtual std::optional<glm::dvec3> unrolled(glm::dvec3 /*point*/) const { return std::nullopt; }
    /// The picture's edges, in the same lengths.
    virtual std::optional<Frustum> unrolledWindow(double /*aspect*/) const { return std::nullopt; }
    /// Moves those edges.
    virtual void slide(glm::dvec2 /*lengths*/) {}

    // For a picture on screens that stand still around a head. A ray's direction is then its point on a screen.
    /// From the head to where its right eye is, at their natural separation.
    virtual std::optional<glm::dvec3> rightEyeOfHead() const { return std::nullopt; }
    /// As `project`, for an eye beside the head.
    virtual std::optional<glm::dvec2> projectFrom(glm::dvec3 /*eye*/, glm::dvec3 /*point*/) const {
        return std::nullopt;
    }

    virtual std::unique_ptr<Projection> clone() const = 0;

    std::string_view name() const { return m_name; }
    std::string_view label() const { return m_label; }

    // The traits one by one, as the library's first release offered them.
    bool surrounds() const { return traits().surrounds; }
    bool isParallel() const { return traits().isParallel; }
    std::optional<double> naturalAspect() const { return traits().naturalAspect; }
    std::optional<glm::dvec2> sphereSpan() const { return traits().sphereSpan; }
    std::optional<double> screenDistance() const { return traits().screenDistance; }
    std::vector<Panel> panels() const { return traits().panels; }

protected:
    std::string_view m_name;
    std::string_view m_label;
};

/// A projection that is wholly described by its frustum.
class FlatProjection : public Projection {
public:
    Ray ray(glm::dvec2 uv, double aspect) const final { return frustum(aspect)->ray(uv); }
    std::optional<glm::dvec2> project(glm::dvec3 point, double aspect) const final {
        return frustum(aspect)->project(point);
    }
};

/// Supplies the routine members from `Self::key` and `Self::title`.
template <class Self, class Base = Projection>
class ProjectionKind : public Base {
public:
    ProjectionKind() {
        this->m_name = Self::key;
        this->m_label = Self::title;
    }

    std::unique_ptr<Projection> clone() const final { return std::make_unique<Self>(static_cast<const Self&>(*this)); }
};

/// Half the picture's width and height, when half the shorter side is 1.
inline glm::dvec2 halfSides(double aspect) {
    return aspect >= 1 ? glm::dvec2(aspect, 1) : glm::dvec2(1, 1 / aspect);
}

/// Any projection, held by value. The default is a perspective camera.
class AnyProjection {
public:
    AnyProjection();
    AnyProjection(const Projection& projection) : m_projection(projection.clone()) {}
    AnyProjection(const AnyProjection& other) : AnyProjection(*other) {}
    AnyProjection& operator=(const AnyProjection& other);

    /// One of each kind, with default numbers.
    static const std::vector<AnyProjection>& all();
    /// Throws FieldError for an unknown name.
    static AnyProjection named(std::string_view name);

    /// The choice of kind. Choosing another one invalidates the fields of the present one.
    Field kindField();

    const Projection& operator*() const { return *m_projection; }
    const Projection* operator->() const { return m_projection.get(); }
    Projection* operator->() { return m_projection.get(); }
    bool operator==(const AnyProjection& other) const;

private:
    std::unique_ptr<Projection> m_projection;
};

} // namespace oriel
