#include "core/scene/model/scene.h"

#include "core/scene/model/splat_count.h"

namespace oriel {

size_t Scene::count(Primitive primitive) const {
    size_t total = 0;
    for (const Node& node : nodes)
        for (const uint32_t mesh : node.meshes)
            if (meshes[mesh]->primitive == primitive && meshes[mesh]->splats.empty())
                total += meshes[mesh]->primitiveCount();
    return total;
}

size_t splatCount(const Scene& scene) {
    size_t total = 0;
    for (const Node& node : scene.nodes)
        for (const uint32_t mesh : node.meshes)
            total += scene.meshes[mesh]->splats.scales.size();
    return total;
}

} // namespace oriel
