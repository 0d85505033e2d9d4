#pragma once

#include "core/trace/light/lamps.h"
#include "core/trace/light/windows.h"

#include <unordered_map>

namespace oriel::trace {

/// Something small and bright, at which rays are aimed since they would seldom chance on it.
struct Beacon {
    enum class Kind { Window, SunPatch, Glow };

    /// Where a ray of the sun lands that came through the window.
    struct Landing {
        glm::vec3 position;
        glm::vec3 normal;
        glm::vec3 radiance;
    };
    struct GlowingTriangle {
        uint32_t part;
        uint32_t triangle;
        float areaSoFar; ///< With its own.
    };

    Kind kind = Kind::Window;
    glm::vec3 centre{0};
    float radius = 0;
    glm::vec3 axis{0}; ///< Towards which it shines; zero for all around.
    float power = 0;   ///< Luminance times area, roughly.
    const Window* window = nullptr;
    const DistantLight* sun = nullptr;
    /// Of the glowing triangles; or of the sunbeam, square to it.
    float area = 0;
    std::vector<Landing> landings = {}; ///< Any first few are spread evenly.
    std::vector<GlowingTriangle> triangles = {};
};

/// The beacons that matter to one place, and how many rays each gets from there.
struct Aims {
    static constexpr size_t most = 10;
    struct Aim {
        const Beacon* beacon;
        float rays; ///< On average.
    };

    std::array<Aim, most> entries{};
    size_t count = 0;

    const Aim* begin() const { return entries.data(); }
    const Aim* end() const { return entries.data() + count; }
};

class Beacons {
public:
    /// The world and the lamps must outlive it.
    Beacons(const World& world, const SkyLight& sky, const Lamps& lamps);

    const std::vector<Window>& windows() const { return m_windows; }
    /// Shares out some rays. A normal of zero is for light from all around.
    Aims aimsFrom(glm::vec3 point, glm::vec3 normal, float rays) const;
    /// Null if rays are not aimed at that triangle.
    const Beacon* glowAt(const Crossing& crossing) const;
    /// An even choice among a glow's places, on the side that faces `viewer`.
    Spot spotOn(const Beacon& glow, glm::vec2 square, glm::vec3 viewer) const;

private:
    void addSunPatch(const Window& window, const DistantLight& sun);
    void addGlows();
    /// It goes on to `mostRays` while none gets through.
    float visibleShareOf(const Beacon& beacon, glm::vec3 point, uint32_t mostRays) const;

    const World& m_world;
    std::vector<Window> m_windows;
    std::vector<Beacon> m_beacons;
    std::unordered_map<uint32_t, std::vector<int>> m_glowOfTriangle; ///< By part.
};

} // namespace oriel::trace
