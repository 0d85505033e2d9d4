#include "core/document/export_choices.h"

#include "core/camera/projections/fisheye.h"
#include "core/export/job/chosen_views.h"
#include "core/export/maps/map_job.h"
#include "core/params/bind.h"

namespace oriel {
namespace {

/// A value that has been given stays in sight, to be taken back.
void confine(Fields& fields, std::initializer_list<const void*> members, bool applies) {
    for (Field& field : fields)
        if (std::ranges::count(members, field.member) > 0)
            field.condition = {[applies] { return applies; }, "", true};
}

Fields applying(Fields fields) {
    std::erase_if(fields, std::not_fn(&Field::applies));
    return fields;
}

constexpr std::array titleBlockTexts = {&SheetOptions::project, &SheetOptions::title, &SheetOptions::number,
                                        &SheetOptions::author,  &SheetOptions::date,  &SheetOptions::credit};

bool hasTitles(const SheetOptions& sheet) {
    return std::ranges::any_of(titleBlockTexts, [&](auto text) { return !(sheet.*text).empty(); });
}

void copyTitles(const SheetOptions& from, SheetOptions& to) {
    for (const auto text : titleBlockTexts)
        to.*text = from.*text;
}

bool isOnePicture(const ExportOptions& options) {
    return options.sequence == Sequence::None && options.views.empty();
}

} // namespace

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
    kept.film.flight = options().film.flight;
    copyTitles(options().sheet, kept.sheet);
    if (const Texts views = viewsSuiting(preset, m_document.workspace().savedViews); !views.empty())
        kept.views = {views};
    return kept != options() || (preset.view && !viewportShows(*preset.view));
}

Fields ExportChoices::motionFields() {
    Fields fields = m_choice.options.batchFields();
    std::erase_if(fields, [this](const Field& field) { return field.member == &m_choice.options.views; });
    for (Field& field : fields)
        if (field.member == &m_choice.options.film.flight)
            std::ranges::transform(m_document.workspace().flights, std::back_inserter(field.choices), &Flight::name);
    confine(fields, {&m_choice.options.film.flight},
            options().sequence == Sequence::FlyThrough && !m_document.workspace().flights.empty());
    const bool isVideo = m_typedEnding == ".mp4" || m_typedEnding == ".mov";
    const FilmOptions& film = m_choice.options.film;
    if (options().sequence != Sequence::None) {
        confine(fields, {&film.codec, &film.soundFile}, isVideo);
        confine(fields, {&film.frameDigits, &film.resumes}, !isVideo && m_typedEnding != ".gif");
    }
    return fields;
}

Fields ExportChoices::fileFields() {
    const ExportOptions& own = m_choice.options;
    Fields fields = m_choice.options.fileFields();
    const bool showsOthers = !own.views.empty() || own.sequence == Sequence::FlyThrough;
    confine(fields, {&own.separateEyes}, showsOthers || activeView().stereo.isOn());
    confine(fields, {&own.separateFaces},
            showsOthers || !activeView().projection->traits().panels.front().name.empty());
    return fields;
}

Fields ExportChoices::sheetFields() {
    return m_choice.options.sheet.fields();
}

Fields ExportChoices::pictureFields() {
    ExportOptions& options = m_choice.options;
    Look look;
    const Field background = field(m_choice.background, *findField(look.fields(), keyOf(&Look::background)));
    Fields fields = options.pictureFields() + options.pageFields() + options.calibrationFields();
    const bool isLenticular = activeView().stereo.mode == StereoMode::Lenticular;
    confine(fields, {&options.printSize}, isLenticular);
    confine(fields, {&options.pitchStep}, isLenticular && options.isTestPattern);
    confine(fields, {&options.isTestPattern}, isLenticular || activeView().projection->traits().surrounds);
    // The paper is the other way to give a size, so it goes before the scale.
    const auto paper = std::ranges::find(fields, &options.paper, &Field::member);
    std::rotate(std::ranges::find(fields, &options.scale, &Field::member), paper, paper + 1);
    const bool isFlatStill =
        (product() == Product::Picture || product() == Product::Print) && activeView().stereo.mode != StereoMode::Quilt;
    confine(fields, {&options.paper, &options.scale, &options.dpi, &options.scaleBar}, isFlatStill);
    confine(fields, {&options.size}, !options.paper && !options.printSize);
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
    if (hasTitles(before.sheet) || hasTitles(after.sheet))
        m_titled = after.sheet;
    // Paper and pixels both give the size; the later choice counts.
    if (after.paper && after.size)
        before.paper ? after.paper.reset() : after.size.reset();

    if (after.printSize && after.size)
        before.printSize ? after.printSize.reset() : after.size.reset();
    // A flight and a list of views both give the way.
    if (after.sequence != Sequence::FlyThrough || (!after.views.empty() && before.views.empty()))
        after.film.flight.clear();
    else if (!after.film.flight.empty())
        after.views = {};
    if (isOnePicture(after) && !isOnePicture(before))
        m_choice.ending.clear();
}

