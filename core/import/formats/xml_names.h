#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>

namespace oriel {

/// A writer may give the format's own namespace a prefix, as in <c:model>. This takes it off all elements.
inline void dropRootPrefix(pugi::xml_document& document) {
    const std::string_view root = document.document_element().name();
    const std::string prefix(root.substr(0, root.find(':') + 1));
    if (!prefix.empty())
        document.find_node([&](pugi::xml_node element) {
            if (const std::string name = element.name(); name.starts_with(prefix))
                element.set_name(name.c_str() + prefix.size());
            return false;
        });
}

} // namespace oriel
