#include "ui/viewport/orient_commands.h"

#include "core/view/framing/framing.h"
#include "core/view/view_edits.h"
#include "ui/common/widgets.h"

#include <QInputDialog>

namespace oriel {
OrientCommands::OrientCommands(ViewportHub& hub, QWidget& window) : QObject(&window), m_hub(hub), m_window(window) {
    connect(&hub, &ViewportHub::pointsPicked, this, &OrientCommands::usePoints);
}

void OrientCommands::apply(const QString& name, const std::function<Staging(const Orienter&)>& orient,
                           Afterwards afterwards) {
    const Document& document = m_hub.document;

    m_hub.edit(name, Weight::Editing, [&](Workspace& workspace) {
        const auto before = document.stage();
        workspace.staging = orient(Orienter(*before, document.selectedModel()));
        // A known distance settles the unit too.
        if (const auto unit = unitOfSize(before->metresPerUnit()); unit && afterwards == Afterwards::TrustUnit)
            workspace.staging.unit = unit;
        const Stage after(document.scenes(), workspace.staging);
        for (auto& [id, state] : workspace.viewports)
            if (afterwards == Afterwards::ShowFront && id == document.activeViewport())
                workspace.setView(
                    id, framing(seenFrom(state.view, StandardView::Front), after, m_hub.aspectOf(id), after.outline()));
            else if (state.view.aim.position || state.view.aim.target)
                workspace.setView(id, framing(state.view, after, m_hub.aspectOf(id), after.outline()));
    });
}

void OrientCommands::makeViewTheFront(bool staysLevel) {
    const Placement camera = placementOf(m_hub.pinnedShotOf(m_hub.document.activeViewport()).view);
    const glm::dmat3 axes = (staysLevel ? camera.levelled(m_hub.document.stage()->upAxis()) : camera).axes();
    apply(
        tr("Set the front"), [&](const Orienter& models) { return models.facing(axes); }, Afterwards::ShowFront);
}

void OrientCommands::standOnPrincipalAxes() {
    apply(tr("Stand on principal axes"), &Orienter::onPrincipalAxes, Afterwards::ShowFront);
}

void OrientCommands::turnUpsideDown() {
    apply(tr("Turn upside down"), &Orienter::upsideDown);
}

void OrientCommands::usePoints(Tool tool, const std::vector<glm::dvec3>& points) {
    if (tool == Tool::Level)
        apply(tr("Level"), [&](const Orienter& models) { return models.levelled(std::span(points).first<3>()); });
    else if (tool == Tool::Origin)
        apply(tr("Set the origin"), [&](const Orienter& models) { return models.withOriginAt(points[0]); });
    else if (tool == Tool::Scale)
        askForLength(glm::distance(points[0], points[1]));
}

void OrientCommands::askForLength(double present) {
    const double metresPerUnit = m_hub.document.stage()->metresPerUnit();
    auto* dialog = new QInputDialog(&m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Scale by a Known Distance"));
    dialog->setLabelText(tr("These points are now %1 apart.\nTheir true distance, such as 140 mm or 5 ft 3 in:")
                             .arg(qt(formatLength(present, metresPerUnit))));
    dialog->setTextValue({});
    // A number alone is not taken, since the model's unit is just what is in doubt.
    const auto metresIn = [](const QString& text) { return parseLength(text.toStdString()).value_or(0); };
    connect(dialog, &QInputDialog::textValueSelected, this, [=, this](const QString& text) {
        if (metresIn(text) <= 0)
            return showProblem(&m_window, tr("The model was not scaled."),
                               tr("“%1” is not a length with its unit, such as 140 mm or 5.5 in.").arg(text));
        apply(
            tr("Scale"),
            [&](const Orienter& models) { return models.scaled(metresIn(text) / metresPerUnit / present); },
            Afterwards::TrustUnit);
    });
    dialog->open();
}

} // namespace oriel
