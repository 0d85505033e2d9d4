#pragma once

#include "core/export/job/export_job.h"
#include "core/export/job/picture.h"
#include "core/export/job/stage_source.h"
#include "core/export/writers/file_format.h"

namespace oriel {

struct Sheet;

/// A job resolved, once, into files and their pictures. The preview, the estimate and the run all read it, so they
/// cannot disagree.
struct ExportPlan {
    struct File {
        std::filesystem::path name;
        std::vector<Picture> pictures;  ///< Several for a video, an MPO file or a sheet.
        std::vector<size_t> pages = {}; ///< Those of the sheet that it holds.
    };

    std::shared_ptr<const StageSource> stages;
    const FileFormat* format = nullptr;
    ExportOptions options; ///< With the scale that is in force.
    std::vector<File> files = {};
    std::shared_ptr<const Sheet> sheet = {}; ///< Null unless views are put on pages.
    std::filesystem::path tableFile = {};    ///< Of the sizes of finds; empty for none.
    std::filesystem::path cameraFile = {};   ///< Empty for none.
    Texts warnings = {};
    glm::ivec2 tileSize = Quality().tileSize;
    bool coarsensScans = false;             ///< As a Quality has it; for thumbnails.
    std::vector<NamedView> savedViews = {}; ///< Each with the cut that it shows, for a plan's section marks.
    Texts notes = {};                       ///< Worth knowing before it starts, though nothing is wrong.
    std::optional<Flight> flight = {};
    std::shared_ptr<const Json> tour = {}; ///< What a web tour's viewer is told of its pictures.

    /// That of the format, or a deeper one where the options ask for it.
    Output output() const;
    /// Whether the file, with all that goes with it, is whole on the disk and is to be left so.
    bool isFinished(const File& file) const;

    /// All that will be written, with depth and camera files.
    std::vector<std::filesystem::path> paths() const;
    /// Those of them that would be replaced.
    std::vector<std::filesystem::path> existingFiles() const;
    /// In pixels, of the first picture or of the sheet.
    glm::ivec2 size() const;
    /// Of a sequence; else 0.
    size_t frameCount() const;
};

/// Checks the whole job, and that it writes over none of its inputs. Throws Error.
ExportPlan planExport(const ExportJob& job);

/// The files of the models, and those that were read with them.
InputFiles inputsOf(const Scenes& scenes);

} // namespace oriel
