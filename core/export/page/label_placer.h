#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace oriel {

/// Finds places for labels, one after another, at which none covers another.
class LabelPlacer {
public:
    /// Labels stay between these corners where they can.
    LabelPlacer(glm::dvec2 min, glm::dvec2 max) : m_min(min), m_max(max) {}

    /// The free centre nearest to the wanted one.
    glm::dvec2 place(glm::dvec2 wanted, glm::dvec2 size);

private:
    struct Label {
        glm::dvec2 centre;
        glm::dvec2 size;
    };

    glm::dvec2 m_min;
    glm::dvec2 m_max;
    std::vector<Label> m_placed;
};

} // namespace oriel
