#include "core/view/clouds/point_picking.h"

#include "core/scene/query/clouds.h"
#include "core/scene/query/mesh_facts.h"
#include "core/view/clouds/cloud_look.h"

#include <algorithm>

namespace oriel {
namespace {

class PointPicker {
public:
    PointPicker(const Frame& frame, const RayQuery& pixel, double slack)
        : m_frame(frame), m_ray(pixel), m_slice(sliceIn(frame)),
          m_leastReach(std::max(slack, frame.look.pointSize.value_or(1) / 2)),
          m_mostReach(std::max(m_leastReach, widestPointIn(frame, frame.eyeSize) / 2)), m_farthest(pixel.farthest) {}

    void search(const Instance& cloud) {
        m_cloud = &cloud;
        m_scale = scaleOf(cloud);
        m_widths = m_frame.look.closesPoints == true ? pointWidthsOf(cloud.mesh) : PointWidths();
        visit(cloud.mesh->runs.size() - 1, 0);
    }

    std::optional<Hit> best() {
        std::erase_if(m_found, [this](const Found& found) { return found.distance > m_farthest; });
        if (m_found.empty())
            return std::nullopt;
        const Found found =
            std::ranges::min(m_found, {}, [](const Found& each) { return std::pair(each.pixelsAside, each.distance); });
        return Hit{found.cloud, found.distance, found.point, glm::dvec3(0), {found.point, found.point, found.point}};
    }

private:
    struct Found {
        const Instance* cloud;
        glm::dvec3 point;
        double distance;
        double pixelsAside;
    };

    double pixelAt(double distance) const { return m_ray.radius + m_ray.spread * distance; }

    /// Along the ray, and away from it.
    std::pair<double, double> placeOf(glm::dvec3 point) const {
        const glm::dvec3 offset = point - m_ray.origin;
        return {glm::dot(offset, m_ray.direction), glm::length(glm::cross(offset, m_ray.direction))};
    }

    void visit(size_t level, size_t run) {
        const Mesh& mesh = *m_cloud->mesh;
        const Box box = transformed(m_cloud->worldFromMesh, mesh.runs[level][run]);
        const auto [along, aside] = placeOf(box.centre());
        const double radius = box.diagonal() / 2;
        if (along + radius < m_ray.nearest || along - radius > m_farthest ||
            aside - radius > m_mostReach * pixelAt(along + radius))
            return;
        const size_t count = level == 0 ? Mesh::runLength : Mesh::runFanOut;
        const size_t end =
            std::min((run + 1) * count, level == 0 ? mesh.positions.size() : mesh.runs[level - 1].size());
        for (size_t index = run * count; index < end; ++index)
            level == 0 ? consider(index) : visit(level - 1, index);
    }

    void consider(size_t index) {
        // A steep surface comes this much nearer for each step aside.
        constexpr double steepest = 6;
        const glm::dvec3 point = transformed(m_cloud->worldFromMesh, glm::dvec3(m_cloud->mesh->positions[index]));
        const auto [along, aside] = placeOf(point);
        const double pixel = pixelAt(along);
        if (along <= m_ray.nearest || along > m_farthest || aside > m_mostReach * pixel)
            return;
        const double drawn = m_widths.steps.empty() ? 0 : m_scale * m_widths.of(index) / 2;
        const double reach = std::clamp(drawn, m_leastReach * pixel, m_mostReach * pixel);
        if (aside > reach || isCutFromCloud(*m_frame.stage, point, m_slice))
            return;
        m_found.push_back({m_cloud, point, along, aside / std::max(pixel, 1e-300)});
        m_farthest = std::min(m_farthest, along + steepest * reach + m_slice.value_or(0));
    }

    const Frame& m_frame;
    const RayQuery& m_ray;
    const std::optional<double> m_slice;
    const double m_leastReach; ///< Pixels, as is the next.
    const double m_mostReach;
    double m_farthest; ///< Points beyond lie behind the foremost surface.
    std::vector<Found> m_found;

    const Instance* m_cloud = nullptr;
    double m_scale = 1;
    PointWidths m_widths;
};

} // namespace

std::optional<Hit> pickCloudPoint(const Frame& frame, const RayQuery& pixel, double slack) {
    std::optional<PointPicker> picker;
    for (const Instance& instance : frame.stage->instances())
        if (isCloud(*instance.mesh))
            (picker ? *picker : picker.emplace(frame, pixel, slack)).search(instance);
    return picker ? picker->best() : std::nullopt;
}

} // namespace oriel
