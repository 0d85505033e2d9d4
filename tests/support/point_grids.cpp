#include "tests/support/point_grids.h"

#include "core/export/export.h"

#include <algorithm>
#include <sstream>

namespace oriel::test {

Mesh pointGrid(int side, const GridShape& shape) {
    std::vector<glm::vec3> points;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column) {
            const glm::vec2 place = 2.0F * glm::vec2(column, row) / float(side - 1) - 1.0F;
            points.push_back(shape ? shape(place.x, place.y) : glm::vec3(place, 0));
        }
    return {.primitive = Primitive::Points, .positions = std::move(points)};
}

Mesh withField(Mesh mesh, const std::string& name, const std::function<float(glm::vec3)>& valueAt) {
    std::vector<float> values(mesh.positions.size());
    std::ranges::transform(mesh.positions, values.begin(), valueAt);
    mesh.scalars.push_back({name, std::move(values)});
    return mesh;
}

std::shared_ptr<const Scene> sceneOfMeshes(std::vector<Mesh> meshes) {
    Scene scene{.name = "scan.las", .nodes = {{"scan"}}, .materials = {{}}, .statesUnits = true};
    for (Mesh& mesh : meshes) {
        mesh.buildRuns();
        scene.nodes.push_back({.name = "part", .parent = 0, .meshes = {uint32_t(scene.meshes.size())}});
        scene.meshes.push_back(std::make_shared<Mesh>(std::move(mesh)));
    }
    return std::make_shared<Scene>(std::move(scene));
}

ExportJob jobWithFlags(const Scenes& scenes, const std::string& flags) {
    ExportJob job{.scenes = scenes};
    Assignments ofShot;
    Assignments ofPicture;
    std::istringstream words(flags);
    Assignments* last = nullptr;
    for (std::string word; words >> word;)
        if (word.starts_with("--")) {
            last = findField(job.options.fields(), word.substr(2)) ? &ofPicture : &ofShot;
            last->push_back({word.substr(2), "on"});
        } else if (last) {
            last->back().value = word;
        }
    job.options.assign(ofPicture);
    applyAssignments(job.shot, ofShot, Stage(scenes));
    return job;
}

Frame frameWithFlags(const Scenes& scenes, const std::string& flags, glm::ivec2 size) {
    const Shot shot = jobWithFlags(scenes, flags).shot;
    return makeFrame(std::make_shared<Stage>(scenes, shot.shownStaging()), shot.view, shot.look, size);
}

QImage pictureOfJob(ExportJob job, glm::ivec2 size, TileRenderer& renderer, glm::ivec2 tileSize) {
    job.options.size = PictureSize{size.x, size.y};
    ExportPlan plan = planExport(job);
    plan.tileSize = tileSize;
    const Pixels pixels = renderPixels(plan, renderer);
    return QImage(pixels.rgba.data(), pixels.size.x, pixels.size.y, QImage::Format_RGBA8888).copy();
}

} // namespace oriel::test
