#include "core/document/export_choices.h"

#include "core/camera/projections/cube_map.h"
#include "core/camera/projections/fisheye.h"
#include "core/export/job/chosen_views.h"
#include "core/export/maps/map_job.h"
#include "core/params/bind.h"

namespace oriel {
namespace {

const Preset* viewPreset(std::string_view name) {
    return &*std::ranges::find(viewPresets(), name, &Preset::name);
}

/// Keeps those of the options that the preset has no say in.
ExportOptions withPreset(ExportOptions options, const ExportPreset& preset) {
    ExportOptions own;
    own.assign(preset.options);
    options.size.reset();
    options.paper.reset();
    options.views = {};
    options.day.hours.reset();
    // What was typed for the title block stays, from one kind of sheet to another.
    const SheetOptions before = std::exchange(options.sheet, {});
    if (std::string_view(preset.ending) == "pdf")
        for (const auto text : {&SheetOptions::project, &SheetOptions::title, &SheetOptions::number,
                                &SheetOptions::author, &SheetOptions::date, &SheetOptions::credit})
            options.sheet.*text = before.*text;
    options.map = {.crs = preset.product == Product::Map ? options.map.crs : std::nullopt};
    if (!own.paper) {
        options.scale.reset();
        options.dpi.reset();
        options.scaleBar = false;
    }
    if (own.paper || preset.options.empty()) {
        options.sequence = Sequence::None;
        options.frameCount.reset();
        options.frames.reset();
    }
    options.assign(preset.options);
    return options;
}

/// A value that has been given stays in sight, to be taken back.
void confine(Fields& fields, std::initializer_list<const void*> members, bool applies) {
    for (Field& field : fields)
        if (std::ranges::count(members, field.member) > 0)
            field.condition = {[applies] { return applies; }, "", true};
}

bool isOnePicture(const ExportOptions& options) {
    return options.sequence == Sequence::None && options.views.empty();
}

} // namespace

const std::vector<ExportPreset>& exportPresets() {
    static const std::vector<ExportPreset> presets = {
        {Product::Picture, QT_TRANSLATE_NOOP("oriel::ExportSettings", "Screen picture"), {}},
        {Product::Picture, QT_TRANSLATE_NOOP("oriel::ExportSettings", "4K"), {{"size", "3840x2160"}}},
        {Product::Panorama,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "8K 360°"),
         {{"size", "8192x4096"}},
         "",
         viewPreset("360")},
        {Product::Panorama,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "360° stereo"),
         {{"size", "4096x2048"}},
         "",
         viewPreset("vr360")},
        {Product::Dome,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Dome master"),
         {{"size", "4096x4096"}},
         "",
         viewPreset("dome")},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "A4 plate"),
         {{"paper", "a4"}, {"scale-bar", "on"}}},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "A3 plate"),
         {{"paper", "a3"}, {"scale-bar", "on"}}},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Sheet of six views"),
         {{"paper", "a4"}, {"scale-bar", "on"}, {"views", "standard"}},
         "pdf"},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Drawing set of the saved views"),
         {{"paper", "a3"}, {"views", "saved"}, {"title-block", "on"}},
         "pdf"},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Plate of finds"),
         {{"paper", "a4"}, {"finds", "on"}},
         "pdf"},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Cross of a tablet"),
         {{"paper", "a4"}, {"sheet", "cross"}},
         "pdf"},
        {Product::Print, QT_TRANSLATE_NOOP("oriel::ExportSettings", "Figure as SVG"), {}, "svg"},
        {Product::Print, QT_TRANSLATE_NOOP("oriel::ExportSettings", "Drawing for CAD"), {}, "dxf"},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Turntable video"),
         {{"size", "1280"}, {"sequence", "turntable"}},
         "mp4"},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Fly-through of saved views"),
         {{"size", "1280"}, {"sequence", "fly-through"}},
         "mp4"},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Video of the animation"),
         {{"size", "1280"}, {"sequence", "animation"}},
         "mp4"},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Sun through a day"),
         {{"size", "1280"}, {"sequence", "day"}},
         "mp4"},
        {Product::Map, QT_TRANSLATE_NOOP("oriel::ExportSettings", "Map for GIS"), {}, "tif"},
        {Product::Map,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Map with heights"),
         {{"heights", "{model}-heights.tif"}},
         "tif"}};
    return presets;
}

