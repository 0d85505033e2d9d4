#include "core/view/saved_view.h"

#include "core/view/shot.h"

namespace oriel {
namespace {

/// Calls `use` with each member of Staging that belongs to a kind.
void forEachMember(Keep what, auto use) {
    if (what == Keep::Cut) {
        use(&Staging::sections);
        use(&Staging::slice);
    } else if (what == Keep::Parts) {
        use(&Staging::hidden);
        use(&Staging::isolated);
        use(&Staging::revealed);
    } else if (what == Keep::Look) {
        use(&Staging::variant);
    } else if (what == Keep::Time) {
        use(&Staging::animation);
        use(&Staging::time);
    }
}

void copyKept(Keep what, const auto& from, auto& to) {
    forEachMember(what, [&](auto member) { to.staging.*member = from.staging.*member; });
    if (what == Keep::Look)
        to.look = from.look;
    if (what == Keep::Marks)
        to.marks = from.marks;
}

} // namespace

Texts namesOf(Keep) {
    return {"cut", "parts", "look", "time", "marks"};
}

NamedView NamedView::of(std::string name, const Shot& shot, const std::set<Keep>& keeps) {
    NamedView saved{std::move(name), shot.view};
    for (const Keep what : keeps)
        saved.keep(what, &shot);
    return saved;
}

void NamedView::keep(Keep what, const Shot* shot) {
    copyKept(what, shot ? *shot : Shot(), *this);
    if (shot)
        keeps.insert(what);
    else
        keeps.erase(what);
}

void NamedView::applyTo(Shot& shot) const {
    shot.view = view;
    for (const Keep what : keeps)
        copyKept(what, *this, shot);
}

Fields NamedView::keptFields() {
    const Fields all = staging.fields();
    Fields kept = keeps.contains(Keep::Look) ? look.fields() : Fields();
    for (const Keep what : keeps)
        forEachMember(
            what, [&](auto member) { kept.push_back(*std::ranges::find(all, &(staging.*member), &Field::member)); });
    return kept;
}

} // namespace oriel