void ExportChoices::choosePreset(size_t index) {
    const ExportPreset& preset = exportPresets().at(index);
    const std::optional<GroundLength> pixelSize = options().map.pixelSize;
    const std::string flight = options().film.flight;
    m_choice = {withPreset(options(), preset), m_choice.background, index, preset.ending,
                preset.view ? preset.view : m_choice.view};
    if (const auto& flights = m_document.workspace().flights;
        !flights.empty() && options().sequence == Sequence::FlyThrough)
        m_choice.options.film.flight = flight.empty() ? flights.front().name : flight;
    if (const Texts views = viewsSuiting(preset, m_document.workspace().savedViews); !views.empty())
        m_choice.options.views = {views};
    if (preset.product == Product::Map)
        m_choice.options.map.pixelSize = pixelSize.value_or(usualPixelSize(*m_document.stage()));
    if (ending() == "pdf")
        restoreTitleBlock();
}

void ExportChoices::restoreTitleBlock() {
    for (const SavedExport& saved : m_document.workspace().savedExports)
        if (!m_titled && hasTitles(saved.options.sheet))
            m_titled = saved.options.sheet;
    if (m_titled)
        copyTitles(*m_titled, m_choice.options.sheet);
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

void ExportChoices::chooseFlight(const std::string& flight) {
    if (product() != Product::Film) {
        chooseProduct(Product::Film);
        m_choice.preset.reset();
        m_choice.options.size.reset(); // What suits the projection.
    }
    m_choice.options.sequence = Sequence::FlyThrough;
    m_choice.options.views = {};
    m_choice.options.film.flight = flight;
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
        m_titled.reset();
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
    const bool isFlyThrough = options().sequence == Sequence::FlyThrough && options().film.flight.empty();
    const bool isTour = lowerCase(output).ends_with(".html");
    const bool showsOtherViews = !options().views.empty() || isFlyThrough;
    // As do a viewport's stereo and traced light, where all views become one film or one tour.
    if (View shown = activeView(); isFlyThrough || isTour) {
        Stereo mono;
        if (isTour && !shown.projection->traits().sphereSpan) // Eyes that were set for a screen.
            shown.stereo.separation.reset();
        if (isTour)
            shown.stereo = {.mode = shown.stereo.isOn() ? StereoMode::TopBottom : StereoMode::Off,
                            .separation = shown.stereo.separation};
        if (shown.stereo.isOn())
            job.overrides.add(Overrides(differences(applying(shown.stereoFields()), mono.fields())));
        if (shown.isTraced && canBeTraced(shown.shading))
            job.overrides.set(&View::isTraced, true).set(&View::shading, shown.shading);
        if (isFlyThrough && shown.projection->traits().surrounds)
            job.overrides
                .add(Overrides(differences(applying(shown.projection->fields()),
                                           AnyProjection::named(shown.projection->name())->fields())))
                .set(shown.projection);
    }
    if (m_choice.view && m_choice.view == viewPreset(m_choice.view->name) && showsOtherViews && !isTour &&
        !options().views.is(ViewGroup::Layout) && !options().scale && !options().paper && viewportShows(*m_choice.view))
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
    const ExportJob wanted = job(ending() == "html" || ending() == "vr.jpg" ? "name." + ending() : "");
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
