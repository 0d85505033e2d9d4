#include "core/document/document_exports.h"

#include "core/export/job/chosen_views.h"
#include "core/params/bind.h"
#include "core/view/framing/framing.h"
#include "core/view/maps/section_view.h"

namespace oriel {
namespace {

std::string forShell(const std::string& word) {
    const auto isPlain = [](unsigned char letter) {
        return letter < 128 && (std::isalnum(letter) != 0 ||
                                std::string_view("-_.,/:=+@%").find(char(letter)) != std::string_view::npos);
    };
    // The clipboard holds only Unicode, so other bytes are left for the shell to make.
    if (!isUtf8(word)) {
        std::string octal;
        for (const unsigned char letter : word)
            octal +=
                isPlain(letter) && letter != '%' && letter != '-'
                    ? std::string{char(letter)}
                    : std::string{'\\', char('0' + letter / 64), char('0' + letter / 8 % 8), char('0' + letter % 8)};
        return "\"$(printf '" + octal + "')\"";
    }
    return !word.empty() && std::ranges::all_of(word, isPlain) ? word : "'" + replaced(word, "'", "'\\''") + "'";
}

std::string lineOf(Texts words, std::initializer_list<Assignments> flags) {
    for (const Assignments& some : flags)
        for (const auto& [key, value] : some)
            words.push_back(std::string("--").append(key).append("=").append(value));
    std::ranges::transform(words, words.begin(), forShell);
    return joined(words, " ");
}

/// Whether the options ask for views or measurements, which flags cannot carry.
bool needsScene(const ExportJob& job) {
    const ExportOptions& options = job.options;
    const Texts standard = namesOf(StandardView{});
    if (options.showsMeasurements || (options.sheet.showsFinds && job.scenes.size() > 1))
        return true;
    if (options.views.empty())
        return options.sequence == Sequence::FlyThrough ||
               (formatOf(job.output).kind == FileKind::Tour && !job.savedViews.empty());
    const Texts groups = {nameOf(ViewGroup::Standard), nameOf(ViewGroup::Active), nameOf(ViewGroup::Cameras)};
    return std::ranges::any_of(options.views.entries, [&](const std::string& word) {
        return std::ranges::count(groups, word) + std::ranges::count(standard, word) == 0 ||
               std::ranges::count(job.savedViews, word, &NamedView::name) > 0;
    });
}

} // namespace

ExportJob exportJobFor(const Document& document) {
    return exportJobFor(document.workspace(), document.activeViewport(), document.scenes(), document.file());
}

std::string renderCommand(const Document& document, const ExportJob& job) {
    ExportOptions options = job.options;
    ExportOptions usual;
    const Assignments pictureFlags = differences(options.fields(), usual.fields());
    Texts words = {"oriel", "render"};
    if (needsScene(job)) {
        if (document.file().empty() || document.hasUnsavedEdits())
            throw Error("saved views, flights and measurements are part of the scene; save it first");
        words.insert(words.end(), {std::filesystem::absolute(document.file()).string(), "-o", job.output});
        return lineOf(words, {pictureFlags, job.overrides.flags()});
    }

    Assignments sourceFlags;
    for (const ModelSource& model : document.workspace().models) {
        words.push_back(model.file.empty() ? "--demo" : std::filesystem::absolute(model.file).string());
        for (const std::filesystem::path& folder : model.textureFolders)
            sourceFlags.push_back({"texture-folder", folder.string()});
    }
    // With several models, a placeholder would make a batch of them.
    const SourceLabel source = job.source.value_or(SourceLabel::of(job.scenes));
    words.insert(words.end(),
                 {"-o", replaced(replaced(job.output, "{model}", source.model), "{folder}", source.folder)});

    // The flags say what the views come to, with all that the job puts on top of them.
    ExportJob uncropped = job; // The picture flags crop it.
    uncropped.options.sheet.cropTo.clear();
    uncropped.options.sheet.crops.clear();
    const std::vector<NamedShot> chosen = chosenViews(uncropped, StageSource(job.scenes));
    Shot shot = chosen.front().shot;
    const bool isSixSides = options.views.empty() && chosen.size() > 1;
    const bool showsOwnView = (options.views.empty() && !isSixSides) || options.views.is(ViewGroup::Active);
    // Layers that the view has turned away from would be refused as flags.
    if (shot.view.map != MapLayers())
        shot.view.map =
            layersSeenBy(cameraFor(shot.view, *document.stage(), 1), shot.view.map, document.stage()->upAxis());
    if (!showsOwnView) {
        shot = job.shot;
        job.overrides.applyTo(shot, *document.stage());
        shot.view.aim = {};
        if (options.scale || isSixSides ||
            options.paper) // The scale makes those views orthographic, and other lenses would be refused.
            shot.view.projection = {};
    }
    // A scene that opens through its own camera must first be told to let go of it.
    if (showsOwnView && shot.view.aim.camera.empty() && !job.scenes.empty() && job.scenes.front()->isOpenAir)
        sourceFlags.push_back({keyOf(&Aim::camera), ""});
    return lineOf(words, {sourceFlags, assignmentsFor(shot), pictureFlags});
}

} // namespace oriel
