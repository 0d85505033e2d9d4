#include "core/workspace/batch.h"

#include "core/import/other_reads.h"
#include "core/import/zip_paths.h"
#include "core/workspace/scene_file.h"

#include <algorithm>

namespace oriel {

namespace fs = std::filesystem;

ExportBatch::ExportBatch(const std::vector<ModelSource>& sources, const std::string& output,
                         const ExportOptions& options) {
    if (sources.size() == 1 || !namesEachSource(output)) {
        m_jobs = {{sources}};
        return;
    }
    Texts patterns = {output};
    for (const auto& [flag, pattern] : {std::pair(keyOf(&ExportOptions::depthFile), options.depthFile),
                                        {keyOf(&ExportOptions::cameraFile), options.cameraFile},
                                        {keyOf(&MapOptions::heightsFile), options.map.heightsFile}}) {
        if (pattern.empty())
            continue;
        if (!namesEachSource(pattern))
            throw FieldError(flag, "needs {model} or {folder} in its name, as the output has");
        patterns.push_back(pattern);
    }
    std::vector<BatchSource> named(sources.size());
    std::ranges::transform(sources, named.begin(),
                           [this](const ModelSource& source) { return survey(m_jobs.emplace_back(Job{{source}})); });
    const std::vector<SourceLabel> labels = labelsApart(named, patterns);
    for (size_t index = 0; index < m_jobs.size(); ++index)
        m_jobs[index].label = labels[index];
}

BatchSource ExportBatch::survey(Job& job) {
    const ModelSource& source = job.sources.front();
    m_inputs.add(source.file);
    job.models = {source};
    try {
        if (isSceneFile(source.file)) {
            Workspace workspace = readSceneFile(source.file).workspace;
            job.models = workspace.models;
            workspace.forEachLook([this](const Look& look) {
                if (look.hasEnvironmentFile())
                    m_inputs.add(look.environment.value_or(""));
            });
        }
    } catch (const FileError&) {
        job.models.clear(); // Its own job will say what is wrong.
    }
    for (ModelSource& model : job.models) {
        m_inputs.add(fileHolding(model.file));
        model.textureFolders.insert(model.textureFolders.end(), source.textureFolders.begin(),
                                    source.textureFolders.end());
    }
    if (job.models.empty())
        return {"scene", source.file};
    return {job.models[0].file.empty() ? demoScene()->name : job.models[0].file.filename().string(), source.file};
}

void ExportBatch::addUnknownSideFiles(const Progress& progress) {
    for (size_t index = 0; index < m_jobs.size(); ++index) {
        if (std::exchange(m_jobs[index].areInputsKnown, true))
            continue;
        for (const ModelSource& model : m_jobs[index].models)
            try {
                if (!model.file.empty())
                    for (const std::string& file :
                         sideFilesOf(model.file, {model.textureFolders, stepOf(progress, index, m_jobs.size())}))
                        m_inputs.add(file);
            } catch (const FileError&) {
                continue; // Its own job says what is wrong.
            }
    }
}

ExportPlan ExportBatch::plan(size_t index, ExportJob job, const Progress& progress) {
    if (m_jobs.size() == 1)
        return planExport(job);
    m_inputs.add(inputsOf(job.scenes));
    m_jobs[index].areInputsKnown = true;
    job.otherInputs.add(m_inputs);
    const SourceLabel label = m_jobs[index].label.value();
    job.source = label;
    ExportPlan plan = planExport(job);

    // Names can still meet by way of their views: those of "a" seen from "b-c", and of "a-b" seen from "c".
    const auto wasWritten = [this](const fs::path& file) { return m_written.contains(file.lexically_normal()); };
    for (int number = 2; std::ranges::any_of(plan.paths(), wasWritten); ++number) {
        if (size_t(number) > m_written.size() + 2)
            throw FieldError(outputFlag,
                             "several models would be written to " + inQuotes(plan.paths().front().string()));
        job.source = {label.model + "-" + std::to_string(number), label.folder, true};
        plan = planExport(job);
    }

    // A file that is there already may be a texture of another model, which only reading that can tell.
    if (!plan.existingFiles().empty())
        addUnknownSideFiles(progress);
    for (const fs::path& file : plan.paths())
        m_inputs.protectFrom(file, outputFlag);
    for (const fs::path& file : plan.paths())
        m_written.insert(file.lexically_normal());
    return plan;
}

} // namespace oriel
