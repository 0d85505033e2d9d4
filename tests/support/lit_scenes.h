#pragma once

#include "core/render/tile_renderer.h"
#include "core/view/shot.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

/// Writes a model of matt rectangles, whose colours are linear.
class MattModel {
public:
    /// For what is added next, as an object of that name.
    MattModel& paint(const std::string& name, glm::dvec3 albedo, double glow = 0, double opacity = 1);
    /// Between two corners that agree in one coordinate. Its front looks along that axis.
    MattModel& panel(glm::dvec3 low, glm::dvec3 high);
    /// Six panels; `except` leaves out the one at the low (0 to 2) or high (3 to 5) end of an axis.
    MattModel& box(glm::dvec3 low, glm::dvec3 high, int except = -1);
    /// Four panels around a hole.
    MattModel& wall(glm::dvec3 low, glm::dvec3 high, glm::dvec3 holeLow, glm::dvec3 holeHigh);
    void write(const std::string& file) const;

private:
    std::string m_obj;
    std::string m_mtl = "# Blender MTL File\n";
};

/// 4 by 3 by 4 around the origin of its floor, with a window from (−1, 1) to (0.5, 2) in the wall at z = −2.
MattModel roomWithWindow(glm::dvec3 albedo = glm::dvec3(0.7));

/// The frame of some flags, on top of `--trace on`.
Frame tracedFrame(const std::string& file, const Assignments& flags, glm::ivec2 size);
/// Of a linear tile.
glm::vec3 radianceAt(const Tile& tile, glm::ivec2 pixel);

} // namespace oriel::test
