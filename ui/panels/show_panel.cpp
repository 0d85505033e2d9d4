#include "ui/panels/show_panel.h"

#include "core/document/document_exports.h"
#include "ui/common/widgets.h"
#include "ui/inspector/field_form.h"
#include "ui/panels/panel_parts.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QGuiApplication>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QToolButton>

namespace oriel {

ShowPanel::ShowPanel(ViewportHub& hub, ShowControl& control)
    : m_hub(hub), m_control(control), m_outputs(new QListWidget),
      m_outputForm(makeForm(std::bind_front(&ShowPanel::outputFields, this))),
      m_setupForm(makeForm([](Workspace& workspace) { return workspace.show.fields(); })), m_run(new QPushButton),
      m_alignment(new QCheckBox(tr("Alignment frame"))), m_tracking(new QCheckBox),
      m_centre(new QPushButton(tr("Centre the Head"))) {
    m_outputs->setObjectName("showOutputs");
    m_outputs->setAccessibleName(tr("Show outputs"));
    m_outputs->setSpacing(2);
    m_run->setToolTip(tr("On an output, Space plays the flight and Esc ends the show"));
    const auto add = [this] {
        m_control.addOutput();
        m_outputs->setCurrentRow(m_outputs->count() - 1, QItemSelectionModel::ClearAndSelect);
    };
    const auto remove = [this] {
        const std::vector<size_t> rows = selectedRowsOf(*m_outputs);
        m_outputs->clearSelection();
        m_hub.edit(tr("Remove show output"), Weight::Arranging,
                   [&](Workspace& workspace) { eraseRows(workspace.show.outputs, rows); });
    };
    auto* bottom = new QWidget;
    auto* column = new QVBoxLayout(bottom);
    column->setContentsMargins(0, 0, 0, 0);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{m_outputForm, m_run, m_alignment, m_setupForm, m_tracking, m_centre})
        column->addWidget(widget);
    layOutPanel(*this,
                buttonRow(toolButton("plus", tr("Add an output of this viewport"), add), *m_outputs,
                          {toolButton("minus", tr("Remove (Del)"), remove)}),
                *m_outputs, tr("A show output fills a screen with a viewport's picture, and with nothing else."),
                bottom);

    connect(m_run, &QPushButton::clicked, this, [this] { m_control.setRunning(!m_control.isRunning()); });
    connect(m_alignment, &QCheckBox::clicked, &control, &ShowControl::toggleAlignmentFrame);
    connect(m_tracking, &QCheckBox::clicked, &control, &ShowControl::setTracking);
    connect(m_centre, &QPushButton::clicked, &control, &ShowControl::centreHead);
    connect(m_outputs, &QListWidget::itemSelectionChanged, this, &ShowPanel::refresh);
    connect(&control, &ShowControl::changed, this, &ShowPanel::refresh);
    hub.document.observe(Change::Show | Change::Viewports, this, [this] { refresh(); });
    refresh();
}

FieldForm* ShowPanel::makeForm(const std::function<Fields(Workspace&)>& fieldsOf) {
    const auto read = [=, this](const FieldForm::Use& use) {
        Workspace copy = m_hub.document.workspace();
        use(fieldsOf(copy));
    };
    const auto write = [=, this](const FieldForm::Use& use, const QString& name, bool continues) {
        m_gesture = continues ? m_gesture : m_hub.document.newGesture();
        m_hub.document.edit(
            name, Weight::Arranging, [&](Workspace& workspace) { use(fieldsOf(workspace)); }, m_gesture);
    };
    const auto usual = [](const FieldForm::Use& use) {
        ShowSetup setup;
        ShowOutput output;
        use(setup.fields() + output.fields());
    };
    return new FieldForm({read, write, usual});
}

Fields ShowPanel::outputFields(Workspace& workspace) const {
    const auto row = size_t(m_outputs->currentRow());
    if (row >= workspace.show.outputs.size())
        return {};
    ShowOutput& output = workspace.show.outputs[row];
    Fields fields = output.fields();
    for (const QScreen* screen : QGuiApplication::screens())
        fields[0].choices.push_back(screen->name().toStdString());
    if (const auto shown = workspace.viewports.find(output.viewport); shown != workspace.viewports.end())
        for (const Panel& panel : shown->second.view.projection->traits().panels)
            if (!panel.name.empty())
                fields[1].choices.emplace_back(panel.name);
    fields[1].condition = {[hasWalls = !fields[1].choices.empty()] { return hasWalls; }, "", true};
    return fields;
}

void ShowPanel::refresh() {
    const Workspace& workspace = m_hub.document.workspace();
    const QSignalBlocker quiet(m_outputs);
    setRowCount(*m_outputs, workspace.show.outputs.size());
    for (int row = 0; row < m_outputs->count(); ++row) {
        const ShowOutput& output = workspace.show.outputs[size_t(row)];
        const auto shown = workspace.viewports.find(output.viewport);
        const QString source =
            shown == workspace.viewports.end() ? tr("Active viewport") : choiceLabel(viewportName(shown->second.view));
        m_outputs->item(row)->setText(tr("%1 on %2")
                                          .arg(output.wall.empty() ? source : source + ", " + qt(output.wall),
                                               output.screen.empty() ? tr("the last screen") : qt(output.screen)));
    }
    m_outputForm->setVisible(m_outputs->selectedItems().size() == 1);
    m_outputForm->refresh();
    m_setupForm->refresh();
    m_run->setText(m_control.isRunning() ? tr("End the Show") : tr("Start the Show"));
    m_alignment->setChecked(m_control.showsAlignmentFrame());
    m_tracking->setChecked(m_control.isTracking());
    m_tracking->setText(m_control.isTracking() && !m_control.hasHeardTracker()
                            ? tr("Track the head (waiting for opentrack)")
                            : tr("Track the head"));
    m_centre->setEnabled(m_control.hasHeardTracker());
}

} // namespace oriel
