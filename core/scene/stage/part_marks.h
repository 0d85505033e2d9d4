#pragma once

#include "core/scene/model/box.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace oriel {

/// Tells a part from its namesakes by what it is and where, since their order changes from revision to revision.
/// Its text is `at=X,Y,Z&size=X,Y,Z[&twin=N]`, in the model's own coordinates.
struct PartMarks {
    glm::dvec3 centre{0};
    glm::dvec3 size{0};
    /// Set when a namesake had the same size. It counts, from 1, those that also lie in the same place.
    std::optional<size_t> twin = {};

    /// `namesakes` are the bounds of all nodes with the part's path.
    static PartMarks of(size_t part, std::span<const Box> namesakes);
    static std::optional<PartMarks> parse(std::string_view text);
    std::string text() const;

    /// The one with the same size and place; or, if it has moved, the only one of its size, provided that it always
    /// was.
    std::optional<size_t> findAmong(std::span<const Box> namesakes) const;
};

} // namespace oriel
