#include "core/workspace/export_queue.h"

namespace oriel {
namespace {

namespace fs = std::filesystem;

ExportJob jobOf(const SavedExport& saved, const ExportJob& scene, const fs::path& folder) {
    ExportJob job = scene;
    saved.viewport.applyTo(job.shot);
    job.overrides = Overrides(saved.overrides).add(scene.overrides);
    job.options = saved.options;
    job.output = saved.name();
    job.folder = folder;
    return job;
}

} // namespace

ExportQueue::ExportQueue(const ExportJob& scene, std::span<const SavedExport> exports, const fs::path& folder,
                         const Assignments& pictureFlags) {
    // One export's picture must not replace another's environment.
    ExportJob guarded = scene;
    const auto protect = [&](const Look& look) {
        guarded.otherInputs.add(look.hasEnvironmentFile() ? look.environment.value_or("") : "");
    };
    protect(scene.shot.look);
    for (const SavedExport& saved : exports) {
        guarded.otherInputs.add(saved.viewport.view.warpFile);
        guarded.otherInputs.add(saved.options.film.soundFile);
    }
    for (SavedExport saved : exports) {
        protect(saved.viewport.look);
        saved.overrides.revise<Look>(protect);
    }

    std::map<fs::path, std::string> writers;
    for (const SavedExport& saved : exports) {
        Entry& entry = m_entries.emplace_back(Entry{{saved.name()}});
        try {
            saved.checkNames();
            ExportJob job = jobOf(saved, guarded, folder);
            job.options.assign(pictureFlags);
            ExportPlan plan = planExport(job);
            for (const fs::path& file : plan.paths())
                if (const auto other = writers.find(file.lexically_normal()); other != writers.end())
                    throw Error(inQuotes(file.string()) + " is also a file of the export " + inQuotes(other->second));
            for (const fs::path& file : plan.paths())
                writers[file.lexically_normal()] = saved.name();
            entry.plan = std::move(plan);
        } catch (const std::exception& error) {
            entry.outcome.failure = messageOf(error);
        }
    }
}

std::vector<fs::path> ExportQueue::existingFiles() const {
    std::vector<fs::path> files;
    for (const Entry& entry : m_entries)
        if (entry.plan)
            std::ranges::move(entry.plan->existingFiles(), std::back_inserter(files));
    return files;
}

ExportQueue::Outcome ExportQueue::run(size_t index, TileRenderer& renderer, const Progress& progress) const {
    const Entry& entry = m_entries.at(index);
    Outcome outcome = entry.outcome;
    try {
        if (entry.plan)
            outcome.result = runExport(*entry.plan, renderer, progress);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        outcome.failure = messageOf(error);
    }
    return outcome;
}

std::vector<SavedExport> exportsNamed(const Workspace& workspace, const std::string& list) {
    const std::vector<SavedExport>& all = workspace.savedExports;
    if (all.empty())
        throw ModelMismatch("exports", "the scene has no saved exports; oriel save --save-export adds one");
    if (list == "all")
        return all;
    const bool isOneName = std::ranges::count(all, list, &SavedExport::name) > 0;
    std::vector<SavedExport> chosen;
    for (const std::string_view name : isOneName ? std::vector<std::string_view>{list} : split(list, ',')) {
        const size_t before = chosen.size();
        std::ranges::copy_if(all, std::back_inserter(chosen), [&](const SavedExport& saved) {
            return saved.name() == name || fs::path(saved.name()).replace_extension() == name;
        });
        if (chosen.size() == before)
            throw ModelMismatch("exports", "there is no saved export " + inQuotes(name) + "; oriel info lists them");
    }
    return chosen;
}

} // namespace oriel
