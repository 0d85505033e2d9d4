#pragma once

#include "core/import/viewing/scan_cache.h"

namespace oriel {

/// How the window reads models: huge scans get ClusterTrees, and go through the cache.
struct Viewing {
    ScanCache cache = ScanCache::ofUser();
    bool readsAfresh = false;
    OnGlimpse onGlimpse = {}; ///< Called on the reading thread, where reading takes long.
};

/// As importModel.
std::shared_ptr<const Scene> importForViewing(const std::filesystem::path& file, const ImportOptions& options,
                                              const Viewing& viewing);

} // namespace oriel
