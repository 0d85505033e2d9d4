#pragma once

#include "core/camera/camera.h"
#include "core/scene/stage/stage.h"
#include "core/view/look.h"
#include "core/view/packing.h"
#include "core/view/view.h"

namespace oriel {

struct OpenedVessel;
struct ReliefMap;

/// Of what is in view, as Camera::depthOf measures them.
struct DepthSpan {
    double nearest = 0;
    double farthest = 0; ///< Infinite under a sky that has features.
};

/// One picture with every automatic value decided: all that drawing needs. Tiles of a picture share one frame.
struct Frame {
    std::shared_ptr<const Stage> stage;
    Camera camera;
    glm::ivec2 eyeSize{1};

    Stereo stereo;
    double separation = 0;
    double convergence = infinity;

    double nearestDepth = 0;  ///< Of anything in view, as Camera::depthOf measures it.
    Range drawnRange;         ///< The camera's range, narrowed to the scene for the sake of depth precision.
    bool cutsByRange = false; ///< The user's range may remove something.

    Shading shading = Shading::Lit;
    glm::dvec2 rakingLight{0};
    Look look; ///< None of its optional values is empty.
    bool grid = false;
    LineStyle lineStyle = {};
    Annotations annotations = {};

    bool rakingShadows = false;
    std::shared_ptr<const ReliefMap> relief = {};    ///< For the shadings that show one.
    std::shared_ptr<const OpenedVessel> vessel = {}; ///< For a vessel drawing, whose stage is then this one's.
    bool showsVesselFigures = false;
    MapLayers map = {};
    bool isTraced = false;
    /// Triangles only hide what lies behind them. What is left to see is laid over a traced picture.
    bool leavesSurfacesOut = false;
    /// The frames of a film that decide its one automatic exposure; null for a picture that decides its own.
    std::shared_ptr<const std::vector<Frame>> meteredFrames = {};

    DepthSpan stereoDepths = {}; ///< From which the automatic eyes were decided.
    /// If there is one, the picture is this eye's alone. That is how a light field is previewed.
    std::optional<EyePlace> soleEye = {};

    /// Whether silhouettes and creases are drawn, alone or over the shading.
    bool showsOutlines() const { return shading == Shading::Lines || lineStyle.overlaysShading; }
    bool needsTracer() const { return isTraced || camera.projection->traits().sharesNoEye; }

    Eye eye(EyePlace place) const { return {place * separation / 2, convergence, -place * stereo.lensOffset}; }
    glm::ivec2 size() const { return eyeSize * packingFactor(stereo.mode); }
    /// As `eyeSize`, but of one view for a quilt.
    glm::ivec2 viewSize() const;
    std::vector<Pane> panes() const;
    /// The world-space ray through a position in the packed picture's pixels, for the eye that is shown there.
    Ray rayAt(glm::dvec2 position) const;
    /// The eye whose geometry a pane follows: where several are mixed, the middle one.
    Eye eyeOf(const Pane& pane) const { return eye(pane.eyes.size() == 1 ? pane.eyes[0] : middleEye); }
    /// The nearest, for a position outside the picture.
    Pane paneAt(glm::dvec2 position) const;
};

/// With a value for all that is automatic. `uncroppedSize` is that of one eye's picture, in pixels.
/// `prefersSky` makes the physical sky the automatic environment.
Look decidedLook(Look look, const Stage& stage, glm::dvec2 uncroppedSize, bool prefersSky = false);

/// Throws FieldError for a camera that cannot exist.
Frame makeFrame(std::shared_ptr<const Stage> stage, const View& view, const Look& look, glm::ivec2 eyeSize);

} // namespace oriel
