#pragma once

#include "core/scene/model/mesh.h"

namespace oriel {

/// A rigid mesh like this one with those of its vertices, and as yet without indices or runs.
Mesh gatheredVertices(const Mesh& mesh, std::span<const uint32_t> vertices);

} // namespace oriel
