#pragma once

#include "core/base/choice_set.h"
#include "core/base/error.h"
#include "core/base/named_enum.h"
#include "core/base/text.h"
#include "core/params/field.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <optional>

/// Makes a Field from a struct member of any supported type.
namespace oriel {

/// A value with a syntax of its own. `parse` returns nothing for bad text; `syntax` says what is expected.
template <class T>
concept HasTextForm = requires(const T value, std::string_view text) {
    { T::parse(text) } -> std::same_as<std::optional<T>>;
    { value.text() } -> std::same_as<std::string>;
    T::syntax;
};

namespace binding {

/// Converts between a member's type and Value. `read` gets only values that Field::set has checked.
template <class T>
struct Codec;

template <class T, FieldKind Kind, class Stored = T>
struct Plain {
    static void describe(Field& field) { field.kind = Kind; }
    static Value write(const T& member) { return Stored(member); }
    static T read(const Value& value, std::string_view) { return T(std::get<Stored>(value)); }
};
template <>
struct Codec<bool> : Plain<bool, FieldKind::Switch> {};
template <>
struct Codec<int> : Plain<int, FieldKind::Integer, double> {};
template <>
struct Codec<double> : Plain<double, FieldKind::Number> {};
template <>
struct Codec<std::string> : Plain<std::string, FieldKind::Text> {};

template <class T, size_t Count>
struct Tuple {
    static void describe(Field& field) {
        field.kind = FieldKind::Numbers;
        field.count = Count;
    }
    static Value write(const T& member) { return Numbers(&member[0], &member[0] + Count); }
    static T read(const Value& value, std::string_view) {
        T member{};
        std::ranges::copy(std::get<Numbers>(value), &member[0]);
        return member;
    }
};
template <glm::length_t Count>
struct Codec<glm::vec<Count, double>> : Tuple<glm::vec<Count, double>, size_t(Count)> {};
template <size_t Count>
struct Codec<std::array<double, Count>> : Tuple<std::array<double, Count>, Count> {};

template <NamedEnum T>
struct Codec<T> {
    static void describe(Field& field) {
        field.kind = FieldKind::Choice;
        field.choices = namesOf(T{});
    }
    static Value write(T member) { return nameOf(member); }
    static T read(const Value& value, std::string_view) {
        const Texts names = namesOf(T{});
        return T(std::ranges::find(names, std::get<std::string>(value)) - names.begin());
    }
};

template <NamedEnum T>
struct Codec<ChoiceSet<T>> {
    static void describe(Field& field) {
        field.kind = FieldKind::Text;
        field.choices = namesOf(T{});
        field.picksSeveral = true;
    }
    static Value write(const ChoiceSet<T>& member) { return member.text(); }
    static ChoiceSet<T> read(const Value& value, std::string_view key) {
        const auto& text = std::get<std::string>(value);
        if (auto parsed = ChoiceSet<T>::parse(text))
            return *parsed;
        throw FieldError(std::string(key), "expected " + ChoiceSet<T>::syntax() + ", not " + inQuotes(text));
    }
};

template <HasTextForm T>
struct Codec<T> {
    static void describe(Field& field) { field.kind = FieldKind::Text; }
    static Value write(const T& member) { return member.text(); }
    static T read(const Value& value, std::string_view key) {
        const auto& text = std::get<std::string>(value);
        if (auto parsed = T::parse(text))
            return *parsed;
        throw FieldError(std::string(key), "expected " + std::string(T::syntax) + ", not " + inQuotes(text));
    }
};

template <class T>
struct Codec<std::vector<T>> {
    static void describe(Field& field) { field.kind = FieldKind::Texts; }
    static Value write(const std::vector<T>& member) {
        Texts texts;
        for (const T& entry : member)
            texts.push_back(std::get<std::string>(Codec<T>::write(entry)));
        return texts;
    }
    static std::vector<T> read(const Value& value, std::string_view key) {
        std::vector<T> member;
        for (const std::string& text : std::get<Texts>(value))
            member.push_back(Codec<T>::read(text, key));
        return member;
    }
};

template <class T>
struct Codec<std::optional<T>> {
    static void describe(Field& field) {
        Codec<T>::describe(field);
        field.canBeAutomatic = true;
    }
    static Value write(const std::optional<T>& member) { return member ? Codec<T>::write(*member) : Value(); }
    static std::optional<T> read(const Value& value, std::string_view key) {
        if (std::holds_alternative<std::monostate>(value))
            return std::nullopt;
        return Codec<T>::read(value, key);
    }
};

} // namespace binding

template <class T>
Field field(T& member, const FieldInfo& info) {
    Field result;
    static_cast<FieldInfo&>(result) = info;
    binding::Codec<T>::describe(result);
    result.member = &member;
    result.get = [&member] { return binding::Codec<T>::write(member); };
    result.store = [&member, key = info.key](const Value& value) { member = binding::Codec<T>::read(value, key); };
    return result;
}

/// Offers values for a Text field to pick from.
inline Field suggesting(Field field, Texts suggestions) {
    field.choices = std::move(suggestions);
    return field;
}

} // namespace oriel
