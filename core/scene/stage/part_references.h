#pragma once

#include "core/scene/model/scene.h"

#include <compare>
#include <map>
#include <unordered_map>

namespace oriel {

/// The models of one document, in order.
using Scenes = std::vector<std::shared_ptr<const Scene>>;

class Namesakes;

struct NodeId {
    uint32_t model = 0;
    uint32_t node = 0;

    auto operator<=>(const NodeId&) const = default;
};

/// Turns references into nodes, and back. It must not outlive the scenes. A reference is one of:
///
///   NAME                 every node of that name
///   @2                   all of the second model
///   @2/NAME              its nodes of that name
///   @2~NAME              its node of that name, as long as there is only one
///   @2=ID                its node to which the file gives that id
///   @2:Hall/Chair        its one node with that path of names, each percent-encoded
///   @2:Hall/Chair?MARKS  of several with that path, the one with that place and size
///   @2#17                its node 17, which is another part as soon as the file is revised
class PartFinder {
public:
    explicit PartFinder(const Scenes& scenes) : m_scenes(scenes) {}

    /// Empty when the part is gone, or can no longer be told from others.
    std::vector<NodeId> find(std::string_view reference);
    /// To this node alone, in a form that finds the same part in a revised file, or else nothing.
    std::string referenceTo(NodeId id);
    /// A reference by number becomes one by identity; others stay.
    std::string lasting(const std::string& reference);

private:
    /// `Spelt` is the name as far as a path can spell it, and may be empty.
    enum class Label { Name, Spelt, Id };

    /// Valid until the next search.
    const std::vector<uint32_t>& nodesWith(uint32_t model, Label label, std::string_view text);
    const std::vector<uint32_t>& nodesAt(uint32_t model, const Texts& path);
    std::vector<uint32_t> findWithin(uint32_t model, std::string_view reference);
    const Namesakes& boundsAt(uint32_t model, const Texts& path);

    const Scenes& m_scenes;
    std::map<uint32_t, std::vector<Box>> m_bounds; ///< Of each model's branches, at rest.
    size_t m_searches = 0;
    std::map<std::pair<uint32_t, Label>, std::unordered_map<std::string_view, std::vector<uint32_t>>> m_indexes;
    std::map<std::pair<uint32_t, Texts>, std::vector<uint32_t>> m_paths;
    std::map<std::pair<uint32_t, Texts>, std::shared_ptr<const Namesakes>> m_namesakes;
    std::vector<uint32_t> m_lastFound;
};

inline std::vector<NodeId> findNodes(const Scenes& scenes, std::string_view reference) {
    return PartFinder(scenes).find(reference);
}

inline std::string referenceTo(const Scenes& scenes, NodeId id) {
    return PartFinder(scenes).referenceTo(id);
}

/// What a message calls the part: its name or path in quotes, and its place if that is what tells it from others.
std::string partName(std::string_view reference);
/// The reference once model `removed` has left the list; nothing if it pointed into that model.
std::optional<std::string> referenceAfterRemoving(const std::string& reference, uint32_t removed);
/// The node's name, or a stand-in when it has none.
std::string displayName(const Scenes& scenes, NodeId id);

} // namespace oriel
