#pragma once

#include "core/base/weak_cache.h"
#include "core/raster/gl/driver.h"
#include "core/raster/passes/lighting.h"
#include "core/scene/query/cuts.h"

namespace oriel {

/// Draws what is not part of any model.
class HelperPainter {
public:
    HelperPainter(gl::Driver& driver, gl::Programs& programs, const Lighting& lighting)
        : m_driver(driver), m_programs(programs), m_lighting(lighting) {}

    /// Fills whatever has not been drawn on, or lies under the ground.
    void drawBackdrop(const Pass& pass);
    /// Fills and outlines where sections cut. Drafts leave out cuts that are not known yet.
    void drawCuts(const Pass& pass);
    void drawGround(const Pass& pass);
    void drawGrid(const Pass& pass);

private:
    gl::Program& use(const Pass& pass, const std::string& defines);
    gl::Program& useSky(const Pass& pass, bool isOnGround);
    void drawOpenGround(const Pass& pass);
    void draw(const Pass& pass, GLenum mode, std::span<const glm::dvec3> worldPoints);
    void drawSquare(const Pass& pass, glm::dvec3 centre, glm::dvec3 across, glm::dvec3 along);

    gl::Driver& m_driver;
    gl::Programs& m_programs;
    const Lighting& m_lighting;
    gl::VertexArray m_layout;
    gl::VertexArray m_noVertices;
    gl::Buffer m_vertices;
    WeakCache<Stage, std::vector<Cut>> m_cuts;
};

} // namespace oriel
