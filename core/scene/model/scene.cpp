#include "core/scene/model/scene.h"

namespace oriel {

size_t Scene::count(Primitive primitive) const {
    size_t total = 0;
    for (const Node& node : nodes)
        for (const uint32_t mesh : node.meshes)
            if (meshes[mesh]->primitive == primitive)
                total += meshes[mesh]->primitiveCount();
    return total;
}

} // namespace oriel
