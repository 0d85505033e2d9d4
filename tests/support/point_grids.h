#pragma once

#include "core/export/job/export_job.h"
#include "core/render/tile_renderer.h"

#include <QImage>

#include <functional>

namespace oriel::test {

/// Places a point, given two numbers from −1 to 1.
using GridShape = std::function<glm::vec3(float, float)>;

/// A cloud of `side` rows of `side` points; by default the square from −1 to 1 in the xy plane.
Mesh pointGrid(int side, const GridShape& shape = {});
/// Adds a scalar field, worked out from each position.
Mesh withField(Mesh mesh, const std::string& name, const std::function<float(glm::vec3)>& valueAt);
/// With a node for each mesh, in metres, and with y up.
std::shared_ptr<const Scene> sceneOfMeshes(std::vector<Mesh> meshes);

/// `flags` are written as on the command line, and may be those of the picture.
ExportJob jobWithFlags(const Scenes& scenes, const std::string& flags);
Frame frameWithFlags(const Scenes& scenes, const std::string& flags, glm::ivec2 size);
QImage pictureOfJob(ExportJob job, glm::ivec2 size, TileRenderer& renderer, glm::ivec2 tileSize = {2048, 1088});

} // namespace oriel::test
