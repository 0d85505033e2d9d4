#pragma once

#include "core/base/input_files.h"
#include "core/base/progress.h"
#include "core/scene/stage/stage.h"

#include <filesystem>

namespace oriel {
/// The endings, with their dots, of the model files that can be written.
Texts writableModelEndings();
bool isWritableModel(const std::filesystem::path& file);

/// What a stage shows, as placed, as one model file and any that it names.
class ModelExport {
public:
    /// Throws FieldError for an unknown ending, an empty stage, or a file that is among the models' own or
    /// `otherInputs`.
    ModelExport(std::shared_ptr<const Stage> stage, std::filesystem::path file, InputFiles otherInputs);

    /// The material library and textures that go beside the file.
    const std::vector<std::filesystem::path>& sideFiles() const { return m_sideFiles; }
    /// What the format cannot hold.
    Texts warnings() const;
    /// Throws FileError or Cancelled.
    void write(const Progress& progress = {}) const;

private:
    std::shared_ptr<const Stage> m_stage;
    std::filesystem::path m_file;
    std::string m_ending;
    std::vector<std::filesystem::path> m_sideFiles;
};

} // namespace oriel
