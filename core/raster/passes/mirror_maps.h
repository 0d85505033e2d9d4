#pragma once

#include "core/base/recent_cache.h"
#include "core/raster/gl/driver.h"
#include "core/raster/passes/pass.h"
#include "core/render/environment.h"

namespace oriel {

/// The cube maps in which a stage's mirrors and glass look up their surroundings.
class MirrorMaps {
public:
    /// One for each of the stage's reflectors; a null one shows the node's own material.
    using Cubes = std::vector<const gl::Texture*>;
    /// Clears and draws the six faces of one cube, each into the framebuffer that `bindFace` binds.
    using DrawCube = std::function<void(std::span<const Pass, 6> faces, const Cubes& others,
                                        const std::function<void(size_t)>& bindFace)>;

    /// All maps together take at most this, unless a single one is asked to be larger.
    static constexpr size_t budgetBytes = 128 << 20;

    explicit MirrorMaps(gl::Driver& driver) : m_driver(driver) {}

    /// Valid until the next call. `hasStrokes` says whether anything is as wide as the look's points and lines.
    Cubes cubesFor(const Frame& frame, const Quality& quality, const std::shared_ptr<const Environment>& environment,
                   bool hasStrokes, const DrawCube& draw);
    void dropOrphans();

    /// The side, in texels, that `count` maps can have.
    static int sideFor(int wanted, size_t count, Output output);

private:
    using Maps = std::vector<std::optional<gl::Texture>>;

    /// What the maps show.
    struct Surroundings {
        Identity<Stage> stage;
        Identity<Environment> environment;
        glm::mat3 environmentFromWorld{1};
        Look look; ///< Without the widths of strokes.
        Shading shading = Shading::Lit;
        Output output = Output::Display;

        bool operator==(const Surroundings&) const = default;
    };

    /// All that exact maps depend on.
    struct Key {
        Surroundings surroundings;
        glm::dvec2 strokes{0};
        bool isSmooth = false;

        bool operator==(const Key&) const = default;
    };

    struct Draft {
        Surroundings surroundings;
        Maps maps;
        int framesSinceDrawn = 0;
    };

    const Maps& draftFor(const Surroundings& surroundings, const Frame& frame, const Quality& quality,
                         const DrawCube& draw);
    static Maps drawMaps(const Frame& frame, const Quality& quality, int side, const DrawCube& draw);

    gl::Driver& m_driver;
    RecentCache<Key, Maps> m_exact{4};
    std::map<Shading, Draft> m_drafts;
};

} // namespace oriel
