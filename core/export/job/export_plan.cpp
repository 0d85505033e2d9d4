#include "core/export/job/export_plan.h"

#include "core/export/job/chosen_views.h"
#include "core/export/job/day_sequence.h"
#include "core/export/job/film_checks.h"
#include "core/export/job/idle_flags.h"
#include "core/export/job/pictures.h"
#include "core/export/job/plate_views.h"
#include "core/export/job/players_hints.h"
#include "core/export/job/sheet_plan.h"
#include "core/export/job/sizing.h"
#include "core/export/maps/map_job.h"
#include "core/export/maps/planned_map.h"
#include "core/export/sheet/sheet_writer.h"
#include "core/export/tour/tour_plan.h"
#include "core/view/comfort.h"
#include "core/view/finds/find_framing.h"
#include "core/view/finds/opened_vessel.h"
#include "core/view/frame.h"
#include "core/view/framing/framing.h"

#include <algorithm>

namespace oriel {
namespace {

namespace fs = std::filesystem;

/// Hands out a job's file names: each once, and none that the job reads.
class NameGiver {
public:
    NameGiver(const ExportJob& job, const std::vector<NamedShot>& views)
        : m_source(job.source.value_or(SourceLabel::of(job.scenes))), m_folder(job.folder),
          m_inputs(inputsOf(job.scenes)) {
        m_inputs.add(job.otherInputs);
        const auto protect = [this](const Look& look) {
            m_inputs.add(look.hasEnvironmentFile() ? look.environment.value_or("") : "");
        };
        protect(job.shot.look);
        std::ranges::for_each(job.savedViews, protect, &NamedView::look);
        m_inputs.add(job.options.film.soundFile);
        for (const NamedShot& view : views) {
            protect(view.shot.look);
            m_inputs.add(view.shot.view.warpFile);
        }
        if (job.output.find("{hints}") != std::string::npos)
            m_source.hints = playersHints(views, job.options, job.output);
    }

    fs::path give(const std::string& flag, const std::string& pattern, const PictureLabels& labels = {},
                  const std::string& addedEnding = {}) {
        if (pattern.empty())
            return {};
        fs::path file = filledName(pattern, m_source, labels).concat(addedEnding);
        if (!m_folder.empty())
            file = fileWithin(m_folder, file, flag);
        m_inputs.protectFrom(file, flag);
        if (std::error_code ignored;
            !m_taken.insert(fs::weakly_canonical(fs::absolute(file), ignored) / file.filename()).second)
            throw FieldError(flag, "two files would both be called " + inQuotes(file.string()));
        return file;
    }

