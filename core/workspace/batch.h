#pragma once

#include "core/base/progress.h"
#include "core/export/job/export_plan.h"
#include "core/workspace/workspace.h"

namespace oriel {

/// The jobs of one command. With {model} or {folder} in the output's name each file is a job of its own, and else the
/// files form one scene. No job writes what another has written, or over what any of them reads.
class ExportBatch {
public:
    /// Reads no model. Throws FieldError.
    ExportBatch(const std::vector<ModelSource>& sources, const std::string& output, const ExportOptions& options);

    size_t size() const { return m_jobs.size(); }
    const std::vector<ModelSource>& sourcesOf(size_t job) const { return m_jobs[job].sources; }

    /// Call for the jobs in their order. Throws Error or Cancelled.
    ExportPlan plan(size_t index, ExportJob job, const Progress& progress);

private:
    struct Job {
        std::vector<ModelSource> sources;
        std::vector<ModelSource> models = {}; ///< With those of a scene file.
        std::optional<SourceLabel> label = {};
        bool areInputsKnown = false;
    };

    BatchSource survey(Job& job);
    /// Of the jobs that are still to come, and of those that failed before they were planned.
    void addUnknownSideFiles(const Progress& progress);

    std::vector<Job> m_jobs;
    InputFiles m_inputs;
    std::set<std::filesystem::path> m_written;
};

} // namespace oriel
