#include "core/base/text.h"
#include "core/export/job/export_plan.h"

#include <algorithm>

namespace oriel {
namespace {

std::string safeFileName(std::string name) {
    constexpr size_t longest = 100; // Bytes.
    for (char& letter : name)
        if (static_cast<unsigned char>(letter) < ' ' ||
            std::string_view("/\\:*?\"<>|{}\x7F").find(letter) != std::string_view::npos)
            letter = '_';
    size_t length = std::min(name.size(), longest);
    while (length > 0 && length < name.size() && (name[length] & 0xC0) == 0x80)
        --length;
    name.resize(length);
    return name.empty() || name[0] == '.' || name[0] == '-' ? "_" + name : name;
}

std::string modelName(const Scenes& scenes) {
    return scenes.empty() ? "scene" : std::filesystem::path(scenes.front()->name).stem().string();
}

} // namespace

std::filesystem::path filledName(const std::string& pattern, const std::map<std::string, std::string>& labels,
                                 const Scenes& scenes) {
    const std::string extension = std::filesystem::path(pattern).extension().string();
    std::string name =
        replaced(pattern.substr(0, pattern.size() - extension.size()), "{model}", safeFileName(modelName(scenes)));
    for (const std::string key : {"view", "face", "eye", "frame"}) {
        const std::string placeholder = "{" + key + "}";
        const auto label = labels.find(key);
        if (label != labels.end() && name.find(placeholder) == std::string::npos)
            name += "-" + placeholder;
        name = replaced(name, placeholder, label == labels.end() ? "" : safeFileName(label->second));
    }
    return name + extension;
}

std::string suggestedName(const Scenes& scenes, const View& view) {
    static const std::map<StereoMode, const char*> endings = {
        {StereoMode::SideBySide, "-lr"},      {StereoMode::CrossEye, "-rl"},       {StereoMode::TopBottom, "-tb"},
        {StereoMode::HalfSideBySide, "-lrh"}, {StereoMode::HalfTopBottom, "-tbh"}, {StereoMode::Anaglyph, "-anaglyph"},
        {StereoMode::Left, "-left"},          {StereoMode::Right, "-right"}};
    std::string name = safeFileName(modelName(scenes));
    const auto span = view.projection->traits().sphereSpan;
    if (span && (span->x == 360 || span->x == 180))
        name += "-" + formatNumber(span->x);
    if (const auto ending = endings.find(view.stereo.mode); ending != endings.end())
        name += ending->second;
    return name + (span && view.stereo.mode != StereoMode::Anaglyph ? ".jpg" : ".png");
}

} // namespace oriel
