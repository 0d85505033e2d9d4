#pragma once

#include <glm/glm.hpp>

#include <optional>

namespace oriel {

/// Something to drag, in world space. It acts on a section, or else on the selection.
struct Handle {
    enum class Motion { Slide, Turn, Scale };

    Motion motion = Motion::Slide;
    glm::dvec3 centre{0};
    glm::dvec3 axis{0}; ///< Of unit length: to slide along, to turn about, or on which the scaling knob lies.
    double reach = 1;   ///< From the centre to its far end.
    std::optional<size_t> section = {};

    bool operator==(const Handle&) const = default;
};

} // namespace oriel
