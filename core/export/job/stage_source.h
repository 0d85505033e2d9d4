#pragma once

#include "core/view/shot.h"

namespace oriel {

/// Keeps the last stage, which the next picture nearly always shares.
class StageSource {
public:
    explicit StageSource(Scenes scenes) : m_scenes(std::move(scenes)) {}

    std::shared_ptr<const Stage> get(const Shot& shot) const {
        const std::scoped_lock lock(m_mutex);
        const Staging staging = shot.shownStaging();
        if (!m_stage || staging != m_stage->staging())
            m_stage = std::make_shared<const Stage>(m_scenes, staging);
        return m_stage;
    }

private:
    Scenes m_scenes;
    mutable std::mutex m_mutex;
    mutable std::shared_ptr<const Stage> m_stage;
};

} // namespace oriel
