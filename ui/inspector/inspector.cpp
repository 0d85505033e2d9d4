#include "ui/inspector/inspector.h"

#include "core/base/text.h"
#include "core/view/framing/framing.h"
#include "ui/common/widgets.h"
#include "ui/inspector/section_list.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

void addGroup(QVBoxLayout* page, const QString& title, std::initializer_list<QWidget*> widgets) {
    QLabel* heading = plainLabel(title);
    QFont font = heading->font();
    font.setBold(true);
    heading->setFont(font);
    heading->setContentsMargins(0, page->count() > 1 ? 10 : 0, 0, 0);
    page->insertWidget(page->count() - 1, heading);
    for (QWidget* widget : widgets)
        page->insertWidget(page->count() - 1, widget);
}

QPushButton* button(const QString& text, const std::function<void()>& action) {
    auto* result = new QPushButton(text);
    QObject::connect(result, &QPushButton::clicked, result, action);
    return result;
}

} // namespace

Inspector::Inspector(ViewportHub& hub) : m_hub(hub) {
    setDocumentMode(true);
    addCameraPage();
    addStereoPage();
    addLookPage();
    addScenePage();
    m_refreshing.setSingleShot(true);
    m_refreshing.setInterval(120);
    const auto soon = [this] {
        if (!m_refreshing.isActive())
            m_refreshing.start();
    };
    connect(&m_refreshing, &QTimer::timeout, this, &Inspector::refresh);
    hub.document.observe(anyChange, this, soon);
    connect(&hub, &ViewportHub::pictureShown, this, soon);
}

void Inspector::showSections() {
    setCurrentIndex(count() - 1);
}

QVBoxLayout* Inspector::addPage(const QString& title) {
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setMinimumWidth(fontMetrics().averageCharWidth() * 48);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->addStretch();
    scroller->setWidget(page);
    addTab(scroller, title);
    return column;
}

void Inspector::edit(const QString& name, Weight weight, bool continues,
                     const std::function<void(Workspace&)>& change) {
    if (!continues)
        m_gesture = m_hub.document.newGesture();
    m_hub.document.edit(name, weight, change, m_gesture);
}

FieldForm* Inspector::keep(FieldForm* form) {
    form->setModelUnit([this] { return m_hub.document.stage()->metresPerUnit(); });
    return m_forms.emplace_back(form);
}

FieldForm* Inspector::workspaceForm(std::function<Fields(Workspace&)> fieldsOf, Texts leftOut) {
    const auto read = [=, this](const FieldForm::Use& use) {
        Workspace copy = m_hub.document.workspace();
        use(fieldsOf(copy));
    };
    const auto write = [=, this](const FieldForm::Use& use, const QString& name, bool continues) {
        edit(name, Weight::Editing, continues, [&](Workspace& workspace) { use(fieldsOf(workspace)); });
    };
    return keep(new FieldForm(read, write, std::move(leftOut)));
}

FieldForm* Inspector::viewForm(const std::function<Fields(View&)>& fieldsOf, Texts leftOut, Weight weight) {
    const auto read = [=, this](const FieldForm::Use& use) {
        View copy = m_hub.viewOf(m_hub.document.activeViewport());
        use(fieldsOf(copy));
    };
    const auto write = [=, this](const FieldForm::Use& use, const QString& name, bool continues) {
        View view = m_hub.viewOf(m_hub.document.activeViewport());
        use(fieldsOf(view));
        edit(name, weight, continues,
             [&](Workspace& workspace) { workspace.setView(m_hub.document.activeViewport(), view); });
    };
    return keep(new FieldForm(read, write, std::move(leftOut)));
}

/// It shows where the camera really is, also when the view leaves that to the scene.
FieldForm* Inspector::placementForm() {
    const auto located = [this](View& view) {
        const int viewport = m_hub.document.activeViewport();
        const auto stage = m_hub.placedStageOf(viewport);
        try {
            view.aim = pinned(view, *stage, m_hub.aspectOf(viewport)).aim;
        } catch (const Error&) {
            return view.placementFields(); // The viewport says what is wrong.
        }
        Fields fields = view.placementFields();
        for (Field& field : fields)
            if (field.member == &view.aim.angles)
                field.get = [angles = placementOf(view).angles(stage->upAxis())] {
                    return Numbers{angles.pitch, angles.yaw, angles.roll};
                };
        return fields;
    };
    return viewForm(located, {keyOf(&Aim::camera), keyOf(&Aim::standard)}, Weight::Looking);
}

