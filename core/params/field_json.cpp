#include "core/params/field_json.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

struct JsonFromValue {
    Json operator()(std::monostate) const { return "auto"; }
    Json operator()(double number) const {
        if (std::isinf(number))
            return formatNumber(number);
        return number == std::floor(number) ? Json(int64_t(number)) : Json(number);
    }
    Json operator()(const auto& value) const { return value; }
};

void setFromJson(const Field& field, const Json& json) {
    const auto all = [&](auto test) { return json.is_array() && std::all_of(json.begin(), json.end(), test); };
    if (json.is_string())
        field.setText(json.get<std::string>());
    else if (json.is_boolean())
        field.set(json.get<bool>());
    else if (json.is_number())
        field.set(json.get<double>());
    else if (json.is_null())
        field.set({});
    else if (all([](const Json& entry) { return entry.is_string(); }))
        field.set(json.get<Texts>());
    else if (all([](const Json& entry) { return entry.is_number(); }))
        field.set(json.get<Numbers>());
    else
        throw FieldError(std::string(field.key), "is not a number, a text or a list of either");
}

} // namespace

Json toJson(const Fields& fields) {
    Json object = Json::object();
    for (const Field& field : fields)
        object[std::string(field.key)] = std::visit(JsonFromValue(), field.get());
    return object;
}

void fromJson(const Json& object, const Fields& fields) {
    if (!object.is_object())
        throw Error("expected a JSON object of options");
    for (const auto& item : object.items())
        if (!findField(fields, item.key()))
            throw FieldError(withoutControls(item.key()), "is not an option here");
    // In the fields' order, because some replace earlier ones and the order of JSON keys means nothing.
    for (const Field& field : fields)
        if (const auto found = object.find(std::string(field.key)); found != object.end())
            setFromJson(field, *found);
}

std::string jsonText(const Json& json, int indent) {
    return json.dump(indent, ' ', indent < 0, Json::error_handler_t::replace);
}

std::string causeOf(const std::exception& jsonError) {
    const std::string_view message = jsonError.what();
    return withoutControls(message.substr(message.find("] ") + 2));
}

Json parseJson(std::string_view text) {
    constexpr int deepest = 200;
    // A pass of its own, which keeps nothing: with a callback, keeping a long list takes quadratic time.
    const auto limitDepth = [](int depth, Json::parse_event_t event, Json&) {
        if (depth > deepest)
            throw Error("its JSON is nested more than " + std::to_string(deepest) + " deep");
        return event == Json::parse_event_t::object_start || event == Json::parse_event_t::array_start;
    };
    try {
        std::ignore = Json::parse(text, limitDepth, true, true);
        return Json::parse(text, nullptr, true, true);
    } catch (const Json::exception& error) {
        throw Error("not valid JSON: " + causeOf(error));
    }
}

Json withBytesEncoded(Json json) {
    if (json.is_string() && !isUtf8(json.get_ref<const std::string&>()))
        return {{"bytes", percentEncoded(json.get_ref<const std::string&>(), "/ ")}};
    if (json.is_structured())
        for (Json& entry : json)
            entry = withBytesEncoded(std::move(entry));
    return json;
}

Json withBytesDecoded(Json json) {
    if (json.size() == 1 && json.contains("bytes"))
        return percentDecoded(json["bytes"].get_ref<const std::string&>());
    if (json.is_structured())
        for (Json& entry : json)
            entry = withBytesDecoded(std::move(entry));
    return json;
}

int checkedVersion(const Json& object, int newest) {
    const double version =
        object.contains("version") && object["version"].is_number() ? object["version"].get<double>() : 0;
    if (version < 1 || version != std::floor(version))
        throw Error("it has no whole-number \"version\", so Oriel did not write it");
    if (version > newest)
        throw Error("its format is version " + formatNumber(version) + ", and this Oriel reads up to version " +
                    std::to_string(newest) + "; use a newer Oriel");
    return int(version);
}

} // namespace oriel
