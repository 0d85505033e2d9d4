#pragma once

#include "core/import/isolation/unpacking.h"

/// Zips as model sites deliver them. These functions throw Error with the cause alone.
namespace oriel::zip {

/// `member` names a model, or a folder or inner zip to look in, or is empty. `files` are all paths in the zip.
ZipChoice chooseModel(const Texts& files, const std::string& member);
/// Whether reading the model might open this other file.
bool mayNeed(const std::string& model, const std::string& file);

/// Makes `folder`, whose parent must be private. A zip within the zip becomes a folder of its name.
/// Unpacks nothing if the user must choose.
ZipChoice unpack(const ZipPath& path, const std::filesystem::path& folder, const Progress& progress);
/// Removes that folder, and its parent if that is then empty.
void removeUnpacked(const std::filesystem::path& folder);

} // namespace oriel::zip
