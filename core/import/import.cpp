#include "core/import/import.h"

#include "core/import/foreign_files.h"
#include "core/import/isolation/reader_process.h"
#include "core/import/isolation/reader_protocol.h"
#include "core/import/isolation/transfer.h"
#include "core/import/other_reads.h"
#include "core/import/validate.h"

namespace oriel {
namespace {

Texts readerCommand(ReaderTask task) {
    return {readerProgram().string(), ORIEL_VERSION, std::to_string(int(task))};
}

template <class Result>
Result readApart(ReaderTask task, const std::filesystem::path& file, const ImportOptions& options) {
    try {
        Texts words = readerCommand(task);
        words.push_back(file.string());
        words.insert(words.end(), options.textureFolders.begin(), options.textureFolders.end());
        // Some of Assimp's readers report nothing until they are done, at a megabyte a second or better.
        std::error_code unreadable;
        const auto bytes = double(std::filesystem::file_size(file, unreadable));
        auto result = unflattened<Result>(
            runReader(words, options.progress, {.stalledSeconds = 20 + (unreadable ? 0 : bytes / 1e6)}));
        if constexpr (requires { validate(result); })
            validate(result);
        return result;
    } catch (const Cancelled&) {
        throw;
    } catch (const ReaderFault& fault) {
        const std::string usual = "the fault may be Oriel's, not the file's, so try it in another format";
        throw FileError(file, fault.what() + ("; " + foreignFormatByEnding(file).value_or(usual)));
    } catch (const std::exception& error) {
        throw FileError(file, messageOf(error));
    }
}

} // namespace

std::shared_ptr<const Scene> importModel(const std::filesystem::path& file, const ImportOptions& options) {
    return std::make_shared<const Scene>(readApart<Scene>(ReaderTask::Model, file, options));
}

Texts sideFilesOf(const std::filesystem::path& model, const ImportOptions& options) {
    return readApart<Texts>(ReaderTask::SideFiles, model, options);
}

RadianceMap importRadianceMap(const std::filesystem::path& file) {
    return readApart<RadianceMap>(ReaderTask::Environment, file, {});
}

Texts modelExtensions() {
    static const auto extensions = unflattened<Texts>(runReader(readerCommand(ReaderTask::Extensions), {}));
    return extensions;
}

} // namespace oriel