FieldForm* Inspector::transformForm() {
    const auto change = [this](Workspace& workspace, const FieldForm::Use& use) {
        const auto selection = m_hub.document.selection();
        if (!selection)
            return use({});
        std::vector<NodeTransform>& transforms = workspace.staging.transforms;
        PartFinder parts(m_hub.document.scenes());
        const NodeTransform unmoved{parts.referenceTo(*selection)};
        const auto found = std::ranges::find_if(
            transforms, [&](const NodeTransform& each) { return parts.find(each.node) == std::vector{*selection}; });
        use((found == transforms.end() ? transforms.emplace_back(unmoved) : *found).fields());
        std::erase_if(transforms, [](const NodeTransform& each) { return each == NodeTransform{each.node}; });
    };
    const auto read = [=, this](const FieldForm::Use& use) {
        Workspace copy = m_hub.document.workspace();
        change(copy, use);
    };
    return keep(new FieldForm(read, [=, this](const FieldForm::Use& use, const QString& name, bool continues) {
        edit(name, Weight::Editing, continues, [&](Workspace& workspace) { change(workspace, use); });
    }));
}

void Inspector::addCameraPage() {
    QVBoxLayout* page = addPage(tr("Camera"));
    addGroup(page, tr("Lens"), {viewForm(&View::lensFields)});
    addGroup(page, tr("Placement"), {placementForm()});
    addGroup(page, tr("Range"), {viewForm(&View::rangeFields)});
}

void Inspector::addStereoPage() {
    QVBoxLayout* page = addPage(tr("Stereo"));
    m_comfort = plainLabel({}, true);
    m_comfort->setObjectName("comfort");
    addGroup(page, tr("Eyes"), {viewForm([](View& view) { return view.stereo.fields(); }, {keyOf(&Stereo::mode)})});
    addGroup(page, tr("Comfort"), {m_comfort, button(tr("Click a Point for the Screen Plane"), [this] {
                                       m_hub.setTool(Tool::ScreenPlane);
                                   })});
}

void Inspector::addLookPage() {
    QVBoxLayout* page = addPage(tr("Look"));
    const auto chooseEnvironment = [this] {
        const QString file =
            QFileDialog::getOpenFileName(this, tr("Environment"), {}, tr("Environments (*.hdr *.exr)"));
        if (!file.isEmpty())
            m_hub.edit(tr("Environment"), Weight::Editing,
                       [&](Workspace& workspace) { workspace.look.environment = file.toStdString(); });
    };
    addGroup(page, tr("Light"),
             {workspaceForm([](Workspace& workspace) { return workspace.look.lightFields(); }),
              button(tr("Environment from File…"), chooseEnvironment)});
    addGroup(page, tr("Drawing"),
             {viewForm(&View::shadingFields, {keyOf(&View::shading)}),
              workspaceForm([](Workspace& workspace) { return workspace.look.drawingFields(); })});
}

void Inspector::addScenePage() {
    QVBoxLayout* page = addPage(tr("Scene"));
    m_selection = plainLabel({}, true);
    addGroup(page, tr("Sections"), {new SectionList(m_hub)});
    addGroup(page, tr("Selection"), {m_selection, transformForm()});
    addGroup(page, tr("Model"),
             {workspaceForm([](Workspace& workspace) { return workspace.staging.fields(); },
                            {keyOf(&Staging::animation), keyOf(&Staging::time)})});
}

void Inspector::refresh() {
    for (FieldForm* form : m_forms)
        form->refresh();
    const Document& document = m_hub.document;
    const auto selection = document.selection();
    m_selection->setText(selection ? qt(displayName(document.scenes(), *selection))
                                   : tr("Click a part to move, turn or scale it."));

    const auto shown = m_hub.shown.find(document.activeViewport());
    if (shown == m_hub.shown.end() || !shown->second.frame.stereo.isOn())
        return m_comfort->setText(tr("Choose a stereo mode in the viewport's header."));
    const auto& [frame, parallax] = shown->second;
    const auto length = [metres = frame.stage->metresPerUnit()](double units) {
        return units == infinity ? tr("infinity") : qt(formatLength(units, metres, 3));
    };
    const auto percent = [](double share) { return QString::number(std::round(1000 * share) / 10 + 0.0, 'f', 1); };
    if (parallax)
        m_comfort->setText(tr("Eyes %1 apart, screen at %2.\nParallax from %3% to %4% of the width.\n%5")
                               .arg(length(frame.separation), length(frame.convergence), percent(parallax->nearest),
                                    percent(parallax->farthest), qt(divergenceWarning(frame, *parallax).value_or("")))
                               .trimmed());
}

} // namespace oriel