ExportChoices::ExportChoices(const Document& document) : m_document(document) {
    followDocument(false);
}

const View& ExportChoices::activeView() const {
    return m_document.workspace().viewports.at(m_document.activeViewport()).view;
}

Product ExportChoices::product() const {
    const AnyProjection& projection = activeView().projection;
    if (options().sequence != Sequence::None)
        return Product::Film;
    if (options().map.isAsked())
        return Product::Map;
    if (options().scale || options().paper || options().sheet != SheetOptions() || ending() == "svg" ||
        ending() == "dxf")
        return Product::Print;
    if (projection->name() == Fisheye::key)
        return Product::Dome;
    return projection->traits().surrounds ? Product::Panorama : Product::Picture;
}

bool ExportChoices::hasLeftPreset() const {
    if (!m_choice.preset)
        return false;
    const ExportPreset& preset = exportPresets().at(*m_choice.preset);
    ExportOptions kept = withPreset(options(), preset);
    if (preset.product == Product::Map)
        kept.map.pixelSize = options().map.pixelSize;
    return kept != options() || (preset.view && !viewportShows(*preset.view));
}

Fields ExportChoices::motionFields() {
    Fields fields = m_choice.options.batchFields();
    std::erase_if(fields, [this](const Field& field) { return field.member == &m_choice.options.views; });
    return fields;
}

Fields ExportChoices::fileFields() {
    const ExportOptions& own = m_choice.options;
    Fields fields = m_choice.options.fileFields();
    const bool showsOthers = !own.views.empty() || own.sequence == Sequence::FlyThrough;
    confine(fields, {&own.separateEyes}, showsOthers || activeView().stereo.isOn());
    confine(fields, {&own.separateFaces}, showsOthers || activeView().projection->name() == CubeMap::key);
    return fields;
}

Fields ExportChoices::sheetFields() {
    return m_choice.options.sheet.fields();
}

Fields ExportChoices::pictureFields() {
    ExportOptions& options = m_choice.options;
    Look look;
    const Field background = field(m_choice.background, *findField(look.fields(), keyOf(&Look::background)));
    Fields fields = options.pictureFields() + options.pageFields();
    // The paper is the other way to give a size, so it goes before the scale.
    const auto paper = std::ranges::find(fields, &options.paper, &Field::member);
    std::rotate(std::ranges::find(fields, &options.scale, &Field::member), paper, paper + 1);
    const bool isFlatStill = product() == Product::Picture || product() == Product::Print;
    confine(fields, {&options.paper, &options.scale, &options.dpi, &options.scaleBar}, isFlatStill);
    confine(fields, {&options.size}, !options.paper);
    confine(fields, {&options.day.showsTime},
            m_document.workspace().look.daylight.placesSun() || options.sequence == Sequence::Day ||
                !options.views.empty());
    confine(fields, {&options.showsMeasurements}, !m_document.workspace().marks.empty() || !options.views.empty());
    return fields + Fields{suggesting(background, {"white", "black", "transparent", "environment"})};
}

void ExportChoices::edit(const std::function<void()>& setFields) {
    const ExportOptions before = options();
    setFields();
    ExportOptions& after = m_choice.options;
    // Paper and pixels both give the size; the later choice counts.
    if (after.paper && after.size)
        before.paper ? after.paper.reset() : after.size.reset();

    if (isOnePicture(after) && !isOnePicture(before))
        m_choice.ending.clear();
}

void ExportChoices::choosePreset(size_t index) {
    const ExportPreset& preset = exportPresets().at(index);
    const std::optional<GroundLength> pixelSize = options().map.pixelSize;
    m_choice = {withPreset(options(), preset), m_choice.background, index, preset.ending,
                preset.view ? preset.view : m_choice.view};
    if (preset.product == Product::Map)
        m_choice.options.map.pixelSize = pixelSize.value_or(usualPixelSize(*m_document.stage()));
}

size_t ExportChoices::chooseProduct(Product product) {
    const auto& presets = exportPresets();
    const auto index = size_t(std::ranges::find(presets, product, &ExportPreset::product) - presets.begin());
    m_choice.options = withPreset(options(), presets.front());
    choosePreset(index);
    return index;
}

