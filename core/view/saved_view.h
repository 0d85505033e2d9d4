#pragma once

#include "core/base/choice_set.h"
#include "core/scene/marks/mark.h"
#include "core/view/look.h"
#include "core/view/view.h"

#include <set>

namespace oriel {

struct Shot;

/// What a saved view may keep beside its camera.
enum class Keep { Cut, Parts, Look, Time, Marks };

Texts namesOf(Keep);

using KeepList = ChoiceSet<Keep>;

/// A view, with its own copy of some of the scene. What it does not keep follows the scene.
struct NamedView {
    std::string name;
    View view;
    std::set<Keep> keeps = {};
    // These hold their defaults but for what it keeps.
    Staging staging = {};
    Look look = {};
    Marks marks = {};

    static NamedView of(std::string name, const Shot& shot, const std::set<Keep>& keeps);
    /// Takes that from the shot, or with null lets it follow the scene again.
    void keep(Keep what, const Shot* shot);
    void applyTo(Shot& shot) const;
    /// Those of its staging and look that it keeps.
    Fields keptFields();

    bool operator==(const NamedView&) const = default;
};

} // namespace oriel
