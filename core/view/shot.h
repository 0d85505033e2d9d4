#pragma once

#include "core/params/field_json.h"
#include "core/scene/marks/measuring.h"
#include "core/scene/stage/stage.h"
#include "core/view/look.h"
#include "core/view/saved_view.h"
#include "core/view/view.h"

namespace oriel {

/// Everything that decides what a picture of some models shows.
struct Shot {
    View view;
    Look look;
    Staging staging;
    Marks marks = {}; ///< Those that are shown.
    MarkStyle markStyle = {};

    Fields fields() { return view.fields() + look.fields() + staging.fields() + markStyle.fields(); }
    /// Without the sections, unless the view is cut by them.
    Staging shownStaging() const;
    bool operator==(const Shot&) const = default;
};

/// A flag as typed: its key, without dashes, and its value.
struct Assignment {
    std::string key;
    std::string value;

    bool operator==(const Assignment&) const = default;
};
using Assignments = std::vector<Assignment>;

struct Preset {
    std::string_view name;
    std::string_view label;
    Assignments assignments;
};
const std::vector<Preset>& viewPresets();

/// The view in which a stage first opens.
View openingView(const Stage& stage);
/// Looks through one of the model's cameras, framed as its author framed it. Throws FieldError if there is none such.
void lookThrough(View& view, const Stage& stage, const std::string& camera);
const PlacedCamera& findCamera(const Stage& stage, const std::string& camera);

/// Reads flags and applies them, in an order that does not depend on how they were typed. Throws FieldError.
void applyAssignments(Shot& shot, const Assignments& assignments, const Stage& stage,
                      std::span<const NamedView> saved = {});
/// The flags that turn `defaults` into `fields`.
Assignments differences(const Fields& fields, const Fields& defaults);
Assignments assignmentsFor(Shot shot);

Json viewToJson(View view);
View viewFromJson(Json json);

} // namespace oriel
