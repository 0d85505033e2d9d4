#include "ui/inspector/inspector.h"

#include "core/view/finds/relief_map.h"
#include "core/view/framing/framing.h"
#include "ui/common/widgets.h"
#include "ui/inspector/daylight_group.h"
#include "ui/inspector/part_page.h"
#include "ui/inspector/points_group.h"
#include "ui/inspector/section_list.h"
#include "ui/inspector/vessel_group.h"
#include "ui/panels/panel_parts.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>

namespace oriel {
namespace {

/// They show where the camera really is, also when the view leaves that to the scene.
Fields locatedFields(View& view, const ViewportHub& hub) {
    const int viewport = hub.document.activeViewport();
    const auto stage = hub.placedStageOf(viewport);
    try {
        view.aim = pinned(view, *stage, hub.aspectOf(viewport)).aim;
    } catch (const Error&) {
        return view.placementFields(); // The viewport says what is wrong.
    }
    Fields fields = view.placementFields();
    for (Field& field : fields)
        if (field.member == &view.aim.angles)
            field.get = [angles = placementOf(view).angles(stage->upAxis())] {
                return Numbers{angles.pitch, angles.yaw, angles.roll};
            };
    // Each row changes only what it shows: a new position does not turn the camera, nor a new target roll it.
    for (Field& field : fields)
        if (field.member == &view.aim.position || field.member == &view.aim.target)
            field.store = [&aim = view.aim, store = field.store, upAxis = stage->upAxis(),
                           before = placementOf(view)](const Value& value) {
                store(value);
                if (!aim.position || !aim.target)
                    return;
                if (*aim.position != before.location)
                    aim.target = before.pointOfInterest + (*aim.position - before.location);
                else if (std::abs(before.angles(upAxis).roll) < 1e-6)
                    aim.up.reset();
            };
    return fields;
}

/// The variant is one of the models', if they have any.
Fields modelFields(Staging& staging, const Scenes& scenes) {
    Fields fields = staging.conventionFields();
    Field variant = *findField(staging.fields(), keyOf(&Staging::variant));
    variant.kind = FieldKind::Choice;
    for (const auto& scene : scenes)
        std::ranges::copy_if(scene->variants, std::back_inserter(variant.choices),
                             [&](const std::string& name) { return std::ranges::count(variant.choices, name) == 0; });
    if (!variant.choices.empty() || staging.variant)
        fields.push_back(variant);
    return fields;
}

} // namespace

Inspector::Inspector(ViewportHub& hub) : m_hub(hub) {
    setDocumentMode(true);
    tabBar()->setExpanding(true);
    tabBar()->setAccessibleName(tr("Inspector"));
    addCameraPage();
    addStereoPage();
    addLookPage();
    addScenePage();
    addTab(m_partPage = new PartPage(hub), tr("Part"));

    m_refreshing.setSingleShot(true);
    m_refreshing.setInterval(120);
    const auto soon = [this] {
        if (!m_refreshing.isActive())
            m_refreshing.start();
    };
    connect(&m_refreshing, &QTimer::timeout, this, &Inspector::refresh);
    connect(this, &QTabWidget::currentChanged, this, &Inspector::refresh);
    hub.document.observe(anyChange, this, soon);
    hub.document.observe(Change::Selection, this, [this] { followSelection(); });
    connect(&hub, &ViewportHub::pictureShown, this, soon);
}

void Inspector::showSections() {
    setCurrentWidget(m_scenePage);
}

void Inspector::showPart() {
    reveal(*this);
    setCurrentWidget(m_partPage);
}

void Inspector::showDaylight() {
    m_daylight->turnOn();
    reveal(*this);
    setCurrentWidget(m_lookPage);
    m_lookPage->ensureWidgetVisible(m_daylight);
}

void Inspector::followSelection() {
    if (m_hub.document.selection().empty()) {
        if (QWidget* page = std::exchange(m_pageBeforeSelecting, nullptr); page && currentWidget() == m_partPage)
            setCurrentWidget(page);
    } else if (!m_pageBeforeSelecting) {
        m_pageBeforeSelecting = currentWidget();
        setCurrentWidget(m_partPage);
    }
}

InspectorPage& Inspector::addPage(const QString& title) {
    auto* page = new InspectorPage(m_hub);
    addTab(page, title);
    return *page;
}

void Inspector::addCameraPage() {
    InspectorPage& page = addPage(tr("Camera"));
    const auto lendPlacement = [this](Workspace& workspace, const FieldForm::Use& use) {
        View view = m_hub.viewOf(m_hub.document.activeViewport());
        use(locatedFields(view, m_hub));
        workspace.setView(m_hub.document.activeViewport(), view);
    };
    page.addGroup(tr("Lens"), {page.viewForm(&View::lensFields)});
    page.addGroup(tr("Placement"), {page.form(page.sourceOf(lendPlacement, Weight::Looking),
                                              {keyOf(&Aim::camera), keyOf(&Aim::standard)})});
    page.addGroup(tr("Range"), {page.viewForm(&View::rangeFields)});
}

void Inspector::addStereoPage() {
    InspectorPage& page = addPage(tr("Stereo"));
    m_comfort = plainLabel({}, true);
    m_comfort->setObjectName("comfort");
    auto* screenPlane = new QPushButton(tr("Click a Point for the Screen Plane"));
    connect(screenPlane, &QPushButton::clicked, this, [this] { m_hub.setTool(Tool::ScreenPlane); });
    page.addGroup(tr("Eyes"), {page.viewForm(&View::stereoFields, {keyOf(&Stereo::mode)})});
    const auto hubSwitch = [this](const QString& label, bool& isOn) {
        auto* tick = new QCheckBox(label);
        connect(tick, &QCheckBox::clicked, this, [this, &isOn](bool isTicked) {
            isOn = isTicked;
            emit m_hub.changed();
        });
        connect(&m_hub, &ViewportHub::changed, tick, [tick, &isOn] { tick->setChecked(isOn); });
        return tick;
    };
    page.addGroup(tr("Comfort"),
                  {m_comfort, screenPlane, hubSwitch(tr("Mark what breaks the budget"), m_hub.marksParallax),
                   hubSwitch(tr("Wobble a light field"), m_hub.wobbles)});
}

void Inspector::addLookPage() {
    InspectorPage& page = addPage(tr("Look"));
    const auto lightFields = [this](Workspace& workspace) {
        Fields fields = workspace.look.lightFields();
        // The command line cannot tell what an automatic sun will come to; the picture on show does.
        const auto shown = m_hub.shown.find(m_hub.document.activeViewport());
        const bool hasSun =
            workspace.look.sun.value_or(shown != m_hub.shown.end() && shown->second.frame.look.sun == true);
        const bool isPlaced = workspace.look.daylight.placesSun();
        for (Field& field : fields)
            if (field.member == &workspace.look.sunAngles || field.member == &workspace.look.sunSoftness)
                field.condition.holds = [shows = hasSun && !(isPlaced && field.member == &workspace.look.sunAngles)] {
                    return shows;
                };
        return fields;
    };
    const auto reliefRampFields = [this](Workspace& workspace) {
        Fields fields = workspace.look.cloudFields();
        std::erase_if(fields, [&](const Field& field) {
            return field.member != &workspace.look.colourRange && field.member != &workspace.look.showsLegend;
        });
        for (Field& field : fields)
            field.condition.holds = [this] {
                return showsReliefMap(m_hub.viewOf(m_hub.document.activeViewport()).shading);
            };
        return fields;
    };
    addPointsGroup(page, m_hub);
    page.addGroup(tr("Linework"), {page.viewForm(&View::lineFields), page.viewForm(&View::annotationFields)});
    page.addGroup(tr("Light"),
                  {page.viewForm(&View::shadingFields, {keyOf(&View::shading)}), page.viewForm(&View::reliefFields),
                   page.workspaceForm(reliefRampFields), page.workspaceForm(lightFields)});
    m_lookPage = &page;
    page.addGroup(tr("Traced light"),
                  {page.workspaceForm([](Workspace& workspace) { return workspace.look.traceFields(); })});
    page.addGroup(tr("Daylight"), {m_daylight = new DaylightGroup(m_hub, page)});
    page.addGroup(tr("Drawing"),
                  {page.workspaceForm([](Workspace& workspace) { return workspace.look.drawingFields(); })});
}

void Inspector::addScenePage() {
    m_scenePage = &addPage(tr("Scene"));
    addVesselGroup(*m_scenePage, m_hub);
    m_scenePage->addGroup(tr("Sections"), {new SectionList(m_hub, *m_scenePage)});
    m_scenePage->addGroup(tr("Map"), {m_scenePage->viewForm([](View& view) { return view.map.fields(); },
                                                            {keyOf(&MapLayers::sectionLine)})});
    m_scenePage->addGroup(tr("Model"), {m_scenePage->workspaceForm([this](Workspace& workspace) {
                              return modelFields(workspace.staging, m_hub.document.scenes());
                          })});
}

QString Inspector::comfortText() const {
    const auto shown = m_hub.shown.find(m_hub.document.activeViewport());
    if (shown == m_hub.shown.end() || !shown->second.frame.stereo.isOn())
        return tr("Choose a stereo mode in the viewport's header.");
    const Frame& frame = shown->second.frame;
    const std::optional<Parallax>& parallax = shown->second.parallax;
    if (!parallax)
        return m_comfort->text(); // Drafts are not measured.
    const auto length = [metres = frame.stage->metresPerUnit()](double units) {
        return units == infinity ? tr("infinity") : qt(formatLength(units, metres, 3));
    };
    const auto percent = [](double share) { return QString::number(std::round(1000 * share) / 10 + 0.0, 'f', 1); };
    return tr("Eyes %1 apart, screen at %2.\nParallax from %3% to %4% of the width.\n%5")
        .arg(length(frame.separation), length(frame.convergence), percent(parallax->nearest),
             percent(parallax->farthest), qt(divergenceWarning(frame, *parallax).value_or("")))
        .trimmed();
}

void Inspector::refresh() {
    if (isVisible())
        static_cast<InspectorPage*>(currentWidget())->refresh();
    m_comfort->setText(comfortText());
}

} // namespace oriel
