#include "core/trace/light/site_store.h"

#include <utility>

namespace oriel::trace {

SiteStore::Entry& SiteStore::Shard::slotFor(const SiteKey& key) {
    const size_t mask = entries.size() - 1;
    size_t slot = key.hash() & mask;
    while (entries[slot].key.kind != 0 && entries[slot].key != key)
        slot = (slot + 1) & mask;
    return entries[slot];
}

std::optional<StoredSite*> SiteStore::find(const SiteKey& key) {
    Shard& shard = shardOf(key);
    const tbb::spin_mutex::scoped_lock lock(shard.mutex);
    const Entry& entry = shard.slotFor(key);
    return entry.key.kind == 0 ? std::nullopt : std::optional(entry.site);
}

StoredSite* SiteStore::insert(const SiteKey& key, StoredSite* site) {
    Shard& shard = shardOf(key);
    const tbb::spin_mutex::scoped_lock lock(shard.mutex);
    if (4 * shard.count >= 3 * shard.entries.size())
        for (const Entry& old : std::exchange(shard.entries, std::vector<Entry>(2 * shard.entries.size())))
            if (old.key.kind != 0)
                shard.slotFor(old.key) = old;
    Entry& entry = shard.slotFor(key);
    if (entry.key.kind == 0) {
        entry = {key, site};
        ++shard.count;
    }
    return entry.site;
}

StoredSite* SiteStore::keep(const SiteKey& key, const Site& site, uint32_t seed) {
    Shard& shard = shardOf(key);
    const tbb::spin_mutex::scoped_lock lock(shard.mutex);
    return &shard.sites.emplace_back(site, seed);
}

void SiteStore::trim() {
    constexpr size_t mostEntries = 3'000'000; // With their sites, about 300 MB.
    size_t count = 0;
    for (const Shard& shard : m_shards)
        count += shard.count;
    if (count > mostEntries)
        for (Shard& shard : m_shards) {
            shard.entries = std::vector<Entry>(64);
            shard.count = 0;
            shard.sites = std::deque<StoredSite>();
        }
}

} // namespace oriel::trace
