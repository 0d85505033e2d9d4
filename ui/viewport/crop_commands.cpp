#include "ui/viewport/crop_commands.h"

#include "core/camera/projections/orthographic.h"
#include "core/view/cropping.h"
#include "core/view/framing/framing.h"

namespace oriel {

void CropCommands::cropToBuilding() {
    m_hub.editView(m_viewport, tr("Crop to building"), Weight::Arranging, [](View& view, const Stage& stage, double) {
        const std::vector<glm::dvec3> points = buildingOutline(stage);
        if (points.empty())
            throw Error(tr("No building model is shown. Select the parts, and crop to those.").toStdString());
        view = croppedAround(view, stage, points);
    });
}

void CropCommands::cropToSelection() {
    const auto selected = m_hub.document.selectionIn(m_hub.document.stageOf(m_viewport));
    if (!selected || selected->outline().empty())
        return emit m_hub.said(tr("Nothing that this viewport shows is selected."));
    m_hub.editView(m_viewport, tr("Crop to selection"), Weight::Arranging, [&](View& view, const Stage& stage, double) {
        view = croppedAround(view, stage, selected->outline());
    });
}

void CropCommands::cropToViewport() {
    m_hub.editView(m_viewport, tr("Crop to viewport"), Weight::Arranging,
                   [](View& view, const Stage& stage, double aspect) {
                       const Frustum window = cameraFor(view, stage, aspect).frustum().value();
                       view = withBox(pinned(view, stage, aspect), window.min, window.max);
                       view.crop = View().crop;
                   });
}

void CropCommands::uncrop() {
    m_hub.editView(m_viewport, tr("Uncrop"), Weight::Arranging, [](View& view, const Stage& stage, double aspect) {
        view.projection = Orthographic();
        view = framing(view, stage, aspect, stage.outline());
    });
}

} // namespace oriel
