#pragma once

#include "core/view/frame.h"

#include <glm/gtc/quaternion.hpp>

namespace oriel::test {

/// A splat as a PLY file describes it, where −y is up.
struct FileGaussian {
    glm::dvec3 centre{0};
    glm::dvec3 scales{0.1};
    glm::dquat rotation{1, 0, 0, 0};
    double opacity = 0.9;
    /// Of the spherical harmonics, from the constant one on.
    std::vector<glm::dvec3> coefficients = {glm::dvec3(0)};
};

/// All around the origin and from 2 to 4 away from it, of all shapes, with harmonics up to degree 4.
std::vector<FileGaussian> shellOfGaussians(size_t count);
std::string gaussiansPly(const std::vector<FileGaussian>& gaussians);

/// The slow truth: every Gaussian along every ray, in doubles and from its covariance matrix.
class GaussianTracer {
public:
    GaussianTracer(const std::vector<FileGaussian>& gaussians, const Frame& frame, const glm::dmat4& worldFromFile);

    struct Seen {
        glm::dvec4 colour{0}; ///< Premultiplied display values.
        double depth = 0;     ///< Premultiplied too.
    };
    /// Of the splats that lie between two multiples of the ray's direction.
    Seen along(const Ray& ray, double nearest = -infinity, double farthest = infinity) const;

private:
    struct Placed {
        glm::dvec3 centre;
        glm::dmat3 precision; ///< The inverse of the covariance.
        glm::dvec3 colour;
        double opacity;
        double depth;
        double reach; ///< Nothing of it shows this far from its centre.
    };

    const Frame& m_frame;
    std::vector<Placed> m_nearestFirst;
};

} // namespace oriel::test
