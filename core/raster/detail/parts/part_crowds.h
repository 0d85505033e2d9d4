#pragma once

#include "core/base/recent_cache.h"
#include "core/raster/detail/parts/joined_parts.h"
#include "core/raster/detail/parts/part_tree.h"

namespace oriel {

/// Chooses how the parts of a stage are drawn: singly, or where they are many, joined or sketched.
class PartCrowds {
public:
    /// With a budget of primitives, it is a draft. Groups last until two other stages have been asked for.
    DrawnParts partsOf(const Frame& frame, const Camera& camera, std::span<const glm::dvec4> planes,
                       std::optional<size_t> budget);
    void dropOrphans();

private:
    struct Crowd {
        std::unique_ptr<JoinedParts> joined;
        std::unique_ptr<PartTree> tree;
    };

    RecentCache<Identity<Stage>, Crowd> m_crowds{2}; ///< What is shown, and what is selected of it.
};

} // namespace oriel
