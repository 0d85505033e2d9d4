#include "tests/support/lit_scenes.h"

#include "core/import/import.h"

#include <glm/gtc/packing.hpp>

#include <fstream>

namespace oriel::test {
namespace {

std::string spaced(glm::dvec3 numbers) {
    return formatNumber(numbers.x) + " " + formatNumber(numbers.y) + " " + formatNumber(numbers.z) + "\n";
}

int flatAxisOf(glm::dvec3 low, glm::dvec3 high) {
    return low.x == high.x ? 0 : (low.y == high.y ? 1 : 2);
}

glm::dvec3 withCoordinate(glm::dvec3 point, int axis, double value) {
    point[axis] = value;
    return point;
}

} // namespace

MattModel& MattModel::paint(const std::string& name, glm::dvec3 albedo, double glow, double opacity) {
    m_mtl += "newmtl " + name + "\nKd " + spaced(albedo) + "Ke " + spaced(glm::dvec3(glow)) + "d " +
             formatNumber(opacity) + "\n";
    m_obj += "o " + name + "\nusemtl " + name + "\n";
    return *this;
}

MattModel& MattModel::panel(glm::dvec3 low, glm::dvec3 high) {
    const int across = (flatAxisOf(low, high) + 1) % 3;
    for (const glm::dvec3 corner :
         {low, withCoordinate(low, across, high[across]), high, withCoordinate(high, across, low[across])})
        m_obj += "v " + spaced(corner);
    m_obj += "f -4 -3 -2 -1\n";
    return *this;
}

MattModel& MattModel::box(glm::dvec3 low, glm::dvec3 high, int except) {
    for (int side = 0; side < 6; ++side) {
        const int axis = side % 3;
        const int across = (axis + 1) % 3;
        if (side == except)
            continue;
        if (side >= 3)
            panel(withCoordinate(low, axis, high[axis]), high);
        else // Mirrored, so that it looks outward too.
            panel(withCoordinate(low, across, high[across]),
                  withCoordinate(withCoordinate(high, axis, low[axis]), across, low[across]));
    }
    return *this;
}

MattModel& MattModel::wall(glm::dvec3 low, glm::dvec3 high, glm::dvec3 holeLow, glm::dvec3 holeHigh) {
    const int across = (flatAxisOf(low, high) + 1) % 3;
    const int along = (across + 1) % 3;
    panel(low, withCoordinate(high, across, holeLow[across]));
    panel(withCoordinate(low, across, holeHigh[across]), high);
    panel(withCoordinate(holeLow, along, low[along]), withCoordinate(holeHigh, along, holeLow[along]));
    return panel(withCoordinate(holeLow, along, holeHigh[along]), withCoordinate(holeHigh, along, high[along]));
}

void MattModel::write(const std::string& file) const {
    std::ofstream(file + ".mtl") << m_mtl;
    std::ofstream(file) << "mtllib " << file << ".mtl\n" << m_obj;
}

MattModel roomWithWindow(glm::dvec3 albedo) {
    return MattModel()
        .paint("room", albedo)
        .box({-2, 0, -2}, {2, 3, 2}, 2)
        .wall({-2, 0, -2}, {2, 3, -2}, {-1, 1, -2}, {0.5, 2, -2});
}

Frame tracedFrame(const std::string& file, const Assignments& flags, glm::ivec2 size) {
    const Scenes scenes = {importModel(file)};
    Shot shot{{.isTraced = true}};
    applyAssignments(shot, flags, Stage(scenes));
    return makeFrame(std::make_shared<const Stage>(scenes, shot.staging), shot.view, shot.look, size);
}

glm::vec3 radianceAt(const Tile& tile, glm::ivec2 pixel) {
    return glm::unpackHalf(reinterpret_cast<const glm::u16vec4*>(tile.row(pixel.y))[pixel.x]);
}

} // namespace oriel::test
