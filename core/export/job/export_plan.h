#pragma once

#include "core/export/export.h"
#include "core/export/writers/file_format.h"

namespace oriel {

/// Keeps the last stage, which the next picture nearly always shares.
class StageSource {
public:
    explicit StageSource(Scenes scenes) : m_scenes(std::move(scenes)) {}

    std::shared_ptr<const Stage> get(const Shot& shot);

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
/// With the scale and background of a plate decided, if the job names a paper. Throws FieldError.
ExportJob fittedToPaper(ExportJob job, StageSource& stages);
/// Every picture of a job, in order. Throws FieldError.
std::vector<Picture> picturesOf(const ExportJob& job, const FileFormat& format, StageSource& stages);

/// Adds the scale bar and the measurements, if the options ask for them.
void annotate(OutputImage& image, const ExportOptions& options, const std::vector<Measurement>& measurements);

/// Names from models become harmless parts of one file name.
std::filesystem::path filledName(const std::string& pattern, const std::map<std::string, std::string>& labels,
                                 const Scenes& scenes);

} // namespace oriel
