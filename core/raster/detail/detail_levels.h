#pragma once

#include "core/base/recent_cache.h"
#include "core/base/weak_cache.h"
#include "core/scene/stage/stage.h"

#include <atomic>
#include <future>

namespace oriel {

/// Coarser stand-ins for large meshes, for drawing while the camera moves.
class DetailLevels {
public:
    using Levels = std::vector<std::shared_ptr<const Mesh>>;

    DetailLevels() = default;
    DetailLevels(const DetailLevels&) = delete;
    DetailLevels& operator=(const DetailLevels&) = delete;
    ~DetailLevels() { m_isClosing = true; }

    /// Starts on the stage's meshes in the background, unless it is at work or they are too few to matter.
    void prepare(const std::shared_ptr<const Stage>& stage);
    /// Each has about a third of the primitives of the one before. Empty until they are ready.
    Levels of(const std::shared_ptr<const Mesh>& mesh);

private:
    std::mutex m_mutex;
    WeakCache<Mesh, Levels> m_levels;
    std::atomic<bool> m_isClosing = false;
    Identity<Stage> m_lastPrepared;
    std::future<void> m_work;
};

/// At most about `primitives` of them; it keeps the mesh's own vertices.
std::shared_ptr<const Mesh> simplified(const Mesh& mesh, size_t primitives);

} // namespace oriel
