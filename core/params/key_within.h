#pragma once

#include "core/params/field.h"

namespace oriel {

/// As `keyOf`, for a member of a group of options: `keyWithin(&Look::daylight, &Daylight::place)`.
template <class Owner, class Group, class T>
std::string keyWithin(Group Owner::*group, T Group::*member) {
    Owner owner;
    for (const Field& field : owner.fields())
        if (field.member == &(owner.*group.*member))
            return std::string(field.key);
    return {};
}

} // namespace oriel
