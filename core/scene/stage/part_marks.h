#pragma once

#include "core/scene/model/box.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oriel {

/// The bounds of all nodes with one path, indexed so that thousands can each be found quickly.
class Namesakes {
public:
    explicit Namesakes(std::vector<Box> bounds);

    const Box& operator[](size_t index) const { return m_bounds[index]; }
    /// Those of this size and place, in order.
    std::vector<size_t> at(glm::dvec3 centre, glm::dvec3 size, double slack) const;
    /// At most two of those of this size.
    std::vector<size_t> someOfSize(glm::dvec3 size, double slack) const;

private:
    using Index = std::multimap<double, size_t>;

    std::vector<Box> m_bounds;
    Index m_byCentre;
    Index m_bySize;
};

/// Tells a part from its namesakes by what it is and where, since their order changes from revision to revision.
/// Its text is `at=X,Y,Z&size=X,Y,Z[&twin=N]`, in the model's own coordinates.
struct PartMarks {
    glm::dvec3 centre{0};
    glm::dvec3 size{0};
    /// Set when a namesake had the same size. It counts, from 1, those that also lie in the same place.
    std::optional<size_t> twin = {};

    static PartMarks of(size_t part, const Namesakes& namesakes);
    static std::optional<PartMarks> parse(std::string_view text);
    std::string text() const;

    /// The one with the same size and place; or, if it has moved, the only one of its size, provided that it always
    /// was.
    std::optional<size_t> findAmong(const Namesakes& namesakes) const;
};

} // namespace oriel
