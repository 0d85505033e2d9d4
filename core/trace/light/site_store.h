#pragma once

#include "core/trace/light/gathering.h"
#include "core/trace/light/sites.h"
#include "core/trace/sampling.h"

#include <tbb/spin_mutex.h>

#include <atomic>
#include <deque>

/// What is stored depends on its key alone. So no thread waits for another: at worst, two work out the same value.
namespace oriel::trace {

struct SiteKey {
    glm::ivec2 line{0};
    uint32_t slabOrTriangle = 0;
    uint32_t part = 0; ///< Counting from 1; 0 for a slab.
    uint32_t kind = 0; ///< The lattice and the tier; never 0.

    static SiteKey inSlab(const Lattice& lattice, glm::ivec3 lineAndSlab, int tier) {
        return {lineAndSlab, uint32_t(lineAndSlab.z), 0,
                uint32_t((lattice.level + 128) << 8 | tier << 4 | lattice.axis << 1 | int(lattice.isBackward))};
    }
    SiteKey onTriangle(uint32_t ofPart, uint32_t triangle) const { return {line, triangle, ofPart + 1, kind}; }
    uint32_t hash() const {
        return scrambled(uint32_t(line.x) + uint32_t(line.y) * 0x9E3779B1U,
                         slabOrTriangle + kind * 0x85EBCA6BU + part * 0x27D4EB2FU);
    }
    bool operator==(const SiteKey&) const = default;
};

class StoredSite {
public:
    StoredSite(const Site& found, uint32_t ownSeed) : site(found), seed(ownSeed) {}

    /// Many sites only ever say that finer ones are needed, so the light is gathered when it is first asked for.
    Irradiance light(auto gatherIt) {
        if (m_state.load(std::memory_order_acquire) == State::Known)
            return m_light;
        const Irradiance gathered = gatherIt();
        if (State expected = State::Unknown; m_state.compare_exchange_strong(expected, State::BeingStored)) {
            m_light = gathered;
            m_state.store(State::Known, std::memory_order_release);
        }
        return gathered;
    }

    const Site site;
    const uint32_t seed;

private:
    enum class State : uint8_t { Unknown, BeingStored, Known };

    std::atomic<State> m_state = State::Unknown;
    Irradiance m_light;
};

class SiteStore {
public:
    struct Entry {
        SiteKey key;
        StoredSite* site = nullptr; ///< Null where there is no surface.
    };

    /// One thread's latest finds, for which it needs no lock.
    class Recent {
    public:
        explicit Recent(SiteStore& store) : m_store(store), m_entries(size) {}

        StoredSite* get(const SiteKey& key, auto search) {
            Entry& entry = m_entries[key.hash() % size];
            if (entry.key == key)
                return entry.site;
            const std::optional<StoredSite*> known = m_store.find(key);
            entry = {key, known ? *known : m_store.insert(key, search())};
            return entry.site;
        }

    private:
        static constexpr size_t size = 1 << 14;

        SiteStore& m_store;
        std::vector<Entry> m_entries;
    };

    StoredSite* siteFor(const SiteKey& key, uint32_t seed, auto make) {
        const std::optional<StoredSite*> known = find(key);
        return known ? *known : insert(key, keep(key, make(), seed));
    }
    /// Empties it if it has grown large.
    void trim();

private:
    /// A table with open addressing.
    struct Shard {
        tbb::spin_mutex mutex;
        std::vector<Entry> entries = std::vector<Entry>(64);
        size_t count = 0;
        std::deque<StoredSite> sites;

        Entry& slotFor(const SiteKey& key);
    };

    Shard& shardOf(const SiteKey& key) { return m_shards[key.hash() >> 25]; }
    std::optional<StoredSite*> find(const SiteKey& key);
    /// Returns what is stored, which another thread may have put there first.
    StoredSite* insert(const SiteKey& key, StoredSite* site);
    StoredSite* keep(const SiteKey& key, const Site& site, uint32_t seed);

    std::array<Shard, 128> m_shards;
};

} // namespace oriel::trace
