#pragma once

#include "core/params/field.h"

#include <nlohmann/json_fwd.hpp>

namespace oriel {

using Json = nlohmann::ordered_json;

/// An object with every field, so that a later change of defaults cannot alter what was stored.
Json toJson(const Fields& fields);
/// Sets the fields that the object names. Throws FieldError, also for a key that is not a field.
void fromJson(const Json& object, const Fields& fields);
/// Always valid UTF-8: stray bytes in names from models are replaced. A negative indent gives one line of ASCII.
std::string jsonText(const Json& json, int indent = 2);
/// Throws Error with the line and column of a mistake.
Json parseJson(std::string_view text);
/// For what is stored and read again. JSON's texts are Unicode, and file names are any bytes; so each text that is not
/// UTF-8 becomes {"bytes": "caf%E9.obj"}, and back.
Json withBytesEncoded(Json json);
Json withBytesDecoded(Json json);

/// Throws Error unless the object's `version` is a whole number from 1 to `newest`.
int checkedVersion(const Json& object, int newest);

/// The message of one of the JSON library's exceptions, without its code.
std::string causeOf(const std::exception& jsonError);

} // namespace oriel
