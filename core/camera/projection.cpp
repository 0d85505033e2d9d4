#include "core/camera/projection.h"

#include "core/camera/projections/cube_map.h"
#include "core/camera/projections/cylindrical.h"
#include "core/camera/projections/equirectangular.h"
#include "core/camera/projections/fisheye.h"
#include "core/camera/projections/orthographic.h"
#include "core/camera/projections/perspective.h"
#include "core/camera/projections/rig.h"
#include "core/camera/projections/rollout.h"
#include "core/camera/projections/view_plane.h"

namespace oriel {

const std::vector<AnyProjection>& AnyProjection::all() {
    static const std::vector<AnyProjection> kinds = {Perspective(), Orthographic(),    ViewPlane(),
                                                     Cylindrical(), Equirectangular(), Fisheye(),
                                                     CubeMap(),     Rollout(),         Rig()};
    return kinds;
}

AnyProjection::AnyProjection() : AnyProjection(Perspective()) {}

AnyProjection& AnyProjection::operator=(const AnyProjection& other) {
    if (this != &other)
        m_projection = other->clone();
    return *this;
}

AnyProjection AnyProjection::named(std::string_view name) {
    AnyProjection projection;
    projection.kindField().setText(name);
    return projection;
}

Field AnyProjection::kindField() {
    Field kind;
    static_cast<FieldInfo&>(kind) = {"projection", "Projection", "", "The kind of camera."};
    kind.kind = FieldKind::Choice;
    for (const AnyProjection& projection : all())
        kind.choices.emplace_back(projection->name());
    kind.get = [this] { return std::string(m_projection->name()); };
    kind.store = [this](const Value& value) {
        for (const AnyProjection& projection : all())
            if (projection->name() == std::get<std::string>(value) && projection->name() != m_projection->name())
                *this = projection;
    };
    return kind;
}

bool AnyProjection::operator==(const AnyProjection& other) const {
    const auto sameValue = [](const Field& a, const Field& b) { return a.get() == b.get(); };
    return m_projection->name() == other->name() &&
           std::ranges::equal(m_projection->fields(), other.m_projection->fields(), sameValue);
}

} // namespace oriel
