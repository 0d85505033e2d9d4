#pragma once

#include <glm/glm.hpp>

#include <array>
#include <limits>
#include <vector>

namespace oriel {

/// The surface of a piece of a cloud: the Delaunay triangles of the highest point in each cell of a lattice. Places are
/// in cells from the lattice's corner. Pieces that overlap by twice the greatest reach agree within their overlap.
class PointLattice {
public:
    /// `first` numbers the corner cell among those of all pieces.
    PointLattice(glm::dvec2 first, glm::ivec2 size);

    /// `reach` is the radius of the widest gap beside the point that is still to be bridged.
    void add(glm::dvec2 place, double height, double reach);
    /// Call after the last point. It drops those that lie `depth` below others on all sides within `radius` cells: they
    /// belong to a lower surface, and show through the chinks of the top one.
    void close(int radius, double depth);
    /// Outside all triangles, the height of the nearest point within `rim`; else NaN. Quickest for neighbours in turn.
    double heightAt(glm::dvec2 place, double rim);

private:
    static constexpr double vacant = std::numeric_limits<double>::lowest();
    static constexpr int blockSide = 8;

    struct Site {
        glm::dvec2 place{0};
        double height = vacant;
        float reach = 0;
        float weight = 0; ///< Tiny and fixed, to choose between the diagonals where four points lie on a circle.
    };
    using Triangle = std::array<Site, 3>;

    template <class Visit>
    void forEachSite(glm::dvec2 low, glm::dvec2 high, Visit visit) const;
    bool isCovered(glm::ivec2 cell, int radius, double depth) const;
    /// Sets `m_triangle` and `m_isSolid`.
    void findTriangle(glm::dvec2 place, double reach);
    size_t indexOf(glm::ivec2 cell) const { return size_t(cell.y) * size_t(m_size.x) + size_t(cell.x); }
    float& reachAround(glm::ivec2 block) { return m_reaches[size_t(block.y) * size_t(m_blocks.x) + size_t(block.x)]; }

    glm::dvec2 m_first;
    glm::ivec2 m_size;
    glm::ivec2 m_blocks;
    std::vector<Site> m_sites;
    std::vector<float> m_reaches; ///< For each block of cells, the greatest of the points that reach it.

    Triangle m_triangle;
    glm::dvec2 m_foundAt{-2};
    bool m_isSolid = false; ///< The triangle is a piece of the surface, and spans no gap.
};

} // namespace oriel
