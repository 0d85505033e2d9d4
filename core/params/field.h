#pragma once

#include "core/base/text.h"

#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace oriel {

constexpr double infinity = std::numeric_limits<double>::infinity();

using Numbers = std::vector<double>;
/// What a field holds. The empty state means "automatic".
using Value = std::variant<std::monostate, bool, double, Numbers, std::string, Texts>;

enum class FieldKind { Switch, Integer, Number, Numbers, Choice, Text, Texts };

struct Limits {
    static constexpr double largest = 1e15;

    double min = -largest;
    double max = largest;
    bool excludesMin = false;
    bool excludesMax = false;

    static constexpr Limits above(double min, double max = largest) { return {min, max, true, false}; }
    static constexpr Limits between(double min, double max) { return {min, max, true, true}; }
    bool allows(double number) const;
    /// Such as "above 0 and below 180".
    std::string describe() const;
};

/// How an option presents itself. The texts are literals.
struct FieldInfo {
    std::string_view key;   ///< Flag without dashes, and JSON key.
    std::string_view label; ///< In the inspector.
    std::string_view unit;  ///< Or the form of the value, such as "X,Y,Z".
    std::string_view help;
    Limits limits = {};
};

/// One option, bound to the struct member that holds it. Flags, JSON, help and inspector rows all derive from it.
/// A field must not outlive its struct.
struct Field : FieldInfo {
    FieldKind kind = FieldKind::Text;
    bool canBeAutomatic = false;
    size_t count = 1;                ///< Of numbers.
    Texts choices;                   ///< All values of a Choice; suggestions for a Text.
    std::string_view overrides = {}; ///< The key of a field that does not count while this one has a value.
    std::function<Value()> get;
    std::function<void(const Value&)> store; ///< Unchecked; call `set`.

    /// Throws FieldError, and then changes nothing.
    void set(const Value& value) const;
    /// Reads the command-line form. A Texts field gains one entry.
    void setText(std::string_view text) const;
    /// The command-line form; one per entry for a Texts field.
    Texts texts() const;
};

using Fields = std::vector<Field>;

/// Null when there is none.
const Field* findField(const Fields& fields, std::string_view key);
Fields operator+(Fields first, const Fields& second);

} // namespace oriel
