#include "ui/inspector/inspector_page.h"

#include "core/view/finds/opened_vessel.h"
#include "core/view/finds/relief_map.h"
#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QLabel>

namespace oriel {
namespace {

View decidedView(View view, const Frame& frame) {
    if (view.projection->name() == frame.camera.projection->name())
        view.projection = frame.camera.projection;
    view.aspect = frame.camera.aspect;
    view.hither = frame.camera.range.hither;
    view.yon = frame.camera.range.yon;
    view.stereo.separation = frame.separation;
    view.stereo.convergence = frame.convergence;
    view.annotation.chosen = frame.annotations;
    if (frame.relief)
        view.relief = {view.relief.castsShadows, frame.relief->size, frame.relief->base};
    if (frame.vessel)
        view.vessel.sectionAt = frame.vessel->layout.sectionAzimuth;
    return view;
}

} // namespace

InspectorPage::InspectorPage(ViewportHub& hub) : m_hub(hub), m_column(new QVBoxLayout(new QWidget)) {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(fontMetrics().averageCharWidth() * 50);
    m_column->setContentsMargins(9, 9, 3, 9);
    m_column->setSpacing(14);
    m_column->addStretch();
    m_column->parentWidget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setWidget(m_column->parentWidget());
}

QWidget* InspectorPage::addGroup(const QString& title, std::initializer_list<QWidget*> widgets) {
    auto* group = new QWidget;
    auto* column = new QVBoxLayout(group);
    column->setContentsMargins(0, 0, 0, 0);
    if (!title.isEmpty())
        column->addWidget(headingLabel(title));
    for (QWidget* widget : widgets)
        column->addWidget(widget);
    m_column->insertWidget(m_column->count() - 1, group);
    return group;
}

void InspectorPage::refresh() {
    std::ranges::for_each(m_forms, &FieldForm::refresh);
}

const ViewportHub::Shown* InspectorPage::shown() const {
    const auto found = m_hub.shown.find(m_hub.document.activeViewport());
    return found == m_hub.shown.end() || found->second.frame.stage->scenes() != m_hub.document.scenes()
               ? nullptr
               : &found->second;
}

FieldForm* InspectorPage::form(FieldForm::Source source, Texts leftOut) {
    source.scale = [this] {
        return LengthScale{m_hub.document.stage()->metresPerUnit(), shown() ? shown()->frame.stage->size() : 1};
    };
    return m_forms.emplace_back(new FieldForm(std::move(source), std::move(leftOut)));
}

FieldForm::Source InspectorPage::sourceOf(const Lend& lend, Weight weight) {
    const auto read = [=, this](const FieldForm::Use& use) {
        Workspace copy = m_hub.document.workspace();
        lend(copy, use);
    };
    const auto write = [=, this](const FieldForm::Use& use, const QString& name, bool continues) {
        if (!continues)
            m_gesture = m_hub.document.newGesture();
        m_hub.document.edit(
            name, weight, [&](Workspace& workspace) { lend(workspace, use); }, m_gesture);
    };
    return {read, write};
}

FieldForm* InspectorPage::viewForm(const std::function<Fields(View&)>& fieldsOf, Texts leftOut) {
    const auto active = [this] { return m_hub.viewOf(m_hub.document.activeViewport()); };
    FieldForm::Source source = sourceOf([=, this](Workspace& workspace, const FieldForm::Use& use) {
        View view = active();
        use(fieldsOf(view));
        workspace.setView(m_hub.document.activeViewport(), view);
    });
    source.usual = [=](const FieldForm::Use& use) {
        View view{.projection = AnyProjection::named(active().projection->name())};
        use(fieldsOf(view));
    };
    source.inForce = [=, this](const FieldForm::Use& use) {
        View view = shown() ? decidedView(active(), shown()->frame) : active();
        use(fieldsOf(view));
    };
    return form(source, std::move(leftOut));
}

FieldForm* InspectorPage::workspaceForm(const std::function<Fields(Workspace&)>& fieldsOf, Texts leftOut) {
    FieldForm::Source source =
        sourceOf([=](Workspace& workspace, const FieldForm::Use& use) { use(fieldsOf(workspace)); });
    source.usual = [=](const FieldForm::Use& use) {
        Workspace fresh;
        use(fieldsOf(fresh));
    };
    source.inForce = [=, this](const FieldForm::Use& use) {
        const auto stage = m_hub.document.stage();
        Workspace decided{.staging = {stage->upAxis(), unitOfSize(stage->metresPerUnit())}};
        if (shown())
            decided.look = decidedLook(m_hub.document.workspace().look, *shown()->frame.stage, shown()->frame.eyeSize,
                                       shown()->frame.isTraced);
        if (shown() && shown()->frame.relief)
            decided.look.colourRange = shown()->frame.look.colourRange;
        use(fieldsOf(decided));
    };
    return form(source, std::move(leftOut));
}

} // namespace oriel
