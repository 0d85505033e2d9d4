#include "core/document/export_presets.h"

#include <QtGlobal>

#include <algorithm>

namespace oriel {

const Preset* viewPreset(std::string_view name) {
    const auto found = std::ranges::find(viewPresets(), name, &Preset::name);
    return found == viewPresets().end() ? nullptr : &*found;
}

ExportOptions withPreset(ExportOptions options, const ExportPreset& preset) {
    ExportOptions own;
    own.assign(preset.options);
    options.size.reset();
    options.paper.reset();
    options.views = {};
    options.day.hours.reset();
    options.printSize.reset();
    options.isTestPattern = false;
    options.pitchStep = own.pitchStep;
    options.bitDepth.reset();
    // One kind of film may refuse what was chosen for another.
    const bool takesSound = std::string_view(preset.ending) == "mp4" || std::string_view(preset.ending) == "mov";
    options.film = {.subframes = own.sequence == Sequence::Day ? 1 : options.film.subframes,
                    .shutterAngle = own.sequence == Sequence::Day ? own.film.shutterAngle : options.film.shutterAngle,
                    .soundFile = takesSound ? options.film.soundFile : ""};
    options.sheet = {};
    options.map = {.crs = preset.product == Product::Map ? options.map.crs : std::nullopt};
    if (!own.paper) {
        options.scale.reset();
        options.dpi.reset();
        options.scaleBar = false;
    }
    if (own.paper || preset.options.empty() || std::string_view(preset.ending) == "html") {
        options.film = {};
        options.sequence = Sequence::None;
        options.frameCount.reset();
        options.frames.reset();
        options.framesPerSecond = own.framesPerSecond;
    }
    options.assign(preset.options);
    return options;
}

Texts viewsSuiting(const ExportPreset& preset, std::span<const NamedView> saved) {
    const bool isTour = std::string_view(preset.ending) == "html";
    Texts names;
    for (const NamedView& each : saved)
        if (isTour ? !each.view.projection->traits().hasScale()
                   : preset.isDrawingSet() && each.view.projection->traits().hasScale())
            names.push_back(each.name);
    return isTour || names.size() < saved.size() ? names : Texts();
}

bool ExportPreset::isDrawingSet() const {
    return withPreset({}, *this).views.is(ViewGroup::Saved);
}

const std::vector<ExportPreset>& exportPresets() {
    static const Preset quilt{"quilt", "Quilt", {{"projection", "perspective"}, {"stereo", "quilt"}}};
    static const Preset lenticular{
        "lenticular", "Lenticular", {{"projection", "perspective"}, {"stereo", "lenticular"}}};
    static const std::vector<ExportPreset> presets = {
        {Product::Picture, QT_TRANSLATE_NOOP("oriel::ExportSettings", "Screen picture"), {}},
        {Product::Picture, QT_TRANSLATE_NOOP("oriel::ExportSettings", "4K"), {{"size", "3840x2160"}}},
        {Product::Picture, QT_TRANSLATE_NOOP("oriel::ExportSettings", "Looking Glass quilt"), {}, "png", &quilt},
        {Product::Picture,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Lenticular print"),
         {{"print-size", "150x100mm"}},
         "png",
         &lenticular},
        {Product::Picture,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Lenticular pitch test"),
         {{"print-size", "150x100mm"}, {"test-pattern", "on"}},
         "png",
         &lenticular},
        {Product::Panorama,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "8K 360°"),
         {{"size", "8192x4096"}},
         "",
         viewPreset("360")},
        {Product::Panorama,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "360° stereo"),
         {{"size", "4096x2048"}},
         "",
         viewPreset("vr360")},
        {Product::Panorama,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "VR photo"),
         {{"size", "4096x2048"}},
         "vr.jpg",
         viewPreset("vr360")},
        {Product::Panorama,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Web tour"),
         {{"size", "4096"}},
         "html",
         viewPreset("360")},
        {Product::Dome,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Dome master"),
         {{"size", "4096x4096"}},
         "",
         viewPreset("dome")},
        {Product::Dome,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Alignment frame"),
         {{"size", "4096x4096"}, {"test-pattern", "on"}},
         "",
         viewPreset("dome")},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "A4 plate"),
         {{"paper", "a4"}, {"scale-bar", "on"}},
         "pdf"},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "A3 plate"),
         {{"paper", "a3"}, {"scale-bar", "on"}},
         "pdf"},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Sheet of six views"),
         {{"paper", "a4"}, {"scale-bar", "on"}, {"views", "standard"}},
         "pdf"},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Drawing set of the saved views"),
         {{"paper", "a3"}, {"views", "saved"}, {"title-block", "on"}},
         "pdf"},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Plate of finds"),
         {{"paper", "a4"}, {"finds", "on"}},
         "pdf"},
        {Product::Print,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Cross of a tablet"),
         {{"paper", "a4"}, {"sheet", "cross"}},
         "pdf"},
        {Product::Print, QT_TRANSLATE_NOOP("oriel::ExportSettings", "Figure as SVG"), {}, "svg"},
        {Product::Print, QT_TRANSLATE_NOOP("oriel::ExportSettings", "Drawing for CAD"), {}, "dxf"},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Turntable video"),
         {{"size", "1280"}, {"sequence", "turntable"}},
         "mp4"},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Fly-through of saved views"),
         {{"size", "1280"}, {"sequence", "fly-through"}},
         "mp4"},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "360° stereo video"),
         {{"size", "4096x2048"}, {"sequence", "fly-through"}},
         "mp4",
         viewPreset("vr360")},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "VR180 video"),
         {{"size", "2048x2048"}, {"sequence", "fly-through"}},
         "mp4",
         viewPreset("vr180")},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Frames for a dome show"),
         {{"size", "4096x4096"}, {"sequence", "fly-through"}, {"frame-digits", "5"}},
         "png",
         viewPreset("dome")},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Video of the animation"),
         {{"size", "1280"}, {"sequence", "animation"}},
         "mp4"},
        {Product::Film,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Sun through a day"),
         {{"size", "1280"}, {"sequence", "day"}},
         "mp4"},
        {Product::Map, QT_TRANSLATE_NOOP("oriel::ExportSettings", "Map for GIS"), {}, "tif"},
        {Product::Map,
         QT_TRANSLATE_NOOP("oriel::ExportSettings", "Map with heights"),
         {{"heights", "{model}-heights.tif"}},
         "tif"}};
    return presets;
}

} // namespace oriel
