#pragma once

#include "core/raster/detail/draw_list.h"
#include "core/raster/gl/driver.h"
#include "core/raster/passes/eye_dome.h"

/// Faces that lie in one plane differ in depth only by rounding, and so would show in stripes. To settle between them,
/// their depths are drawn first, set back by more than that rounding. Their colours are then drawn without writing
/// depths, so that every face which is as good as the nearest passes the test, and the last to be drawn stays. They are
/// drawn in the stage's order, and the stencil buffer keeps a back from covering a front.
namespace oriel {

/// A frame's batches, by how they are drawn. Each list keeps their order, unless it says otherwise.
struct BatchesInTurn {
    std::vector<Batch> plain;   ///< Solid surfaces that are drawn once.
    std::vector<Batch> depths;  ///< Those that are drawn twice.
    std::vector<Batch> colours; ///< The same again, in the stage's order.
    std::vector<Batch> strokes; ///< Points and lines.
    std::vector<Batch> all;

    /// It leaves plain what would take too long to draw twice: dense scans, and all of a draft that is short of time.
    static BatchesInTurn of(std::vector<Batch> batches, const Quality& quality);
};

/// While it lives, polygons are drawn a hair further from the eye than they are.
class DepthSetback {
public:
    /// `slope` is a further offset that is in force before and after, as glPolygonOffset's factor; 0 for none.
    DepthSetback(const gl::Driver& driver, float hairs, float slope = 0);
    DepthSetback(const DepthSetback&) = delete;
    DepthSetback& operator=(const DepthSetback&) = delete;
    ~DepthSetback();

private:
    float m_slope;
};

/// The stencil bit of samples that show a front.
constexpr GLuint frontFaceBit = EyeDome::cloudBit / 2;

} // namespace oriel
