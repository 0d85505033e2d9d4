#pragma once

#include "core/raster/detail/batch.h"
#include "core/scene/clusters/cluster_tree.h"
#include "core/view/frame.h"

namespace oriel {

/// The side of the largest cell of a ClusterTree that may become one point, in the world's units.
struct CellAllowance {
    glm::dvec3 eye{0};
    double atEye = 0;
    double perDistance = 0;

    /// Two pixels of the frame's picture.
    static CellAllowance of(const Frame& frame);
    CellAllowance times(double factor) const { return {eye, atEye * factor, perDistance * factor}; }
};

/// Draws one instance with each part at the coarsest level that is allowed there, and without cracks between levels.
class ClusterChoice {
public:
    /// The planes are in the world, and positive inside; there may be cracks outside them.
    ClusterChoice(const Instance& instance, const Clusters& clusters, const CellAllowance& allowance,
                  std::span<const glm::dvec4> planes);

    /// About how many primitives it draws within the planes. It stops counting soon after `enough`.
    size_t count(size_t enough) const;
    std::vector<Batch> batches(bool isSeeThrough) const;

private:
    enum class Share { None, Some, All };
    /// Is given primitives of which some or all belong to the level; returns whether to go on.
    using Visit = std::function<bool(PrimitiveRange, Share, bool isInView)>;

    /// Level −1 is the mesh itself.
    const std::shared_ptr<const Mesh>& meshOf(int level) const;
    double reachOf(int level) const;
    Share shareOf(const Box& onGrid, int level) const;
    bool visitRuns(int level, size_t tier, size_t run, const Visit& visit) const;
    bool isFolded(glm::dvec3 place, int level) const;
    std::shared_ptr<const Mesh> seamOf(int level, std::span<const PrimitiveRange> ranges) const;

    const Instance& m_instance;
    Clusters m_clusters;
    CellAllowance m_allowance;        ///< On the grid.
    std::vector<glm::dvec4> m_planes; ///< On the grid.
};

} // namespace oriel
