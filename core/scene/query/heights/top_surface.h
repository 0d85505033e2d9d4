#pragma once

#include "core/scene/query/heights/height_grid.h"
#include "core/scene/stage/stage.h"

namespace oriel {

/// To east, north and height, with north at the top of the top view.
glm::dmat4 planFromWorld(UpAxis axis);

/// Whether a cloud that is shown has points that are classed as ground.
bool hasGroundPoints(const Stage& stage);

/// The highest surface over each place of a plan, of the triangles and clouds that a stage shows and its sections keep.
/// Points that are classed as noise do not count. It must not outlive the stage, and threads can share it.
class TopSurface {
public:
    struct Choice {
        glm::dmat4 planFromWorld{1};
        /// Of a cloud that has ground points only those count, and wider gaps between them are bridged.
        bool prefersGround = false;
        std::function<bool(uint32_t model)> takesModel = {}; ///< Empty for all.
        glm::dvec2 heightRange{-infinity, infinity};         ///< What lies outside it does not count.
    };

    TopSurface(const Stage& stage, const Choice& choice);

    HeightGrid heightsOn(const CellGrid& cells) const;
    /// In plan space; it may be loose.
    const Box& bounds() const { return m_bounds; }
    /// The size of the finest detail that the surface can hold: 0 if it has any triangles.
    double grain() const;

private:
    struct Piece {
        const Instance* instance;
        glm::dmat4 planFromMesh;
        bool isGroundOnly = false;
        double widthScale = 1; ///< From the widths of its points to those of the points that count, on the plan.
        double width = 0;      ///< The typical one of those.
    };
    /// Clouds of a like density, which make one surface together.
    struct CloudLayer {
        std::vector<Piece> pieces;
        double width = 0;
        bool hasGroundOnly = false;
    };

    bool keeps(glm::dvec3 plan, bool isPoint) const;
    void addTriangles(const Piece& piece, HeightGrid& tile) const;
    void addPoints(const CloudLayer& layer, HeightGrid& tile) const;

    const Stage& m_stage;
    glm::dmat4 m_worldFromPlan;
    glm::dvec2 m_heightRange;
    std::vector<Piece> m_meshes;
    std::vector<CloudLayer> m_layers;
    Box m_bounds;
};

} // namespace oriel
