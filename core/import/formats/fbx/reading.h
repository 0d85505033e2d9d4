#pragma once

#include "core/import/formats/fbx/document.h"
#include "core/import/scene_builder.h"

#include <atomic>
#include <set>
#include <string>

namespace oriel::fbx {

/// What all parts of the reader share.
struct Reading {
    const Document& document;
    SceneBuilder& builder;
    std::set<std::string> leftOut = {}; ///< Kinds of thing that would change the picture, for one warning.
    double share = 0;                   ///< Of the work that is done, up to 0.9.
    std::atomic<size_t> steps = 0;

    /// Any thread calls this between steps whose number is not known. Progress must creep on, or it counts as a hang.
    void showLife() { builder.progress(share + 0.1 - 1000 / (10'000 + double(++steps))); }
};

} // namespace oriel::fbx
