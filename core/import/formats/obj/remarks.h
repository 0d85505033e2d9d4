#pragma once

#include <string_view>
#include <vector>

/// A `#` may start a remark, or belong to a name, as in 3ds Max's "Material #25".
namespace oriel::obj {

/// Up to a `#` that stands alone, which no program puts in a name.
std::string_view withoutRemark(std::string_view text);
/// Every name that the text could mean, shortest first: up to each `#` that no digit follows, and the whole.
std::vector<std::string_view> possibleNames(std::string_view text);
/// Whether an OBJ or MTL file opens with Blender's comment.
bool isFromBlender(std::string_view text);

} // namespace oriel::obj
