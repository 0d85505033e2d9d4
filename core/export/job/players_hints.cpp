#include "core/export/job/players_hints.h"

#include "core/export/job/sizing.h"
#include "core/export/writers/file_format.h"

namespace oriel {
namespace {

std::string packingHint(const Stereo& stereo) {
    // As they are, and with the eyes swapped.
    static const std::map<StereoMode, std::pair<const char*, const char*>> hints = {
        {StereoMode::SideBySide, {"-lr", "-rl"}},      {StereoMode::CrossEye, {"-rl", "-lr"}},
        {StereoMode::TopBottom, {"-tb", "-bt"}},       {StereoMode::HalfSideBySide, {"-lrh", "-rlh"}},
        {StereoMode::HalfTopBottom, {"-tbh", "-bth"}}, {StereoMode::Anaglyph, {"-anaglyph", "-anaglyph"}},
        {StereoMode::Left, {"-left", "-right"}},       {StereoMode::Right, {"-right", "-left"}}};
    const auto hint = hints.find(stereo.mode);
    return hint == hints.end() ? "" : (stereo.swapEyes ? hint->second.second : hint->second.first);
}

std::string hintsOf(const View& view, const ExportOptions& options, bool showsPacking) {
    if (view.stereo.mode == StereoMode::Quilt) {
        const glm::ivec2 grid = view.stereo.lightField.quilt.grid;
        return "_qs" + std::to_string(grid.x) + "x" + std::to_string(grid.y) + "a" +
               formatNumber(view.eyeAspect(quiltSize(view, options)), 4);
    }
    const auto span = view.warpFile.empty() ? view.projection->traits().sphereSpan : std::nullopt;
    return (span && (span->x == 360 || span->x == 180) ? "-" + formatNumber(span->x) : "") +
           (showsPacking ? packingHint(view.stereo) : "");
}

} // namespace

std::string playersHints(std::span<const NamedShot> views, const ExportOptions& options, const std::string& output) {
    const FileFormat& format = formatOf(output);
    if (options.sequence == Sequence::FlyThrough && !views.empty())
        views = views.first(1); // It decides the kind of all frames.
    if (format.kind == FileKind::Tour || (options.views.is(ViewGroup::Layout) && views.size() > 1))
        return "";
    std::set<std::string> hints;
    for (const NamedShot& view : views)
        hints.insert(hintsOf(view.shot.view, options, !options.separateEyes && !format.holdsBothEyes()));
    return hints.size() == 1 ? *hints.begin() : "";
}

} // namespace oriel
