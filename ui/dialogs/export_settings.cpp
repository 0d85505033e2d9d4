#include "ui/dialogs/export_settings.h"

#include "core/params/bind.h"
#include "ui/viewport/view_commands.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScopedValueRollback>
#include <QTabWidget>

namespace oriel {
namespace {

struct ExportPreset {
    const char* label;
    Assignments options;
    const char* ending = "";
    std::string_view viewPreset = {};
};

const std::vector<ExportPreset> presets = {
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "Screen picture"), {}},
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "4K"), {{"size", "3840x2160"}}},
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "8K 360°"), {{"size", "8192x4096"}}, "", "360"},
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "360° stereo"), {{"size", "4096x2048"}}, "", "vr360"},
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "Dome master"), {{"size", "4096x4096"}}, "", "dome"},
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "A4 plate"), {{"paper", "a4"}, {"scale-bar", "on"}}},
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "A3 plate"), {{"paper", "a3"}, {"scale-bar", "on"}}},
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "Sheet of six views"),
     {{"paper", "a4"}, {"scale-bar", "on"}, {"views", "standard"}},
     "pdf"},
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "Turntable video"),
     {{"size", "1280"}, {"sequence", "turntable"}},
     "mp4"},
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "Fly-through of saved views"),
     {{"size", "1280"}, {"sequence", "fly-through"}},
     "mp4"},
    {QT_TRANSLATE_NOOP("oriel::ExportSettings", "Video of the animation"),
     {{"size", "1280"}, {"sequence", "animation"}},
     "mp4"}};

/// What remains of the options when a preset is chosen: those that it has no say in.
ExportOptions keptFor(const ExportPreset& preset, ExportOptions options) {
    options.size.reset();
    options.paper.reset();
    options.views.clear();
    const bool isForPaper = hasAny(preset.options, {"paper"});
    if (!isForPaper) {
        options.scale.reset();
        options.dpi.reset();
        options.scaleBar = false;
    }
    if (isForPaper || preset.options.empty()) {
        options.sequence = Sequence::None;
        options.frameCount.reset();
        options.frames.reset();
    }
    return options;
}

} // namespace

ExportSettings::ExportSettings(ViewportHub& hub) : m_hub(hub), m_presets(new QComboBox) {
    m_presets->setObjectName("preset");
    m_presets->setAccessibleName(tr("Preset"));
    m_presets->setPlaceholderText(tr("Choose a preset"));
    m_presets->setMaxVisibleItems(int(presets.size()));
    for (const ExportPreset& preset : presets)
        m_presets->addItem(tr(preset.label));
    connect(m_presets, &QComboBox::activated, this, &ExportSettings::applyPreset);

    auto* tabs = new QTabWidget;
    tabs->addTab(makeForm([this] {
                     Field background = field(m_choice.background, *findField(Look().fields(), "background"));
                     Fields fields = m_choice.options.pictureFields();
                     const Fields page = m_choice.options.pageFields();
                     fields.insert(std::ranges::find(fields, "scale", &Field::key), page.front());
                     return fields + Fields{page.back(),
                                            suggesting(background, {"white", "black", "transparent", "environment"})};
                 }),
                 tr("Picture"));
    tabs->addTab(makeForm([this] { return m_choice.options.batchFields(); }), tr("Sequence and Views"));
    tabs->addTab(makeForm([this] { return m_choice.options.fileFields(); }), tr("Files"));
    setMinimumWidth(fontMetrics().averageCharWidth() * 48);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(m_presets);
    column->addWidget(tabs);
    connect(&hub.document, &Document::changed, this, &ExportSettings::followDocument);
    followDocument();
}

FieldForm* ExportSettings::makeForm(const std::function<Fields()>& fields) {
    const auto read = [=](const FieldForm::Use& use) { use(fields()); };
    auto* form = new FieldForm(read, [=, this](const FieldForm::Use& use, const QString&, bool) {
        const ExportOptions before = options();
        read(use);
        ExportOptions& after = m_choice.options;
        // Paper and pixels both give the size; the later choice counts.
        if (after.paper && after.size)
            before.paper ? after.paper.reset() : after.size.reset();
        if (after.paper != before.paper || after.sequence != before.sequence || after.views != before.views)
            m_choice.preset = -1;
        if (const auto isSingle =
                [](const ExportOptions& some) { return some.sequence == Sequence::None && some.views.empty(); };
            isSingle(after) && !isSingle(before))
            m_choice.ending.clear();
        suitViewport();
        refresh();
    });
    form->layout()->setContentsMargins(9, 9, 9, 9);
    return m_forms.emplace_back(form);
}

Assignments ExportSettings::overrides() const {
    if (m_choice.background)
        return {{"background", m_choice.background->text()}};
    if (options().scale && m_hub.document.workspace().look.hasPlainBackdrop())
        return {{"background", "white"}};
    return {};
}

void ExportSettings::applyPreset(int index) {
    const ExportPreset& preset = presets.at(size_t(index));
    m_choice = {keptFor(preset, options()), m_choice.background, index, preset.ending};
    for (const auto& [key, value] : preset.options)
        findField(m_choice.options.fields(), key)->setText(value);
    for (const Preset& view : viewPresets())
        if (view.name == preset.viewPreset)
            steer([&] { ViewCommands(m_hub, m_hub.document.activeViewport()).applyPreset(view); });
    suitViewport();
    refresh();
}

void ExportSettings::steer(const std::function<void()>& change) {
    const QScopedValueRollback steering(m_isSteering, true);
    change();
}

void ExportSettings::suitViewport() {
    const int viewport = m_hub.document.activeViewport();
    const bool needsParallel = options().scale || options().paper || options().scaleBar;
    if (needsParallel && options().views.empty() && !m_hub.viewOf(viewport).projection->traits().isParallel)
        steer([&] { ViewCommands(m_hub, viewport).showAsPlate(); });
}

void ExportSettings::followDocument() {
    const Workspace& workspace = m_hub.document.workspace();
    const ModelSource model = workspace.models.empty() ? ModelSource() : workspace.models.front();
    const std::string projection(m_hub.viewOf(m_hub.document.activeViewport()).projection->name());
    const std::string before = std::exchange(m_projection, projection);
    if (std::exchange(m_model, model).file != model.file) {
        m_otherChoices.clear();
        m_choice = {};
    } else if (before == projection || m_isSteering) {
        return;
    } else {
        m_otherChoices[before] = m_choice;
        m_choice = m_otherChoices[projection];
    }
    refresh();
}

void ExportSettings::refresh() {
    m_presets->setCurrentIndex(m_choice.preset);
    for (FieldForm* form : m_forms)
        form->refresh();
    emit changed();
}

} // namespace oriel