    FileNaming naming() {
        return [this](const std::string& flag, const std::string& pattern, const PictureLabels& labels) {
            return give(flag, pattern, labels);
        };
    }

private:
    SourceLabel m_source;
    fs::path m_folder;
    InputFiles m_inputs;
    std::set<fs::path> m_taken;
};

void checkEndings(const ExportOptions& options) {
    if (!options.depthFile.empty())
        depthFormatOf(options.depthFile);
    if (!options.cameraFile.empty() && lowerCase(fs::path(options.cameraFile).extension().string()) != ".json")
        throw FieldError(keyOf(&ExportOptions::cameraFile), inQuotes(options.cameraFile) + " must end in .json");
}

/// The one asked for, or else the largest usual one at which every view fits the paper.
PlanScale scaleOnPaper(const std::vector<NamedShot>& views, const ExportOptions& options, const StageSource& stages) {
    double largest = infinity;
    for (const NamedShot& view : views)
        largest = std::min(largest, largestRatioOn(options.paper.value(), view.shot.view, *stages.get(view.shot)));
    return scaleWithin(largest, options.scale);
}

void sortIntoFiles(ExportPlan& plan, std::vector<Picture> pictures, const ExportJob& job, NameGiver& names) {
    const std::string depthFlag = keyOf(&ExportOptions::depthFile);
    std::map<PictureLabels, size_t> fileOf;
    for (Picture& picture : pictures) {
        picture.depthFile = names.give(depthFlag, job.options.depthFile, picture.labels);
        nameMapFiles(picture, job, [&](const std::string& flag, const std::string& pattern, const std::string& added) {
            return names.give(flag, pattern, picture.labels, added);
        });
        // A video holds all its frames, and some stills both eyes.
        PictureLabels labels = picture.labels;
        labels.erase(plan.format->kind == FileKind::Video ? "frame" : (plan.format->holdsBothEyes() ? "eye" : ""));
        if (fileOf.try_emplace(labels, plan.files.size()).second)
            plan.files.push_back({names.give(outputFlag, job.output, labels)});
        plan.files[fileOf[labels]].pictures.push_back(std::move(picture));
    }
}

/// Whether a model lies, as placed or in its file, as far out as only a map's grid puts things.
bool hasSurveyCoordinates(const Stage& stage) {
    constexpr double leastOffset = 50'000; // In model units; a site's own grid starts at a few thousand.
    return std::ranges::any_of(stage.instances(), [&](const Instance& instance) {
        const glm::dvec3 placed = instance.bounds.centre();
        const glm::dvec3 own = glm::inverse(stage.worldFromModel(instance.node.model)) * glm::dvec4(placed, 1);
        return std::max(glm::length(placed), glm::length(own)) > std::max(leastOffset, 5 * stage.size());
    });
}

void addWarnings(ExportPlan& plan, const ExportJob& job) {
    const Shot& first = plan.files[0].pictures[0].parts[0].shot;
    const auto stage = plan.stages->get(first);
    if (stage->instances().empty() && !job.scenes.empty() && !job.options.views.is(ViewGroup::Layout))
        plan.warnings.emplace_back("every part is hidden, so the picture shows only its background");
    for (const Section& cut : stage->sections()) {
        const Box& box = stage->bounds();
        const bool showsOnlyTheCut = first.view.shading == Shading::Profile || first.staging.slice;
        const glm::dvec4 margin(0, 0, 0, first.staging.slice.value_or(0) / 2);
        if (!box.empty() &&
            (box.isBehind(cut.keptSide() + margin) || (showsOnlyTheCut && box.isBehind(margin - cut.keptSide()))))
            plan.warnings.push_back("--section " + cut.text() +
                                    " misses the model, so the picture may be empty; oriel info gives its bounds");
    }
    if (const auto warning = unitsWarning(*stage); warning && (plan.options.scale || plan.options.scaleBar))
        plan.warnings.push_back(*warning);
    if (isVesselDrawing(first.view) && !stage->instances().empty())
        for (const std::string& doubt : VesselLayout(*stage, first.view.vessel).vessel->doubts)
            plan.warnings.push_back("its figures and sizes as a vessel are uncertain: " + doubt);
    if (first.view.stereo.isLightField() && !plan.options.isTestPattern)
        if (const auto warning =
                lightFieldWarning(makeFrame(stage, first.view, first.look, plan.files[0].pictures[0].parts[0].eyeSize)))
            plan.warnings.push_back(*warning);
    const bool storesView = job.options.embedsView && !job.output.empty() && plan.format->kind != FileKind::Video &&
                            !plan.tour && !makesSheet(job) && plan.files[0].pictures[0].parts.size() == 1;
    addMapWarnings(plan, hasSurveyCoordinates(*stage));
    if (storesView && !isGeoTiff(plan) && hasSurveyCoordinates(*stage))
        plan.warnings.emplace_back("the picture's metadata gives away the model's survey coordinates; to leave them "
                                   "out, set --embed-view off");
    // Nobody typed this size, and a wrong unit is its usual cause.
    if (const glm::dvec2 size = plan.size(); plan.options.scale && !plan.sheet && size.x * size.y > 1e9)
        plan.warnings.push_back("at this scale the picture is " + formatNumber(size.x) + " × " + formatNumber(size.y) +
                                " pixels, for a model " + formatLength(stage->size(), stage->metresPerUnit()) +
                                " across; if that is wrong, give --units");
    if (job.options.quality != ExportOptions().quality && !plan.format->hasQuality)
        plan.warnings.emplace_back("--quality has no effect on " + std::string(plan.format->name));
    std::ranges::copy(idleOverrides(plan, job.overrides), std::back_inserter(plan.warnings));
}

/// The chosen ones, once it is known that each can be drawn.
std::vector<NamedShot> checkedViews(const ExportJob& job, const StageSource& stages) {
    std::vector<NamedShot> views = chosenViews(job, stages);
    for (const NamedShot& view : views)
        validate(view.shot.view, *stages.get(view.shot));
    checkMapOptions(job, views, stages);
    return views;
}

ExportPlan emptyPlan(const ExportJob& job) {
    ExportPlan plan{std::make_shared<const StageSource>(job.scenes), &formatOf(job.output), job.options};
    plan.warnings = job.options.check();
    checkEndings(job.options);
    checkSheetOptions(job);
    checkFilmOptions(job);
    plan.flight = flightOf(job);
    plan.savedViews = job.savedViews;
    for (NamedView& saved : plan.savedViews)
        if (!saved.keeps.contains(Keep::Cut))
            saved.keep(Keep::Cut, &job.shot);
    return plan;
}

/// Returns the warnings that it would have by itself, but for that of its unit.
Texts addFind(SheetSource& source, const FindSource& find, const ExportJob& job) {
    ExportPlan alone = emptyPlan(job);
    const std::vector<NamedShot> views = checkedViews(job, *alone.stages);
    alone.options.scale.reset();
    alone.options.scaleBar = false;
    for (const NamedShot& view : views)
        alone.files.push_back({{}, {Picture::of(view.shot, {1, 1})}});
    addWarnings(alone, job);
    const auto open = [open = find.open](const Progress& progress) {
        return std::make_shared<const StageSource>(open(progress).scenes);
    };
    source.add({find.name, open}, job, views, *alone.stages);
    return alone.warnings;
}

/// One that all finds share is given once, and the others under their finds' names.
void addFindWarnings(ExportPlan& plan, const std::map<std::string, Texts>& findsByWarning) {
    const std::vector<FindSize>& finds = plan.sheet->finds;
    for (const auto& [warning, names] : findsByWarning)
        if (std::ranges::count(plan.warnings, warning) == 0)
            plan.warnings.push_back((names.size() < finds.size() ? joined(names, ", ") + ": " : "") + warning);
    if (const auto assumed = std::ranges::count_if(finds, &FindSize::isUnitAssumed); assumed > 0)
        plan.warnings.push_back((size_t(assumed) == finds.size()
                                     ? "the finds"
                                     : std::to_string(assumed) + " of the " + std::to_string(finds.size()) + " finds") +
                                " state no units, so their sizes rest on an assumed one; --units changes that");
}

} // namespace

ExportPlan planFinds(ExportJob common, std::span<const FindSource> finds,
                     const std::function<void(const std::string&)>& leftOut, const Progress& progress) {
    ExportPlan plan = emptyPlan(common);
    SheetSource source{common.scenes.empty() ? common.source.value().model : ""};
    std::map<std::string, Texts> findsByWarning;
    for (size_t index = 0; index < finds.size(); ++index) {
        const std::string name = withoutControls(finds[index].name);
        try {
            const ExportJob job = finds[index].open(stepOf(stepOf(progress, 0, 2), index, finds.size()));
            common.otherInputs.add(inputsOf(job.scenes));
            common.otherInputs.add(job.otherInputs);
            for (const std::string& warning : addFind(source, finds[index], job))
                findsByWarning[warning].push_back(name);
        } catch (const FileError& error) {
            leftOut(error.what());
        } catch (const ModelMismatch& error) {
            leftOut(name + ": " + error.what());
        }
    }
    if (source.finds.empty())
        throw Error("none of the finds could be drawn");
    std::vector<NamedShot> views;
    for (const SurveyedView& each : source.views)
        views.push_back({each.view.name, each.view.shot});
    NameGiver names(common, views);
    planSheet(plan, std::move(source), common, names.naming(), stepOf(progress, 1, 2));
    addFindWarnings(plan, findsByWarning);
    return plan;
}

InputFiles inputsOf(const Scenes& scenes) {
    InputFiles inputs;
    for (const auto& scene : scenes) {
        inputs.add(scene->file);
        for (const std::string& file : scene->sideFiles)
            inputs.add(file);
    }
    return inputs;
}

ExportPlan planExport(const ExportJob& job) {
    if (job.options.sheet.showsFinds)
        return planFinds(job, findsAmong(job), [](const std::string& cause) { throw UsageError(cause); }, {});
    ExportPlan plan = emptyPlan(job);
    const StageSource& stages = *plan.stages;
    const std::vector<NamedShot> views = checkedViews(job, stages);

    checkDaylight(job, views, stages);

    NameGiver names(job, views);
    if (makesSheet(job)) {
        SheetSource source{job.scenes.empty() ? "" : job.scenes.front()->name};
        source.add({source.name, [own = plan.stages](const Progress&) { return own; }}, job, views, stages);
        planSheet(plan, std::move(source), job, names.naming());
    } else if (plan.format->kind == FileKind::Tour) {
        planTour(plan, views, job);
        plan.files[0].name = names.give(outputFlag, job.output);
    } else {
        if (job.options.paper)
            plan.options.scale = scaleOnPaper(views, job.options, stages);
        if (std::ranges::any_of(
                views, [](const NamedShot& each) { return each.shot.view.stereo.mode == StereoMode::Lenticular; })) {
            plan.options.dpi = job.options.dpi.value_or(LightField().dotsPerInch);
            if (plan.format->name == "WebP" || plan.format->kind == FileKind::Video)
                plan.warnings.push_back(std::string(plan.format->name) +
                                        " stores no resolution, and the lenses fit only a print at " +
                                        formatNumber(*plan.options.dpi) + " dpi");
        }
        std::vector<Picture> pictures = picturesOf(views, plan);
        if (views.size() == 1 && job.output.find("{view}") == std::string::npos)
            for (Picture& picture : pictures)
                picture.labels.erase("view");
        sortIntoFiles(plan, std::move(pictures), job, names);
        plan.cameraFile = names.give(keyOf(&ExportOptions::cameraFile), job.options.cameraFile);
    }
    addWarnings(plan, job);
    return plan;
}

std::vector<fs::path> ExportPlan::paths() const {
    std::vector<fs::path> all;
    for (const File& file : files)
        all.push_back(file.name);
    for (const File& file : files)
        std::ranges::transform(file.pictures, std::back_inserter(all), &Picture::depthFile);
    for (const File& file : files)
        if (!file.pictures.empty() && file.pictures[0].map)
            std::ranges::copy(file.pictures[0].map->paths(), std::back_inserter(all));
    all.insert(all.end(), {cameraFile, tableFile});
    std::erase(all, fs::path());
    return all;
}

std::vector<fs::path> ExportPlan::existingFiles() const {
    std::vector<fs::path> existing = paths();
    std::error_code unreadable;
    std::erase_if(existing,
                  [&](const fs::path& file) { return options.film.resumes || !fs::is_regular_file(file, unreadable); });
    return existing;
}

Output ExportPlan::output() const {
    return hasSixteenBits(options, *format) ? Output::Deep : format->output;
}

bool ExportPlan::isFinished(const File& file) const {
    const auto hasDepths = [](const Picture& picture) {
        return picture.depthFile.empty() || isWholePicture(picture.depthFile);
    };
    return options.film.resumes && isWholePicture(file.name) && std::ranges::all_of(file.pictures, hasDepths);
}

glm::ivec2 ExportPlan::size() const {
    return sheet ? pixelSizeOf(sheet->pages.front(), options.dotsPerInch()) : files[0].pictures[0].size;
}

size_t ExportPlan::frameCount() const {
    std::set<std::string> frames;
    for (const File& file : files)
        for (const Picture& picture : file.pictures)
            if (picture.labels.contains("frame"))
                frames.insert(picture.labels.at("frame"));
    return frames.size();
}

} // namespace oriel
