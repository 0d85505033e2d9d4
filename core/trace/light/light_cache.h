#pragma once

#include "core/trace/light/gathering.h"
#include "core/trace/light/site_store.h"

namespace oriel::trace {

/// The sides of the smallest and the largest cell that a picture wants at some spot, in trace space.
struct CellRange {
    float finest = 0;
    float coarsest = 0;
};

/// Bounced light, gathered at sites as they are first needed, and kept. Any thread may ask.
///
/// The sites that pictures use gather from a coarser set, and those from a coarser one still, whose sites follow
/// whole paths. Each step averages hundreds of the next one's values, so little of the paths' noise is left.
class LightCache {
public:
    /// One thread's way into it.
    class Reader {
    public:
        explicit Reader(LightCache& cache) : m_cache(cache), m_rig(cache.m_rig), m_recent(cache.m_store) {}

        /// Smooth over any surface. `normal` may be bumped; `origin` is the spot's, lifted.
        Irradiance at(const Spot& spot, glm::vec3 origin, glm::vec3 normal, CellRange cells);
        /// The total, with the light of all near lamps, from one site of about this cell. It is right on average.
        glm::vec3 roughlyAt(const Spot& spot, glm::vec3 direction, float cell, uint32_t seed, int tier = 1);

    private:
        struct Query;
        struct Blend;

        StoredSite* siteAt(const Lattice& lattice, glm::ivec3 lineAndSlab, int tier);
        Irradiance lightOf(StoredSite& stored, const Lattice& lattice, int tier);
        LightAt lookingUp(int tier, float cell);
        float needForFiner(const Query& query, const Lattice& lattice);
        Blend blendOn(const Query& query, const Lattice& lattice);
        Irradiance alongAxis(const Query& query, Lattice lattice, CellRange cells);

        LightCache& m_cache;
        const LightingRig& m_rig;
        SiteStore::Recent m_recent;
    };

    /// The rig must outlive it.
    LightCache(const LightingRig& rig, TraceQuality quality);

    /// Forgets all if it has grown large, which changes no picture. No reader may be in use, or be used again.
    void trim() { m_store.trim(); }

private:
    const LightingRig& m_rig;
    float m_effort;    ///< A factor on all numbers of rays.
    float m_roughCell; ///< Light that has bounced twice needs no finer detail.
    SiteStore m_store;
};

} // namespace oriel::trace
