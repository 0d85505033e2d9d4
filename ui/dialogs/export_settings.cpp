#include "ui/dialogs/export_settings.h"

#include "ui/viewport/view_commands.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScopedValueRollback>
#include <QTabWidget>

namespace oriel {

ExportSettings::ExportSettings(ViewportHub& hub, ExportChoices& choices)
    : m_hub(hub), m_choices(choices), m_presets(new QComboBox) {
    m_presets->setObjectName("preset");
    m_presets->setAccessibleName(tr("Preset"));
    m_presets->setPlaceholderText(tr("Choose a preset"));
    m_presets->setMaxVisibleItems(int(exportPresets().size()));
    for (const ExportPreset& preset : exportPresets())
        m_presets->addItem(tr(preset.label));
    connect(m_presets, &QComboBox::activated, this, &ExportSettings::applyPreset);

    auto* tabs = new QTabWidget;
    tabs->addTab(makeForm(&ExportChoices::pictureFields), tr("Picture"));
    tabs->addTab(makeForm(&ExportChoices::batchFields), tr("Sequence and Views"));
    tabs->addTab(makeForm(&ExportChoices::fileFields), tr("Files"));
    setMinimumWidth(fontMetrics().averageCharWidth() * 48);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(m_presets);
    column->addWidget(tabs);

    hub.document.observe(Change::Models | Change::Viewports | Change::ActiveViewport, this, [this] {
        if (!m_choices.followDocument(m_isSteering))
            return;
        emit swapped();
        refresh();
    });
    refresh();
}

FieldForm* ExportSettings::makeForm(Fields (ExportChoices::*fields)()) {
    const auto read = [=, this](const FieldForm::Use& use) { use((m_choices.*fields)()); };
    auto* form = new FieldForm(read, [=, this](const FieldForm::Use& use, const QString&, bool) {
        m_choices.edit([&] { read(use); });
        steerViewport(nullptr);
        refresh();
    });
    form->layout()->setContentsMargins(9, 9, 9, 9);
    return m_forms.emplace_back(form);
}

void ExportSettings::applyPreset(int index) {
    m_choices.choosePreset(size_t(index));
    steerViewport(exportPresets().at(size_t(index)).view);
    refresh();
}

void ExportSettings::steerViewport(const Preset* preset) {
    const QScopedValueRollback steering(m_isSteering, true);
    ViewCommands viewport(m_hub, m_hub.document.activeViewport());
    if (preset)
        viewport.applyPreset(*preset);
    if (m_choices.needsParallelViewport())
        viewport.showAsPlate();
}

void ExportSettings::refresh() {
    m_presets->setCurrentIndex(m_choices.preset() ? int(*m_choices.preset()) : -1);
    for (FieldForm* form : m_forms)
        form->refresh();
    emit changed();
}

} // namespace oriel
