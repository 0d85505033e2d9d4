#include "core/import/import.h"

#include "core/import/formats/readers.h"
#include "core/import/isolation/child_process.h"
#include "core/import/isolation/transfer.h"

namespace oriel {

std::shared_ptr<const Scene> importModel(const std::filesystem::path& file, const ImportOptions& options) {
    const auto read = [&](const Append& append, const Progress& progress) {
        writeScene(readModel(file, {options.textureFolders, progress}), append);
    };
    try {
        // Some of Assimp's readers report nothing until they are done, at a megabyte a second or better.
        const ChildLimits limits{.stalledSeconds = 20 + double(mapFile(file).view.size()) / 1e6};
        auto scene = std::make_shared<const Scene>(sceneFrom(runInChild(read, options.progress, limits)));
        validate(*scene);
        return scene;
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        throw FileError(file, error.what());
    }
}

} // namespace oriel
