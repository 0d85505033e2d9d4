#include "ui/inspector/points_group.h"

#include "core/scene/query/clouds.h"
#include "core/view/clouds/cloud_look.h"
#include "core/view/clouds/colouring.h"

#include <QCoreApplication>

#include <algorithm>

namespace oriel {
namespace {

/// Null before the active viewport's first picture of these models.
const Frame* activeFrame(const ViewportHub& hub) {
    const auto shown = hub.shown.find(hub.document.activeViewport());
    return shown != hub.shown.end() && shown->second.frame.stage->scenes() == hub.document.scenes()
               ? &shown->second.frame
               : nullptr;
}

Fields pointFields(Workspace& workspace, const ViewportHub& hub) {
    const Scenes& scenes = hub.document.scenes();
    Look& look = workspace.look;
    Fields fields = look.cloudFields();
    fields.push_back(*findField(workspace.staging.fields(), keyOf(&Staging::slice)));
    const Frame* frame = activeFrame(hub);
    const auto colouring = frame && !frame->relief ? Colouring::of(*frame) : std::nullopt;
    const auto showIf = [](Field& field, bool counts) { field.condition.holds = [counts] { return counts; }; };
    for (Field& field : fields) {
        if (field.member == &look.colourBy) {
            field.kind = FieldKind::Choice;
            field.choices = colourChoices(scenes);
            if (look.colourBy && std::ranges::count(field.choices, *look.colourBy) == 0)
                field.choices.push_back(*look.colourBy);
            // One field's range means nothing for another.
            field.store = [store = field.store, &look](const Value& value) {
                store(value);
                look.colourRange.reset();
            };
        } else if (field.member == &look.colourRange) {
            showIf(field, colouring && !colouring->isByClass());
        } else if (field.member == &look.showsLegend) {
            showIf(field, colouring.has_value());
        } else {
            showIf(field, field.applies() && hasClouds(scenes));
        }
    }
    return fields;
}

} // namespace

void addPointsGroup(InspectorPage& page, ViewportHub& hub) {
    FieldForm::Source source =
        page.sourceOf([&hub](Workspace& workspace, const FieldForm::Use& use) { use(pointFields(workspace, hub)); });
    source.usual = [&hub](const FieldForm::Use& use) {
        Workspace fresh;
        use(pointFields(fresh, hub));
    };
    source.inForce = [&hub](const FieldForm::Use& use) {
        Workspace decided;
        if (const Frame* frame = activeFrame(hub)) {
            decided.look = frame->look;
            decided.staging.slice = sliceIn(*frame);
        }
        use(pointFields(decided, hub));
    };
    QWidget* group = page.addGroup(QCoreApplication::translate("Inspector", "Points"), {page.form(source)});
    group->setObjectName("points");
    const auto showIfWanted = [group, &hub] {
        const Scenes& scenes = hub.document.scenes();
        group->setVisible(hasClouds(scenes) || colourChoices(scenes) != colourChoices({}));
    };
    showIfWanted();
    hub.document.observe(Change::Models, group, showIfWanted);
}

} // namespace oriel
