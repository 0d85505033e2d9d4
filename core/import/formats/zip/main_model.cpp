#include "core/import/foreign_files.h"
#include "core/import/formats/readers.h"
#include "core/import/formats/zip/unpack.h"
#include "core/import/name_forms.h"

#include <algorithm>

namespace oriel::zip {
namespace {

namespace fs = std::filesystem;

/// Endings that are surely models. Of one model in several formats, the first here brings the most with it.
constexpr std::array preferred = {"glb",  "gltf", "vrm", "ifc", "ifczip", "fbx", "dae", "zae", "kmz",   "obj", "3mf",
                                  "step", "stp",  "e57", "laz", "las",    "ply", "sog", "spz", "splat", "amf", "3ds",
                                  "iges", "igs",  "stl", "off", "ptx",    "pts", "xyz", "x3d", "lwo"};

std::string endingOf(const fs::path& file) {
    return replaced(lowerCase(file.extension().string()), ".", "");
}

size_t rankOf(const std::string& file) {
    return size_t(std::ranges::find(preferred, endingOf(file)) - preferred.begin());
}

bool isSurelyModel(const std::string& file) {
    return rankOf(file) < preferred.size();
}

template <class Test>
Texts those(const Texts& files, Test test) {
    Texts found;
    std::ranges::copy_if(files, std::back_inserter(found), test);
    return found;
}

/// A table or a drawing beside a model is no rival to it, so the rarer endings count only when they are alone.
Texts modelsAmong(const Texts& files) {
    const std::set<std::string> present(files.begin(), files.end());
    const auto isLooseSog = [&](const fs::path& file) {
        return file.filename() == "meta.json" && present.contains((file.parent_path() / "means_l.webp").string());
    };
    if (Texts models = those(files, [&](const std::string& file) { return isSurelyModel(file) || isLooseSog(file); });
        !models.empty())
        return models;
    const Texts readable = readableExtensions();
    return those(files, [&](const fs::path& file) {
        const std::string ending = endingOf(file);
        if (ending == "json" || ending == "xml" || ending == "txt" || ending == "zip")
            return file.filename() == "meta.json"; // Of a SOG whose pictures have other names.
        return std::ranges::count(readable, ending) > 0;
    });
}

/// As chair.fbx and OBJ/chair.obj are, but not a/scene.gltf and b/scene.gltf.
bool areOneInManyFormats(const Texts& models) {
    std::set<std::string> names;
    std::set<std::string> endings;
    for (const std::string& model : models) {
        names.insert(foldedName(fs::path(model).stem().string()));
        endings.insert(endingOf(model));
    }
    return names.size() == 1 && endings.size() == models.size();
}

std::string whyNoModel(const Texts& files) {
    std::string none = "it holds no model in a format that Oriel reads";
    for (const std::string& file : files)
        if (const auto refusal = foreignFormatByEnding(file))
            return none + "; as for " + inQuotes(file) + ", " + *refusal;
    return none;
}

} // namespace

ZipChoice chooseModel(const Texts& files, const std::string& member) {
    if (std::ranges::count(files, member) > 0)
        return {member};
    const std::string folder = (fs::path(member) / "").string();
    const Texts within = those(files, [&](const std::string& file) { return file.starts_with(folder); });
    if (within.empty() && !member.empty())
        throw Error("the zip holds no file " + inQuotes(member));
    Texts models = modelsAmong(within);
    if (models.empty())
        throw Error(whyNoModel(within));
    std::ranges::sort(models);
    if (!areOneInManyFormats(models))
        return {"", models};
    std::ranges::stable_sort(models, {}, rankOf);
    return {models.front(), {models.begin() + 1, models.end()}};
}

bool mayNeed(const std::string& model, const std::string& file) {
    const auto isAssembly = [](const std::string& name) {
        return std::set<std::string>{"step", "stp", "dae", "x3d"}.contains(endingOf(name));
    };
    if (file == model || !isSurelyModel(model))
        return true;
    return isSurelyModel(file) ? isAssembly(model) && isAssembly(file) : !foreignFormatByEnding(file);
}

} // namespace oriel::zip
