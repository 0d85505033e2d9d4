#include "core/export/job/file_names.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/writers/file_format.h"

#include <algorithm>
#include <set>

namespace oriel {
namespace {

namespace fs = std::filesystem;
using Group = std::vector<size_t>;

constexpr size_t longestName = 100; // Bytes.

/// Between two of its UTF-8 characters.
std::string shortened(const std::string& name, size_t longest) {
    size_t length = std::min(name.size(), longest);
    while (length > 0 && length < name.size() && (name[length] & 0xC0) == 0x80)
        --length;
    return name.substr(0, length);
}

fs::path folderOf(const fs::path& opened) {
    return opened.empty() ? fs::path() : fs::absolute(opened).lexically_normal().parent_path();
}

/// The sources whose names are equal in some pattern, in sets of two or more.
std::vector<Group> clashes(const std::vector<SourceLabel>& labels, const Texts& patterns) {
    std::vector<Group> groups;
    for (size_t pattern = 0; pattern < patterns.size() && groups.empty(); ++pattern) {
        std::map<fs::path, Group> byName;
        for (size_t index = 0; index < labels.size(); ++index)
            byName[filledName(patterns[pattern], labels[index])].push_back(index);
        for (const auto& [name, group] : byName)
            if (group.size() > 1)
                groups.push_back(group);
    }
    return groups;
}

/// For each of a group, the folders of its path that lie between what all start with and what all end with.
Texts tellingFolders(const Group& group, std::span<const BatchSource> sources) {
    std::vector<Texts> paths;
    for (const size_t index : group) {
        const fs::path folder = folderOf(sources[index].opened);
        paths.emplace_back(folder.begin(), folder.end());
    }
    for (int end = 0; end < 2; ++end) {
        while (std::ranges::all_of(paths,
                                   [&](const Texts& path) { return !path.empty() && path.back() == paths[0].back(); }))
            std::ranges::for_each(paths, [](Texts& path) { path.pop_back(); });
        std::ranges::for_each(paths, std::ranges::reverse);
    }
    Texts names(paths.size());
    std::ranges::transform(paths, names.begin(), [](const Texts& path) { return joined(path, "-"); });
    return names;
}

bool allEqual(const Texts& names) {
    return std::ranges::count(names, names[0]) == std::ssize(names);
}

} // namespace

std::string safeFileName(std::string name) {
    for (char& letter : name)
        if (static_cast<unsigned char>(letter) < ' ' ||
            std::string_view("/\\:*?\"<>|{}\x7F").find(letter) != std::string_view::npos)
            letter = '_';
    name = shortened(name, longestName);
    return name.empty() || name[0] == '.' || name[0] == '-' ? "_" + name : name;
}

SourceLabel SourceLabel::of(const std::string& modelName, const fs::path& opened) {
    return {safeFileName(fs::path(modelName).stem()),
            safeFileName(opened.empty() ? "demo" : folderOf(opened).filename())};
}

SourceLabel SourceLabel::of(const Scenes& scenes) {
    return scenes.empty() ? of("scene", {}) : of(scenes.front()->name, scenes.front()->file);
}

fs::path filledName(const std::string& pattern, const SourceLabel& source, const PictureLabels& labels) {
    const std::string hints = "{hints}";
    const std::string extension = endingOf(pattern);
    std::string name = pattern.substr(0, pattern.size() - extension.size());
    const auto fill = [&](const std::string& key, const std::string& value, bool isNeeded) {
        const std::string placeholder = "{" + key + "}";
        if (isNeeded && name.find(placeholder) == std::string::npos)
            name.insert(name.size() - (name.ends_with(hints) ? hints.size() : 0), "-" + placeholder);
        name = replaced(name, placeholder, value);
    };
    fill("folder", source.folder, false);
    fill("model", source.model, source.needsModel);
    for (const std::string key : {"view", "face", "eye", "frame", "page"})
        fill(key, labels.contains(key) ? safeFileName(labels.at(key)) : "", labels.contains(key));
    return replaced(name, hints, source.hints) + extension;
}

void checkRelative(const fs::path& name, const std::string& flag) {
    if (name.has_root_path() || std::count(name.begin(), name.end(), "..") > 0 ||
        withoutControls(name.string()) != name.string())
        throw FieldError(flag,
                         inQuotes(name.string()) + " must be a relative name that stays within the chosen folder");
}

fs::path fileWithin(const fs::path& folder, const fs::path& name, const std::string& flag) {
    checkRelative(name, flag);
    std::error_code unreadable;
    const fs::path home = fs::weakly_canonical(fs::absolute(folder / ""), unreadable);
    const fs::path way = fs::weakly_canonical(home / name, unreadable).lexically_relative(home);
    if (way.empty() || *way.begin() == "..")
        throw FieldError(flag, inQuotes(name.string()) + " leads out of the chosen folder through a link");
    return folder / name;
}

bool namesEachSource(const std::string& pattern) {
    return pattern.find("{model}") != std::string::npos || pattern.find("{folder}") != std::string::npos;
}

Texts namesApart(const Texts& names) {
    std::multiset<std::string> taken;
    std::ranges::transform(names, std::inserter(taken, taken.end()), safeFileName);
    Texts apart = names;
    for (size_t index = 0; index < names.size(); ++index) {
        if (taken.count(safeFileName(names[index])) == 1)
            continue;
        // Shortened enough for the number to survive.
        const std::string stem = shortened(names[index], longestName - 12);
        for (size_t number = index + 1; taken.contains(safeFileName(apart[index])); number += names.size())
            apart[index] = stem + "-" + std::to_string(number);
        taken.insert(safeFileName(apart[index]));
    }
    return apart;
}

std::vector<SourceLabel> labelsApart(std::span<const BatchSource> sources, const Texts& patterns) {
    std::vector<SourceLabel> labels;
    for (const BatchSource& source : sources)
        labels.push_back(SourceLabel::of(source.modelName, source.opened));
    for (const Group& group : clashes(labels, patterns))
        for (const size_t index : group)
            labels[index].needsModel = true;

    for (const Group& group : clashes(labels, patterns)) {
        Texts scenes; // Empty for a model that was opened by itself.
        for (const size_t index : group)
            scenes.push_back(sources[index].opened.filename() == sources[index].modelName
                                 ? ""
                                 : sources[index].opened.stem().string());
        for (size_t member = 0; member < group.size() && !allEqual(scenes); ++member)
            if (std::string& model = labels[group[member]].model; !scenes[member].empty() && scenes[member] != model)
                model += "-" + safeFileName(scenes[member]);
    }

    for (const Group& group : clashes(labels, patterns)) {
        const Texts folders = tellingFolders(group, sources);
        for (size_t member = 0; member < group.size(); ++member)
            if (!folders[member].empty())
                labels[group[member]].model.insert(0, safeFileName(folders[member]) + "-");
    }

    for (auto groups = clashes(labels, patterns); !groups.empty(); groups = clashes(labels, patterns))
        for (const Group& group : groups)
            for (size_t member = 1, number = 2; member < group.size(); ++member) {
                const auto numbered = [&] { return labels[group[member]].model + "-" + std::to_string(number); };
                while (std::ranges::count(labels, numbered(), &SourceLabel::model) > 0)
                    ++number;
                labels[group[member]] = {numbered(), labels[group[member]].folder, true};
            }
    return labels;
}

} // namespace oriel
