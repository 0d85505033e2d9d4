#pragma once

#include "core/scene/stage/part_references.h"

#include <filesystem>

namespace oriel {

/// A name from a model or a user as a harmless part of one file name: with no path in it, and at most 100 bytes long.
std::string safeFileName(std::string name);

/// What {model} and {folder} stand for in a job's file names; both are safe.
struct SourceLabel {
    std::string model;
    std::string folder;
    bool needsModel = false; ///< Without it, the names would be those of another job.
    std::string hints = {};  ///< For {hints}: what players should make of the pictures.

    /// `opened` is the file that the user named: the model, or a scene file of it. It is empty for the demo.
    static SourceLabel of(const std::string& modelName, const std::filesystem::path& opened);
    static SourceLabel of(const Scenes& scenes);
};

/// What stands for {view}, {face}, {eye} and {frame}, by those words.
using PictureLabels = std::map<std::string, std::string>;

/// Labels that the pattern has no place for go at its end, before the hints and the file's ending.
std::filesystem::path filledName(const std::string& pattern, const SourceLabel& source,
                                 const PictureLabels& labels = {});

/// Throws FieldError for `flag` if the name is absolute or has ".." in it.
void checkRelative(const std::filesystem::path& name, const std::string& flag);
/// Also refuses a name that a link would lead out of the folder.
std::filesystem::path fileWithin(const std::filesystem::path& folder, const std::filesystem::path& name,
                                 const std::string& flag);

/// Whether the pattern gives each opened file names of its own.
bool namesEachSource(const std::string& pattern);

/// The names, with a number after each that would be another's once both are made safe.
Texts namesApart(const Texts& names);

struct BatchSource {
    std::string modelName;
    std::filesystem::path opened;
};

/// Labels with which no two sources fill a pattern alike. Those that would are told apart by their scene files' names,
/// else by their folders, and else by a number.
std::vector<SourceLabel> labelsApart(std::span<const BatchSource> sources, const Texts& patterns);

} // namespace oriel
