#pragma once

#include "core/scene/model/scene.h"

#include <compare>
#include <map>

namespace oriel {

/// The models of one document, in order.
using Scenes = std::vector<std::shared_ptr<const Scene>>;

struct NodeId {
    uint32_t model = 0;
    uint32_t node = 0;

    auto operator<=>(const NodeId&) const = default;
};

/// The nodes that a reference means: `NAME` is every node of that name, `@2` all of the second model, `@2/NAME` its
/// nodes of that name, and `@2#17` its node 17.
std::vector<NodeId> findNodes(const Scenes& scenes, std::string_view reference);
/// A reference to this node alone; by name where that is unique, so that it survives changes to the file.
std::string referenceTo(const Scenes& scenes, NodeId id);
/// The reference once model `removed` has left the list; nothing if it pointed into that model.
std::optional<std::string> referenceAfterRemoving(const std::string& reference, uint32_t removed);
/// The node's name, or a stand-in when it has none.
std::string displayName(const Scenes& scenes, NodeId id);

} // namespace oriel
