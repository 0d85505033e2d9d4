#pragma once

#include "core/base/text.h"

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace oriel {

constexpr double infinity = std::numeric_limits<double>::infinity();

using Numbers = std::vector<double>;
/// What a field holds. The empty state means "automatic".
using Value = std::variant<std::monostate, bool, double, Numbers, std::string, Texts>;

/// Whether it is neither automatic nor empty text.
bool isGiven(const Value& value);
/// The command-line form; one per entry of a list of texts.
Texts textsOf(const Value& value);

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

/// When an option counts.
struct Condition {
    std::function<bool()> holds; ///< Empty for always.
    std::string_view need;       ///< What makes it hold, such as "--stereo anaglyph".
    bool isStrict = false;       ///< Giving the option in vain is an error, and not only worth a warning.
};

/// One option, bound to the struct member that holds it. Flags, JSON, help and inspector rows all derive from it.
/// A field must not outlive its struct.
struct Field : FieldInfo {
    FieldKind kind = FieldKind::Text;
    bool canBeAutomatic = false;
    bool holdsLengths = false; ///< In the model's units, unless they name their own.
    size_t count = 1;          ///< Of numbers.
    Texts choices;             ///< All values of a Choice; suggestions for a Text.
    bool picksSeveral = false; ///< A Text that lists any number of its choices.

    // Rules name other fields by the address of their member, so the compiler checks them.
    const void* member = nullptr;
    const void* overrides = nullptr;   ///< It does not count while this one has a value.
    std::vector<const void*> excludes; ///< They cannot be given together with this one.
    Condition condition;
    // What an editor needs to know, beside the kind.
    bool isSeldomChanged = false;
    std::string_view unitOfEach; ///< Of several numbers that are not lengths, since `unit` gives their names.
    Texts fileEndings;           ///< Of a Text that may name a file, with their dots.
    bool namesOutput = false;    ///< That file is written, and not read.
    /// For two angles that give a light's bearing and height: where a bearing of 0 lies on a dial, in degrees
    /// anticlockwise from its right.
    std::optional<double> dialZero;

    std::function<Value()> get;
    std::function<void(const Value&)> store; ///< Unchecked; call `set`.

    /// Throws FieldError, and then changes nothing.
    void set(const Value& value) const;
    /// The value that the command-line form means; for a Texts field, the present list with one more entry.
    /// Throws FieldError for a wrong form, and leaves the limits to `set`.
    Value parse(std::string_view text) const;
    void setText(std::string_view text) const { set(parse(text)); }
    /// The command-line form; one per entry for a Texts field.
    Texts texts() const { return textsOf(get()); }
    bool applies() const { return !condition.holds || condition.holds(); }

    // These add a rule, and return the field.
    Field overriding(const auto& other) && {
        overrides = &other;
        return std::move(*this).excluding(other);
    }
    Field excluding(const auto&... others) && {
        (excludes.push_back(&others), ...);
        return std::move(*this);
    }
    Field ofLengths() && {
        holdsLengths = true;
        return std::move(*this);
    }
    Field eachIn(std::string_view numbersUnit) && {
        unitOfEach = numbersUnit;
        return std::move(*this);
    }
    Field seldomChanged() && {
        isSeldomChanged = true;
        return std::move(*this);
    }
    Field ofInputFile(Texts endings) && {
        fileEndings = std::move(endings);
        return std::move(*this);
    }
    Field ofOutputFile(Texts endings) && {
        namesOutput = true;
        return std::move(*this).ofInputFile(std::move(endings));
    }
    Field onDial(double zero) && {
        dialZero = zero;
        return std::move(*this);
    }
    Field onlyIf(Condition applying) && {
        condition = std::move(applying);
        return std::move(*this);
    }
    /// `clear` runs whenever the field is given a value, to drop what that replaces.
    Field clearing(std::function<void()> clear) &&;
};

using Fields = std::vector<Field>;

/// Null when there is none.
const Field* findField(const Fields& fields, std::string_view key);
Fields operator+(Fields first, const Fields& second);

/// The key of a member's field, for instance `keyOf(&Look::background)`.
template <class Owner, class T>
std::string keyOf(T Owner::*member) {
    Owner owner;
    for (const Field& field : owner.fields())
        if (field.member == &(owner.*member))
            return std::string(field.key);
    return {};
}

using FieldTest = std::function<bool(const Field&)>;
/// Throws FieldError if `given` holds for two fields that exclude each other.
void refuseConflicts(const Fields& fields, const FieldTest& given);
/// A warning for each given field that does not apply. Throws FieldError for one whose condition is strict.
Texts idleFields(const Fields& fields, const FieldTest& given);

} // namespace oriel