void ExportChoices::chooseViews(const ViewList& views) {
    SheetOptions& sheet = m_choice.options.sheet;
    const Texts& before = m_choice.options.views.entries;
    const auto isGone = [&](const auto& entry) {
        return std::ranges::count(views.entries, entry.view) == 0 && views.entries != before;
    };
    std::erase_if(sheet.scales, isGone);
    std::erase_if(sheet.places, isGone);
    std::erase_if(sheet.crops, isGone);
    edit([&] { m_choice.options.views = views; });
}

void ExportChoices::takeFrom(const SavedExport& saved) {
    Assignments flags = saved.showsViewport() ? Assignments() : saved.overrides.flags();
    std::erase_if(flags, [](const Assignment& flag) { return flag.key == keyOf(&Look::background); });
    m_choice = {.options = saved.options, .overrides = Overrides(flags)};
    Look look;
    saved.overrides.assignTo(look.fields());
    if (saved.overrides.sets(&Look::background))
        m_choice.background = look.background;
}

bool ExportChoices::needsParallelViewport() const {
    return (options().scale || options().paper || options().scaleBar) && options().views.empty() &&
           !activeView().projection->traits().hasScale();
}

bool ExportChoices::followDocument(bool takesAlong) {
    const std::vector<ModelSource>& models = m_document.workspace().models;
    const std::filesystem::path model = models.empty() ? std::filesystem::path() : models.front().file;
    const std::string projection(activeView().projection->name());
    const std::string before = std::exchange(m_projection, projection);
    if (std::exchange(m_model, model) != model) {
        m_otherChoices.clear();
        m_choice = {};
        return true;
    }
    if (before == projection || takesAlong)
        return false;
    m_otherChoices[before] = m_choice;
    m_choice = m_otherChoices[projection];
    return true;
}

bool ExportChoices::viewportShows(const Preset& preset) const {
    Shot shot{activeView()};
    Overrides().set(preset).applyTo(shot, *m_document.stage());
    return shot.view.projection == activeView().projection && shot.view.stereo == activeView().stereo;
}

ExportJob ExportChoices::job(const std::string& output) const {
    ExportJob job = exportJobFor(m_document);
    job.options = options();
    job.output = output;
    if (std::string& heights = job.options.map.heightsFile; !heights.empty())
        heights = (std::filesystem::path(output).parent_path() / heights).string();
    if (!job.options.showsLabels && m_document.workspace().viewports.at(m_document.activeViewport()).isComparing() &&
        options().sequence != Sequence::FlyThrough && !lowerCase(output).ends_with(".exr"))
        job.options.showsLabels = true;
    job.overrides = m_choice.overrides;
    if (m_choice.background)
        job.overrides.set(&Look::background, *m_choice.background);
    else if (options().scale && job.shot.look.hasPlainBackdrop())
        job.overrides.set(&Look::background, Background::white());
    // A preset's camera has gone into the viewport, and must reach the other views too.
    const bool showsOtherViews = !options().views.empty() || options().sequence == Sequence::FlyThrough;
    if (m_choice.view && showsOtherViews && !options().views.is(ViewGroup::Layout) && !options().scale &&
        !options().paper && viewportShows(*m_choice.view))
        job.overrides.set(*m_choice.view);
    // The command line's sheet is of six sides unless told otherwise; the window's is of what it shows.
    const SheetOptions& sheet = options().sheet;
    const bool showsSides =
        sheet.showsFinds || sheet.arrangement.value_or(SheetArrangement::Packed) != SheetArrangement::Packed;
    const std::string fileEnding = lowerCase(std::filesystem::path(output).extension().string());
    if (options().views.empty() && !showsSides &&
        (fileEnding == ".pdf" || fileEnding == ".svg" || fileEnding == ".dxf" || sheet.arrangement ||
         sheet.hasTitleBlock == true))
        job.options.views = ViewList::of(ViewGroup::Active);
    return job;
}

std::filesystem::path ExportChoices::suggestedFile(const std::filesystem::path& folder) const {
    const ExportJob wanted = job({});
    std::filesystem::path name = suggestedName(wanted);
    if (!ending().empty())
        name.replace_extension(ending());
    const size_t modelPart = wanted.source.value_or(SourceLabel::of(wanted.scenes)).model.size();
    std::filesystem::path file = folder / name;
    std::error_code unreadable;
    for (int number = 2; std::filesystem::exists(file, unreadable); ++number)
        file = folder / name.string().insert(modelPart, "-" + std::to_string(number));
    return file;
}

} // namespace oriel
