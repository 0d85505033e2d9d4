#pragma once

#include "core/base/weak_cache.h"
#include "core/view/frame.h"

#include <array>
#include <map>

namespace oriel {

/// Finds the mipmaps of very large textures that a frame is too far off to show, which then need no memory: a
/// texture's first level is three quarters of it. The answer depends on the frame alone, so its tiles agree.
class TextureLevels {
public:
    void prepare(const Frame& frame);
    /// The finest level that the prepared frame needs; 0 is the image itself.
    int firstLevel(const Image& image) const;
    void dropOrphans();

private:
    int levelFor(const Instance& instance, const TextureUse& use, const Image& image, double pixel);

    std::map<const Image*, int> m_levels;
    std::array<WeakCache<Mesh, double>, 2> m_densities; ///< For each set of texture coordinates.
};

} // namespace oriel
