#include "core/export/job/export_options.h"
#include "core/params/bind.h"
#include "core/view/overrides.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <random>

namespace oriel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct Lamp {
    bool isOn = false;
    int count = 1;
    std::optional<double> power;
    double current = 0.5;
    glm::dvec2 place{0};
    UpAxis axis = UpAxis::Y;
    Colour colour;
    Texts tags;

    Fields fields() {
        return {field(isOn, {"on"}),
                field(count, {"count", "", "", "", {1, 9}}).onlyIf({[this] { return isOn; }, "--on", true}),
                field(current, {"current", "", "", "", Limits::between(0, 1)}).clearing([this] { power.reset(); }),
                field(power, {"power"}).overriding(current),
                field(place, {"place", "", "X,Y"}).onlyIf({[this] { return isOn; }, "--on"}),
                field(axis, {"axis"}),
                field(colour, {"colour"}),
                field(tags, {"tag"})};
    }

    void set(const char* key, const char* text) { findField(fields(), key)->setText(text); }
};

FieldTest given(const Texts& keys) {
    return [keys](const Field& field) { return std::ranges::count(keys, field.key) > 0; };
}

/// A value within the field's limits, or nothing for the kinds that have a syntax of their own.
std::optional<Value> randomValue(const Field& field, std::mt19937& random) {
    const auto number = [&] {
        return std::uniform_real_distribution(std::max(field.limits.min, -1e7),
                                              std::min(field.limits.max, 1e7))(random);
    };
    Numbers numbers(field.count);
    std::ranges::generate(numbers, number);
    if (field.canBeAutomatic && random() % 4 == 0)
        return Value();
    const std::map<FieldKind, Value> values = {
        {FieldKind::Switch, random() % 2 == 0},
        {FieldKind::Integer, std::floor(number())},
        {FieldKind::Number, number()},
        {FieldKind::Numbers, numbers},
        {FieldKind::Choice, field.choices.empty() ? "" : field.choices[random() % field.choices.size()]}};
    return values.contains(field.kind) ? std::optional(values.at(field.kind)) : std::nullopt;
}

} // namespace

TEST(Params, TextBecomesTypedValues) {
    Lamp lamp;
    for (const auto& [key, text] : {std::pair("on", " ON"),
                                    {"count", "+3"},
                                    {"power", "1e2"},
                                    {"place", "1, -2"},
                                    {"axis", "Z"},
                                    {"colour", "#f80"},
                                    {"tag", "a"},
                                    {"tag", "b"}})
        lamp.set(key, text);
    EXPECT_TRUE(lamp.isOn && lamp.count == 3 && lamp.power == 100 && lamp.place == glm::dvec2(1, -2) &&
                lamp.axis == UpAxis::Z);
    EXPECT_EQ(lamp.colour.srgb, glm::u8vec3(255, 136, 0));
    EXPECT_THAT(lamp.tags, ElementsAre("a", "b"));
    lamp.set("power", "auto");
    EXPECT_FALSE(lamp.power);
}

TEST(Params, AWrongValueNamesItsFlagAndChangesNothing) {
    Lamp lamp;
    const Json before = toJson(lamp.fields());
    for (const auto& [key, text] : {std::pair("on", "yes"),
                                    {"count", "2.5"},
                                    {"count", "10"},
                                    {"current", "1"},
                                    {"current", "nan"},
                                    {"current", "auto"},
                                    {"place", "1"},
                                    {"axis", "x"},
                                    {"colour", "#12"}}) {
        const Assignment wrong{key, text};
        EXPECT_THAT([&] { lamp.set(wrong.key.c_str(), wrong.value.c_str()); },
                    ThrowsMessage<FieldError>(testing::StartsWith("--" + wrong.key + ": ")))
            << text;
    }
    EXPECT_EQ(toJson(lamp.fields()), before);
}

TEST(Params, RulesStandBesideTheirFields) {
    Lamp lamp{.power = 5};
    EXPECT_EQ(keyOf(&Lamp::tags), "tag");
    lamp.set("current", "0.2");
    EXPECT_FALSE(lamp.power);
    EXPECT_THAT(
        [&] {
            refuseConflicts(lamp.fields(), given({"current", "power"}));
        },
        ThrowsMessage<FieldError>("--power: cannot be used together with --current"));
    EXPECT_NO_THROW(refuseConflicts(lamp.fields(), given({"power", "count"})));
    EXPECT_THAT(idleFields(lamp.fields(), given({"place", "axis"})), ElementsAre("--place has no effect without --on"));
    EXPECT_THAT([&] { idleFields(lamp.fields(), given({"count"})); }, ThrowsMessage<FieldError>("--count: needs --on"));
    lamp.isOn = true;
    EXPECT_THAT(idleFields(lamp.fields(), given({"place", "count"})), testing::IsEmpty());
}

TEST(Params, EveryOptionComesBackExactlyFromTextAndFromJson) {
    std::mt19937 random(1);
    for (size_t trial = 0; trial < 70; ++trial) {
        Shot shot{{.projection = AnyProjection::all()[trial % AnyProjection::all().size()]}};
        ExportOptions options;
        for (const Field& field : shot.fields() + options.fields()) {
            const std::optional<Value> value = randomValue(field, random);
            if (!value)
                continue;
            EXPECT_EQ(field.parse(textsOf(*value).front()), *value) << field.key;
            field.set(*value);
            fromJson(parseJson(jsonText(toJson({field}))), {field});
            EXPECT_EQ(field.get(), *value) << field.key;
        }
    }
}

TEST(Params, AnyBytesComeBackFromJson) {
    std::mt19937 random(2);
    for (int trial = 0; trial < 300; ++trial) {
        std::string name(1 + random() % 12, '%');
        for (char& letter : name)
            letter = random() % 3 == 0 ? letter : char(1 + random() % 255);
        const Json json = {{"files", {name, "Tür"}}};
        EXPECT_TRUE(withBytesDecoded(parseJson(jsonText(withBytesEncoded(json)))) == json) << trial;
    }
    EXPECT_EQ(withBytesEncoded("Tür 100%"), "Tür 100%");
}

TEST(Params, JsonThatIsNotOursIsRefused) {
    Lamp lamp;
    EXPECT_THAT([&] { fromJson({{"colur", "red"}}, lamp.fields()); }, ThrowsMessage<FieldError>(HasSubstr("colur")));
    EXPECT_THAT([] { parseJson(std::string(500, '[')); }, ThrowsMessage<Error>(HasSubstr("nested")));
    EXPECT_THAT([] { checkedVersion({{"version", 3}}, 2); }, ThrowsMessage<Error>(HasSubstr("newer Oriel")));
}

} // namespace oriel::test
