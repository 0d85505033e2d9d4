#pragma once

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/import/formats/xml_names.h"

#include <pugixml.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

/// The formats of 3D printing: 3MF and AMF.
namespace oriel::printing {

using Xml = pugi::xml_node;

/// `subject` starts the Error that a mistake throws.
inline void loadXml(pugi::xml_document& document, std::string_view text, const std::string& subject) {
    // Text kept in its element saves a node for every number of an AMF file.
    const auto parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_embed_pcdata);
    if (parsed)
        return dropRootPrefix(document);
    const std::string_view before = text.substr(0, size_t(parsed.offset));
    throw Error(subject + " is not valid XML: " + parsed.description() + " in line " +
                std::to_string(1 + std::ranges::count(before, '\n')) +
                (before.size() + 1 >= text.size() ? "; it seems to be cut off" : ""));
}

/// Writers choose their own namespace prefixes.
inline std::string_view localName(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

inline std::string_view prefixedAttribute(Xml element, std::string_view name) {
    return element.find_attribute([&](pugi::xml_attribute attribute) { return localName(attribute.name()) == name; })
        .value();
}

/// From the attribute of this name, or else from the child. Throws Error.
inline double numberIn(Xml element, const char* name) {
    const pugi::xml_attribute attribute = element.attribute(name);
    const std::string_view text = attribute ? attribute.value() : element.child_value(name);
    const auto number = parseNumber(text);
    if (!number)
        throw Error("a <" + std::string(element.name()) + "> has " + inQuotes(text.substr(0, 40)) + " for " + name +
                    ", not a number");
    return *number;
}

inline uint32_t vertexIn(Xml triangle, const char* name, size_t vertices) {
    const double index = numberIn(triangle, name);
    if (!(index >= 0 && index < double(vertices)) || index != std::floor(index))
        throw Error("a face uses vertex " + formatNumber(index) + ", and there are only " + std::to_string(vertices));
    return uint32_t(index);
}

} // namespace oriel::printing
