#pragma once

#include "core/raster/detail/parts/part_group.h"

namespace oriel {

/// A stage's small, untextured parts joined into few meshes, which give the same picture in fewer calls.
/// The stage must outlive it.
class JoinedParts {
public:
    explicit JoinedParts(const Stage& stage);

    const DrawnParts& parts() const { return m_parts; }

private:
    std::vector<std::unique_ptr<const PartGroup>> m_groups;
    DrawnParts m_parts;
};

} // namespace oriel
