#include "core/scene/stage/orienting.h"

#include "core/base/error.h"
#include "core/scene/query/spreads.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel {
namespace {

glm::dvec3 towards(glm::dvec3 axis, glm::dvec3 side) {
    return glm::dot(axis, side) < 0 ? -axis : axis;
}

} // namespace

Staging Orienter::levelled(std::span<const glm::dvec3, 3> points) const {
    const glm::dvec3 one = points[1] - points[0];
    const glm::dvec3 other = points[2] - points[0];
    const glm::dvec3 up = upVector(m_stage.upAxis());
    const glm::dvec3 normal = towards(glm::cross(one, other), up);
    if (!(glm::length(normal) > 1e-3 * glm::length(one) * glm::length(other)))
        throw Error("the three points lie in a line, so they give no plane");
    const glm::dvec3 hinge = glm::cross(normal, up);
    const double angle = std::atan2(glm::length(hinge), glm::dot(normal, up));
    return aboutPivot(angle == 0 ? glm::dmat3(1) : glm::dmat3(glm::rotate(glm::dmat4(1), angle, hinge)));
}

Staging Orienter::facing(const glm::dmat3& cameraAxes) const {
    return aboutPivot(worldFromLevel(m_stage.upAxis()) * glm::transpose(cameraAxes));
}

Staging Orienter::upsideDown() const {
    const glm::dmat3 front = worldFromLevel(m_stage.upAxis());
    return facing({-front[0], -front[1], front[2]});
}

glm::dmat3 Orienter::covariance() const {
    struct Moments {
        double weight = 0;
        glm::dvec3 first{0};
        glm::dmat3 second{0};
    };
    Moments ofArea;
    Moments ofPoints;
    const glm::dvec3 near = m_stage.bounds().centre(); // Or survey coordinates would swamp the squares.
    for (const Instance& instance : m_stage.instances()) {
        const Mesh& mesh = *instance.mesh;
        const auto at = [&](size_t vertex) {
            return glm::dvec3(instance.worldFromMesh * glm::dvec4(mesh.positions[vertex], 1)) - near;
        };
        if (!moves(instance.node.model))
            continue;
        const bool isSurface = mesh.primitive == Primitive::Triangles;
        for (size_t index = 0; isSurface && index < mesh.primitiveCount(); ++index) {
            const glm::dmat3 corners(at(mesh.vertex(index, 0)), at(mesh.vertex(index, 1)), at(mesh.vertex(index, 2)));
            const glm::dvec3 sum = corners * glm::dvec3(1);
            const double area = glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
            // The exact integrals over a triangle, so that the way a face is divided does not count.
            ofArea.weight += area;
            ofArea.first += area / 3 * sum;
            ofArea.second += area / 12 * (glm::outerProduct(sum, sum) + corners * glm::transpose(corners));
        }
        for (size_t vertex = 0; !isSurface && vertex < mesh.positions.size(); ++vertex) {
            ofPoints.weight += 1;
            ofPoints.first += at(vertex);
            ofPoints.second += glm::outerProduct(at(vertex), at(vertex));
        }
    }
    const Moments& moments = ofArea.weight > 0 ? ofArea : ofPoints;
    if (moments.weight == 0)
        throw Error("nothing is shown, so there are no axes to stand it on");
    const glm::dvec3 centroid = moments.first / moments.weight;
    return moments.second / moments.weight - glm::outerProduct(centroid, centroid);
}

Staging Orienter::onPrincipalAxes() const {
    const auto [longest, middle, shortest] = eigenvectorsOf(covariance());
    const auto areAlike = [](const Spread& larger, const Spread& smaller) {
        return smaller.variance > 0.9 * larger.variance;
    };
    const bool isDish = areAlike(longest, middle) && !areAlike(middle, shortest);
    const glm::dmat3 front = worldFromLevel(m_stage.upAxis());
    const glm::dvec3 up = towards((isDish ? shortest : longest).axis, front[1]);
    const glm::dvec3 back = towards((isDish ? middle : shortest).axis, front[2]);
    return facing({glm::cross(up, back), up, back});
}

Staging Orienter::standingOn(const glm::dmat4& worldFromFrame) const {
    return after(glm::dmat4(worldFromLevel(m_stage.upAxis())) * glm::inverse(worldFromFrame));
}

Staging Orienter::scaled(double factor) const {
    if (!(factor > 1e-9 && factor < 1e9))
        throw Error("the length must be above 0, and within a billion times the present one");
    return aboutPivot(glm::dmat3(factor));
}

Staging Orienter::withOriginAt(glm::dvec3 point) const {
    return after(glm::translate(glm::dmat4(1), -point));
}

Box Orienter::wholeBounds() const {
    const Stage whole(m_stage.scenes(), {.transforms = m_stage.staging().transforms});
    return m_model ? whole.boundsOf({*m_model, 0}) : whole.bounds();
}

Staging Orienter::aboutPivot(const glm::dmat3& linear) const {
    const Box box = wholeBounds();
    const glm::dvec3 pivot = box.empty() || glm::length(box.centre()) <= box.diagonal() ? glm::dvec3(0) : box.centre();
    return after(glm::translate(glm::translate(glm::dmat4(1), pivot) * glm::dmat4(linear), -pivot));
}

Staging Orienter::after(const glm::dmat4& change) const {
    Staging staging = m_stage.staging();
    PartFinder parts(m_stage.scenes());
    for (uint32_t model = 0; model < m_stage.scenes().size(); ++model) {
        if (!moves(model))
            continue;
        const NodeId root{model, 0};
        const glm::dmat4 wanted = change * m_stage.worldFromModel(model);

        std::erase_if(staging.transforms,
                      [&](const NodeTransform& each) { return parts.find(each.node) == std::vector{root}; });
        const Box own = Stage({m_stage.scenes()[model]}).bounds();
        const glm::dvec3 pivot = own.empty() ? glm::dvec3(0) : own.centre();
        staging.transforms.emplace_back(NodeTransform::of(parts.referenceTo(root), wanted, pivot)).pivot = pivot;
    }
    // Sections stay with the models, unless that would tilt them.
    const bool movesAll = !m_model || m_stage.scenes().size() == 1;
    if (const double scale = change[0][0]; movesAll && scale > 0 && glm::dmat3(change) == glm::dmat3(scale))
        for (Section& cut : staging.sections)
            cut.offset = scale * cut.offset + glm::dot(cut.normal, glm::dvec3(change[3]));
    return staging;
}

} // namespace oriel
