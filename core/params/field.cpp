#include "core/params/field.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/units.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

std::string expectation(const Field& field) {
    const std::string orAuto = field.canBeAutomatic ? " or auto" : "";
    switch (field.kind) {
    case FieldKind::Switch:
        return "on or off";
    case FieldKind::Integer:
        return "a whole number" + orAuto;
    case FieldKind::Number:
        return "a number" + orAuto;
    case FieldKind::Numbers:
        return std::to_string(field.count) + " numbers, " + std::string(field.unit);
    case FieldKind::Choice:
        return "one of " + joined(field.choices, ", ");
    case FieldKind::Text:
        return "text";
    case FieldKind::Texts:
        break;
    }
    return "a list of texts";
}

bool hasRightForm(const Field& field, const Value& value) {
    if (std::holds_alternative<std::monostate>(value))
        return field.canBeAutomatic;
    const auto* number = std::get_if<double>(&value);
    const auto* numbers = std::get_if<Numbers>(&value);
    const auto* text = std::get_if<std::string>(&value);
    switch (field.kind) {
    case FieldKind::Switch:
        return std::holds_alternative<bool>(value);
    case FieldKind::Integer:
        return number && *number == std::floor(*number);
    case FieldKind::Number:
        return number != nullptr;
    case FieldKind::Numbers:
        return numbers && numbers->size() == field.count;
    case FieldKind::Choice:
        return text && std::ranges::find(field.choices, *text) != field.choices.end();
    case FieldKind::Text:
        return text != nullptr;
    case FieldKind::Texts:
        break;
    }
    return std::holds_alternative<Texts>(value);
}

/// Text that does not parse is passed on as it is, for `hasRightForm` to refuse.
Value valueFromText(const Field& field, std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    if (field.canBeAutomatic && word == "auto")
        return {};
    if (field.kind == FieldKind::Switch && (word == "on" || word == "off"))
        return word == "on";
    if (field.kind == FieldKind::Choice)
        return word;
    if (field.kind == FieldKind::Integer || field.kind == FieldKind::Number)
        if (const auto number = parseNumber(text))
            return *number;
    if (field.kind == FieldKind::Numbers)
        if (const auto numbers = parseNumbers(text))
            return *numbers;
    if (field.kind == FieldKind::Texts) {
        auto list = std::get<Texts>(field.get());
        list.emplace_back(text);
        return list;
    }
    return std::string(text);
}

} // namespace

bool Limits::allows(double number) const {
    return (excludesMin ? number > min : number >= min) && (excludesMax ? number < max : number <= max);
}

std::string Limits::describe() const {
    std::string lower = (excludesMin ? "above " : "at least ") + formatNumber(min);
    if (max == infinity)
        return lower;
    return lower + (excludesMax ? " and below " : " and at most ") + formatNumber(max);
}

void Field::set(const Value& value) const {
    if (!hasRightForm(*this, value))
        throw FieldError(std::string(key), "expected " + expectation(*this));
    const auto check = [this](double number) {
        if (!limits.allows(number))
            throw FieldError(std::string(key), "must be " + limits.describe() + ", not " + formatNumber(number));
    };
    if (const auto* number = std::get_if<double>(&value))
        check(*number);
    if (const auto* numbers = std::get_if<Numbers>(&value))
        std::ranges::for_each(*numbers, check);
    store(value);
}

Value Field::parse(std::string_view text) const {
    Value value = valueFromText(*this, unit == "m" ? inModelUnits(text, 1) : std::string(text));
    if (!hasRightForm(*this, value))
        throw FieldError(std::string(key), "expected " + expectation(*this) + ", not " + inQuotes(text));
    return value;
}

Field Field::clearing(std::function<void()> clear) && {
    store = [plainStore = std::move(store), clear = std::move(clear)](const Value& value) {
        plainStore(value);
        if (isGiven(value))
            clear();
    };
    return std::move(*this);
}

bool isGiven(const Value& value) {
    return value != Value() && value != Value(std::string());
}

Texts textsOf(const Value& value) {
    struct Formatter {
        Texts operator()(std::monostate) const { return {"auto"}; }
        Texts operator()(bool on) const { return {on ? "on" : "off"}; }
        Texts operator()(double number) const { return {formatNumber(number)}; }
        Texts operator()(const Numbers& numbers) const { return {formatNumbers(numbers)}; }
        Texts operator()(const std::string& text) const { return {text}; }
        Texts operator()(const Texts& list) const { return list; }
    };
    return std::visit(Formatter(), value);
}

const Field* findField(const Fields& fields, std::string_view key) {
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

void refuseConflicts(const Fields& fields, const FieldTest& given) {
    for (const Field& field : fields)
        for (const void* excluded : field.excludes)
            if (const auto other = std::ranges::find(fields, excluded, &Field::member);
                other != fields.end() && given(field) && given(*other))
                throw FieldError(std::string(field.key), "cannot be used together with --" + std::string(other->key));
}

Texts idleFields(const Fields& fields, const FieldTest& given) {
    Texts warnings;
    for (const Field& field : fields) {
        if (field.applies() || !given(field))
            continue;
        const std::string key(field.key);
        const std::string need(field.condition.need);
        if (field.condition.isStrict)
            throw FieldError(key, "needs " + need);
        warnings.push_back("--" + key + " has no effect without " + need);
    }
    return warnings;
}

Fields operator+(Fields first, const Fields& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace oriel
