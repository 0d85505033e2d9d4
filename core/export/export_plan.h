#pragma once

#include "core/export/export.h"
#include "core/export/file_format.h"

namespace oriel {

/// Keeps the last stage, which the next picture nearly always shares.
class StageSource {
public:
    explicit StageSource(Scenes scenes) : m_scenes(std::move(scenes)) {}

    std::shared_ptr<const Stage> get(const Staging& staging);

private:
    Scenes m_scenes;
    Staging m_staging;
    std::shared_ptr<const Stage> m_stage;
};

/// One picture, with its size decided.
struct Picture {
    struct Part {
        Shot shot;
        glm::ivec2 eyeSize{1};
        glm::ivec2 corner{0};
    };

    std::vector<Part> parts; ///< Several only for a layout.
    glm::ivec2 size{1};
    std::map<std::string, std::string> labels = {}; ///< What stands for each placeholder in file names.
};

/// The views that the job's options ask for, with its overrides applied. Throws FieldError.
std::vector<Subject> subjectsOf(const ExportJob& job, StageSource& stages);
/// One shot for each frame of the options' sequence. Throws FieldError.
std::vector<Shot> framesOf(const std::vector<Subject>& stops, const ExportOptions& options, double aspect,
                           StageSource& stages);
/// Every picture of a job, in order. Throws FieldError.
std::vector<Picture> picturesOf(const ExportJob& job, const FileFormat& format, StageSource& stages);

/// Names from models become harmless parts of one file name.
std::filesystem::path filledName(const std::string& pattern, const std::map<std::string, std::string>& labels,
                                 const Scenes& scenes);

/// Lays the subjects out on one PDF page, the orthographic ones at a common scale.
void writeSheet(const ExportJob& job, StageSource& stages, CanvasPainter& painter, OutputFile& file,
                const Progress& progress);

} // namespace oriel
