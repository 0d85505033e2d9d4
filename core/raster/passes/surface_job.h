#pragma once

#include "core/raster/passes/surface_painter.h"
#include "core/scene/query/clouds.h"
#include "core/view/clouds/colouring.h"
#include "core/view/daylight/daylight_look.h"

#include <string_view>

namespace oriel {

/// One batch in one layer of a pass, and which parts of its material show there.
struct SurfacePainter::Job {
    const Pass& pass;
    const Batch& batch;
    Layer layer;
    const gl::Texture* probe;
    const Colouring* colouring = nullptr; ///< Null unless it replaces this batch's colours.
    std::optional<double> slice = {};     ///< Its thickness, if that is all that is drawn of this cloud.
    bool readsVisibility = false;         ///< Its triangles have been rasterised into a VisibilityBuffer.

    const Instance& first() const { return *batch.instances[0]; }
    const Material& material() const { return first().material(); }
    const Mesh& mesh() const { return *batch.mesh; }
    Shading shading() const { return pass.frame->shading; }
    bool isInstanced() const { return batch.instances.size() >= 8; }

    /// It hides what lies behind, and leaves a hole in the picture.
    bool isHoldout() const { return pass.frame->leavesSurfacesOut && mesh().primitive == Primitive::Triangles; }
    /// Cut-outs need their whole shader for their depths too, so that both layers leave the same holes.
    bool isBare() const {
        return pass.isShadow || pass.quality->output == Output::Depth || layer == Layer::Faces ||
               (layer == Layer::Depths && material().alphaMode != AlphaMode::Mask);
    }
    /// In a shadow, what is blended counts as there or not.
    bool cutsHoles() const {
        return material().alphaMode == AlphaMode::Mask ||
               (pass.isShadow && material().alphaMode == AlphaMode::Blend && hasTrueSun(pass.frame->look));
    }
    bool showsBacks() const { return material().doubleSided || pass.isShadow || shading() == Shading::Wireframe; }
    bool isTextured() const { return showsMaterials(shading()) && !colouring; }
    bool closesPoints() const { return isCloud(mesh()) && pass.frame->look.closesPoints == true; }
    /// Whether points are discs across the rays from the eye, and not across the pass's axis.
    bool facesEye() const {
        return pass.pointAngle > 0 && isCloud(mesh()) && (closesPoints() || pass.frame->look.eyeDome == true);
    }

    /// In a line drawing, whether it is white. A cloud is, where its eye-dome light outlines it.
    bool isPaper() const {
        return mesh().primitive == Primitive::Triangles || (closesPoints() && pass.frame->look.eyeDome == true);
    }

    /// The macro that chooses how surface.frag finds a colour.
    std::string_view style() const {
        if (isBare() || isHoldout())
            return "BARE";
        if (layer == Layer::Edges || ((shading() == Shading::Profile || shading() == Shading::Lines) && !colouring))
            return "INK";
        if (probe)
            return pass.frame->stage->reflectors()[size_t(first().reflector)].finish == Finish::Glass ? "GLASS"
                                                                                                      : "MIRROR";
        if (pass.frame->relief && colouring)
            return shading() == Shading::RadianceScaling ? "RADIANCE" : "UNLIT";
        // Points with colours of their own were lit when they were scanned.
        const bool isPrelit = mesh().primitive == Primitive::Points && !mesh().colours.empty();
        const bool matchesLegend = mesh().primitive == Primitive::Points && colouring;
        if (mesh().normals.empty() || matchesLegend || shading() == Shading::Wireframe || shading() == Shading::Unlit ||
            (isTextured() && (material().unlit || isPrelit)))
            return "UNLIT";
        if (shading() == Shading::Normals || shading() == Shading::Raking)
            return shading() == Shading::Normals ? "NORMALS" : "RAKING";
        return "LIT";
    }

    bool takesRakingShadows() const { return style() == "RAKING" && mesh().primitive == Primitive::Triangles; }
    bool isLitMaterial() const { return style() == "LIT" && isTextured(); }
    bool transmits() const {
        return batch.isSeeThrough && material().transmission > 0 &&
               (style() == "LIT" || (style() == "UNLIT" && shading() == Shading::Unlit && !material().unlit));
    }
    bool absorbs() const { return transmits() && material().absorbs(); }
    bool isCoated() const { return material().clearcoat > 0 && isLitMaterial(); }
    bool hasSheen() const { return material().hasSheen() && isLitMaterial(); }
    /// Whether a non-metal reflects anything but the usual 4%.
    bool hasSpecular() const {
        const Material& own = material();
        return (own.ior != 1.5F || own.specular != 1 || own.specularColour != glm::vec3(1) ||
                own.texture(TextureSlot::Specular).image >= 0 || own.texture(TextureSlot::SpecularColour).image >= 0) &&
               isLitMaterial();
    }

    /// Whether the material has that texture, and it would change this picture.
    bool wants(TextureSlot slot) const {
        if (material().texture(slot).image < 0 || probe || layer == Layer::Edges)
            return false;
        const bool hasUvs = !mesh().uvs[size_t(material().texture(slot).uvSet)].empty();
        switch (slot) {
        case TextureSlot::BaseColour:
            return cutsHoles() || (isTextured() && !isBare());
        case TextureSlot::MetalRoughness:
            return isLitMaterial() || transmits();
        case TextureSlot::Normal:
            return style() != "BARE" && style() != "UNLIT" && hasUvs;
        case TextureSlot::Transmission:
            return transmits();
        case TextureSlot::Thickness:
            return absorbs();
        case TextureSlot::Clearcoat:
        case TextureSlot::ClearcoatRoughness:
            return isCoated();
        case TextureSlot::ClearcoatNormal:
            return isCoated() && hasUvs;
        case TextureSlot::SheenColour:
        case TextureSlot::SheenRoughness:
            return hasSheen();
        default:
            return isLitMaterial();
        }
    }
};

} // namespace oriel
