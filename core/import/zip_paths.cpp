#include "core/import/zip_paths.h"

namespace oriel {
namespace {

namespace fs = std::filesystem;

std::string choiceOf(const fs::path& archive, const Texts& members) {
    Texts names;
    for (const std::string& member : members)
        names.push_back(inQuotes((archive / member).string()));
    return "it holds " + std::to_string(members.size()) + " models; name one of them: " + joined(names, ", ");
}

} // namespace

std::optional<ZipPath> zipPathOf(const fs::path& model) {
    fs::path start;
    for (const fs::path& step : model) {
        start /= step;
        if (std::error_code absent;
            lowerCase(step.extension().string()) == ".zip" && fs::is_regular_file(start, absent))
            return ZipPath{start, start == model ? "" : model.lexically_relative(start).string()};
    }
    return std::nullopt;
}

fs::path fileHolding(const fs::path& model) {
    const auto zipped = zipPathOf(model);
    return zipped ? zipped->archive : model;
}

SeveralModels::SeveralModels(const fs::path& asked, const Texts& members)
    : FileError(asked, choiceOf(fileHolding(asked), members)), m_asked(asked), m_members(members) {}

} // namespace oriel
