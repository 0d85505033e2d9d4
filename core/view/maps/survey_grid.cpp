#include "core/view/maps/survey_grid.h"

#include "core/scene/query/heights/top_surface.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel {

bool liesAsInFile(const Stage& stage, uint32_t model) {
    return stage.worldFromModel(model) == glm::dmat4(1) && stage.upAxis() == stage.scenes()[model]->upAxis;
}

const MapConversion* conversionInForce(const Stage& stage) {
    if (stage.scenes().empty() || !liesAsInFile(stage, 0))
        return nullptr;
    const MapConversion& conversion = stage.scenes()[0]->georeference.map;
    return conversion.isStated ? &conversion : nullptr;
}

glm::dmat4 mapFromWorld(const Stage& stage) {
    const MapConversion* conversion = conversionInForce(stage);
    if (!conversion)
        return planFromWorld(stage.upAxis());
    const double metresPerUnit = stage.scenes()[0]->metresPerUnit;
    glm::dmat4 matrix =
        glm::translate(glm::dmat4(1), conversion->origin * conversion->metresPerMapUnit / metresPerUnit);
    matrix = glm::rotate(matrix, glm::radians(conversion->turn), {0, 0, 1});
    return glm::scale(matrix, {conversion->scale, conversion->scale, 1}) * planFromWorld(stage.upAxis());
}

bool looksStraightDown(const Camera& camera, UpAxis axis) {
    return camera.projection->traits().isParallel && glm::length(camera.placement.forward() + upVector(axis)) < 1e-6;
}

glm::dvec2 heightsInRange(const Frame& frame) {
    if (!frame.cutsByRange)
        return {-infinity, infinity};
    const double eye = transformed(mapFromWorld(*frame.stage), frame.camera.placement.location).z;
    return {eye - frame.camera.range.yon, eye - frame.camera.range.hither};
}

} // namespace oriel
