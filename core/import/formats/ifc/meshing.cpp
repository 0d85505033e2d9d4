#include "core/import/formats/ifc/meshing.h"

#include <numeric>

namespace oriel::ifc {
namespace {

class Smoother {
public:
    Smoother(const Shell& shell, double greatestBulge)
        : m_greatestBulge(greatestBulge), m_starts(shell.points.size() + 1) {
        for (const Facet& facet : shell.facets) {
            const auto [a, b, c] = shell.cornersOf(facet);
            const glm::dvec3 area = glm::cross(b - a, c - a);
            const double longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
            const double size = glm::length(area);
            m_faces.push_back(size > 1e-100 ? Face{area / size, size, size / longest} : Face{{0, 0, 1}, 1e-100, 0});
            for (const uint32_t corner : facet.corners)
                ++m_starts[corner];
        }
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        m_around.resize(m_starts.back());
        for (size_t index = 0; index < shell.facets.size(); ++index)
            for (const uint32_t corner : shell.facets[index].corners)
                m_around[--m_starts[corner]] = uint32_t(index);
    }

    glm::vec3 normalAt(size_t facet, uint32_t corner) const {
        const Face& own = m_faces[facet];
        if (m_starts[corner + 1] - m_starts[corner] > 64)
            return own.normal;
        glm::dvec3 sum(0);
        for (size_t at = m_starts[corner]; at < m_starts[corner + 1]; ++at) {
            const Face& other = m_faces[m_around[at]];
            // An arc bulges from its chord by an eighth of its length times its angle. Facets that would stand for
            // a large bulge, such as the sides of a shallow roof, are meant to be flat.
            const double angle = glm::distance(own.normal, other.normal);
            if (angle < 0.55 && angle * std::max(own.width, other.width) / 8 < m_greatestBulge)
                sum += other.normal * other.area;
        }
        return glm::normalize(sum);
    }

private:
    struct Face {
        glm::dvec3 normal;
        double area;
        double width;
    };

    double m_greatestBulge;
    std::vector<Face> m_faces;
    std::vector<uint32_t> m_starts; ///< Of each point's facets in `m_around`.
    std::vector<uint32_t> m_around;
};

void addShell(const Shell& shell, const Modelling& modelling, std::map<Paint, MeshData>& meshes) {
    const Smoother smoother(shell, 15 * modelling.sag());
    struct Made {
        const MeshData* mesh = nullptr;
        uint32_t vertex = 0;
    };
    constexpr size_t remembered = 4;
    std::vector<std::array<Made, remembered>> made(shell.points.size()); // The latest vertices at each point.
    for (size_t index = 0; index < shell.facets.size(); ++index) {
        const Facet& facet = shell.facets[index];
        // One with three corners in a line stays, as it joins its neighbours edge to edge.
        if (const auto [a, b, c] = facet.corners; a == b || b == c || c == a)
            continue;
        MeshData& mesh = meshes[facet.paint];
        if (const glm::dvec3 first = shell.points[facet.corners[0]]; mesh.positions.empty())
            mesh.origin =
                originNear(first * modelling.units.metres) == glm::dvec3(0) ? glm::dvec3(0) : glm::round(first);
        for (const uint32_t corner : facet.corners) {
            const glm::vec3 normal = smoother.normalAt(index, corner);
            auto& latest = made[corner];
            auto* same = std::ranges::find_if(latest, [&](const Made& entry) {
                return entry.mesh == &mesh && glm::dot(mesh.normals[entry.vertex], normal) > 0.99999F;
            });
            if (same == latest.end()) {
                std::shift_right(latest.begin(), latest.end(), 1);
                same = latest.begin();
                *same = {&mesh, uint32_t(mesh.positions.size())};
                mesh.positions.emplace_back(shell.points[corner] - mesh.origin);
                mesh.normals.push_back(normal);
            }
            mesh.indices.push_back(same->vertex);
        }
    }
}

} // namespace

std::map<Paint, MeshData> meshesOf(std::vector<Shell> shells, const Modelling& modelling) {
    std::map<Paint, MeshData> meshes;
    for (Shell& shell : shells) {
        shell.weld();
        addShell(shell, modelling, meshes);
    }
    return meshes;
}

} // namespace oriel::ifc
