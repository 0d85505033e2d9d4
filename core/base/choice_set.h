#pragma once

#include "core/base/named_enum.h"

#include <set>

namespace oriel {

/// Any number of an enum's values. As text it is their names between commas, or `all`, or `none`.
template <NamedEnum T>
struct ChoiceSet {
    std::set<T> entries = {};

    static ChoiceSet all() {
        ChoiceSet every;
        for (size_t value = 0; value < namesOf(T{}).size(); ++value)
            every.entries.insert(T(value));
        return every;
    }

    static std::optional<ChoiceSet> parse(std::string_view text) {
        const std::string words = lowerCase(trimmed(text));
        if (words == "all" || words == "none" || words.empty())
            return words == "all" ? all() : ChoiceSet();
        ChoiceSet chosen;
        for (const std::string_view word : split(words, ',')) {
            const std::optional<T> value = valueNamed<T>(word);
            if (!value)
                return std::nullopt;
            chosen.entries.insert(*value);
        }
        return chosen;
    }

    /// What `parse` expects.
    static std::string syntax() { return "all, none, or some of " + joined(namesOf(T{}), ", "); }

    std::string text() const {
        Texts words;
        std::ranges::transform(entries, std::back_inserter(words), nameOf<T>);
        return words.empty() ? "none" : joined(words, ",");
    }

    bool contains(T value) const { return entries.contains(value); }
    bool empty() const { return entries.empty(); }
    bool operator==(const ChoiceSet&) const = default;
};

} // namespace oriel
