#pragma once

#include "core/import/formats/fbx/records.h"

#include <glm/glm.hpp>

#include <optional>

namespace oriel::fbx {

/// A corner of a polygon, by all the numbers that a layer element may go by.
struct Corner {
    uint32_t index = 0; ///< Counted through all polygons.
    uint32_t polygon = 0;
    uint32_t point = 0;
};

/// Normals, colours or the like, with the rule that gives each corner one of them.
class LayerElement {
public:
    LayerElement() = default;
    /// Each entry has `width` numbers, in the child `values`; the child `indices` may choose among them.
    LayerElement(const Record& record, std::string_view values, std::string_view indices, size_t width);

    bool empty() const { return m_values.empty(); }
    /// Whether some corner asked for an entry that is not there. Negative indices mean "none", and do not count.
    bool fellShort() const { return m_fellShort; }
    /// Null if the corner has none.
    const double* at(Corner corner) const;

private:
    enum class Mapping { ByCorner, ByPolygon, ByPoint, AllSame };

    Mapping m_mapping = Mapping::AllSame;
    size_t m_width = 1;
    std::vector<double> m_values;
    std::vector<int32_t> m_indices;
    mutable bool m_fellShort = false;
};

/// A mesh's elements of one name, such as "LayerElementUV", in the order of their numbers.
std::vector<const Record*> layerElements(const Record& mesh, std::string_view name);

} // namespace oriel::fbx
