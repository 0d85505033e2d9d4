#pragma once

#include "core/view/look.h"

namespace oriel::trace {

/// How radiance becomes a picture. One serves all tiles and eyes, and all frames of a film.
struct Development {
    glm::vec3 gain{1}; ///< The exposure, and the white balance.
    /// Whether bright places are held back, as an eye that wanders over a room adapts to each.
    bool adapts = false;
    bool balancesLocally = false;
    float usualLight = 1; ///< The luminance of white paper in most of the picture, after the gain.
    /// A further gain for what is seen through windows.
    glm::vec3 outdoors{1};
    ToneMapping toneMapping = ToneMapping::Off;

    /// For a surface under this much light, before any gain; it lies `beyond` the windows by a share.
    glm::vec3 localGain(glm::vec3 irradiance, float beyond) const;
    /// Likewise, for the sunlight on it.
    glm::vec3 sunGain(float beyond) const;
    /// Applies the gain and the tone mapping. The result is linear.
    glm::vec3 shown(glm::vec3 radiance) const;
};

} // namespace oriel::trace
