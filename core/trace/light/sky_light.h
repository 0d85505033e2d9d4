#pragma once

#include "core/render/environment.h"
#include "core/view/frame.h"

namespace oriel::trace {

/// A light so far off that its rays are parallel.
struct DistantLight {
    glm::vec3 towards{0, 1, 0};
    glm::vec3 strength{0}; ///< The radiance of white matt paper that faces it.
    float radius = 0;      ///< As a slope.
    bool isStoppedByCutAway = false;
};

/// What shines on a stage from beyond it, by direction in the world. Rays would seldom chance on a small bright
/// source, such as the sun in a photograph; so those are taken out of the sky, and listed.
class SkyLight {
public:
    explicit SkyLight(const Frame& frame);

    const std::vector<DistantLight>& suns() const { return m_suns; }
    /// Without the suns, and blurred by a few degrees.
    glm::vec3 blurred(glm::vec3 direction) const { return m_blurred.sample(m_fromWorld * direction); }
    /// Without the suns.
    glm::vec3 sharp(glm::vec3 direction) const { return m_sharp.sample(m_fromWorld * direction); }
    /// The radiance of white matt paper with nothing around it, without the suns.
    glm::vec3 onOpenPaper(glm::vec3 normal) const;
    /// What the suns add to that.
    glm::vec3 sunsOnOpenPaper(glm::vec3 normal) const;
    glm::vec3 backdrop(glm::vec3 direction, float pixelAngle) const;
    /// Of the air before the ground that is seen in this direction: its light, and the share that it hides.
    glm::vec4 hazeTowards(glm::vec3 direction) const;
    /// What a polished material shows. A studio's lamps are seen only there.
    glm::vec3 mirrored(glm::vec3 direction, float pixelAngle) const;

private:
    void takeOutSuns();

    std::shared_ptr<const Environment> m_environment;
    glm::mat3 m_fromWorld;
    CubeImage m_sharp;
    CubeImage m_blurred;
    std::vector<glm::vec3> m_onPaper; ///< By latitude and longitude of the normal, both ends included.
    std::vector<DistantLight> m_suns;
};

} // namespace oriel::trace
