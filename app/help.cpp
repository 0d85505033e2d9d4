#include "app/commands.h"
#include "core/base/text.h"
#include "core/raster/gl/headless_context.h"

#include <iomanip>
#include <set>
#include <sstream>

namespace oriel {
namespace {

constexpr std::string_view usage =
    R"(oriel [FILE...] [flags]                 open the window on models or a .oriel scene
oriel render FILE... -o OUT [flags]     write pictures; needs no display
oriel save FILE... -o S.oriel [flags]   write a scene file
oriel info FILE [--json]                describe a model; needs no OpenGL
)";

constexpr std::string_view rules = "--demo stands in for FILE. Both --flag value and --flag=value work, and a switch "
                                   "alone means on. Angles are degrees; "
                                   "positions and lengths are in the model's own coordinates and units. Flags override "
                                   "a scene file. Exit status: 0 done, "
                                   "1 a file could not be read or written, 2 wrong usage.";

constexpr std::string_view overview = R"(
oriel render house.ifc --room Kitchen --trace on --preset 360 -o kitchen.jpg
oriel render house.ifc --storey-plans --views saved --scale 1:100 -o plans.pdf
oriel render site.laz --pixel-size 25cm -o site.tif
oriel render --demo --preset dome --sequence turntable -o dome.mp4

oriel --help=TOPIC lists the flags of a topic, --help=FLAG explains one, and --help=all lists all.
  files      inputs, outputs, saved views and saved exports
  camera     where it stands, and which projection it has
  lenses     what each projection takes
  stereo     modes, comfort and light fields
  look       shading, daylight, traced light and point clouds
  scene      units, hidden parts, materials and sections
  pictures   size, scale, depth and file options
  linework   line drawings, with dimensions and room names
  sheets     drawing sets and plates
  finds      vessels and relief
  maps       GeoTIFF, contours and grids
  films      several views, sequences, flights and video
  shows      live outputs and head tracking
)";

std::string valueForm(const Field& field, std::string_view separator) {
    if (field.kind == FieldKind::Switch)
        return "on" + std::string(separator) + "off";
    return field.kind == FieldKind::Choice ? joined(field.choices, separator) : std::string(field.unit);
}

std::string defaultOf(const Field& field) {
    return joined(field.texts(), " ");
}

std::string explanation(const Field& field) {
    return std::string(field.help) + (field.kind == FieldKind::Texts ? " May be repeated." : "");
}

std::string wrapped(const std::string& text, size_t indent) {
    constexpr size_t width = 100;
    std::string lines;
    std::string line(indent, ' ');
    std::istringstream words(text);
    for (std::string word; words >> word; line += (line.size() > indent ? " " : "") + word)
        if (line.size() + word.size() >= width)
            lines += std::exchange(line, std::string(indent, ' ')) + "\n";
    return lines + line + "\n";
}

} // namespace

std::string versionText() {
    std::string text = "Oriel " ORIEL_VERSION "\n";
    try {
        text += "Renderer: " + HeadlessContext().rendererName() + "\n";
    } catch (const Error& error) {
        text += "Renderer: none; " + std::string(error.what()) + "\n";
    }
    for (const auto& [device, name] : workingDevices())
        text += "--device " + device.text() + ": " + name + "\n";
    return text;
}

std::string helpText(const std::string& topic) {
    if (topic.empty())
        return std::string(usage) + "\n" + wrapped(std::string(rules), 0) + std::string(overview);
    const std::string word = lowerCase(topic.substr(std::min(topic.find_first_not_of('-'), topic.size())));
    std::string text;
    for (const OptionGroup& group : optionGroups()) {
        std::string entries;
        for (const Field& field : group.fields)
            if (word == "all" || word == group.topic || word == field.key)
                entries += "  --" + std::string(field.key) + " " + valueForm(field, "|") + "\n" +
                           wrapped(explanation(field) +
                                       (defaultOf(field).empty() ? "" : " Default: " + defaultOf(field) + "."),
                                   6);
        if (!entries.empty())
            text += (text.empty() ? "" : "\n") + group.title + "\n" + entries;
    }
    if (text.empty())
        throw FieldError("help", inQuotes(topic) + " is neither a topic nor a flag; oriel --help lists the topics");
    return text;
}

std::string referenceText() {
    std::string text =
        "# Options\n\n`oriel --help=markdown` prints this page, and `oriel --help=TOPIC` a part of it.\n\n```text\n" +
        std::string(usage) + "```\n\n" + wrapped(std::string(rules), 0);
    for (const auto& [topic, title, fields] : optionGroups()) {
        text += "\n## " + title + "\n\n| Flag | Value | Default | Meaning |\n|---|---|---|---|\n";
        for (const Field& field : fields)
            text += "| `--" + std::string(field.key) + "` | " + valueForm(field, ", ") + " | " + defaultOf(field) +
                    " | " + explanation(field) + " |\n";
    }
    return text;
}

std::string completionText() {
    std::string text = "--demo\n--help\n--version\n";
    for (const OptionGroup& group : optionGroups())
        for (const Field& field : group.fields)
            text +=
                "--" + std::string(field.key) + (field.choices.empty() ? "" : " ") + joined(field.choices, " ") + "\n";
    return text;
}

std::string translatableText() {
    std::set<std::string_view> texts = {Section::syntax};
    for (const OptionGroup& group : optionGroups())
        for (const Field& field : group.fields) {
            texts.insert({field.label, field.help});
            texts.insert(field.choices.begin(), field.choices.end());
        }
    for (const AnyProjection& projection : AnyProjection::all())
        texts.insert(projection->label());
    for (const Preset& preset : viewPresets())
        texts.insert(preset.label);
    std::ostringstream source;
    for (const std::string_view text : texts)
        source << R"(QT_TRANSLATE_NOOP("Options", )" << std::quoted(text) << ");\n";
    return source.str();
}

} // namespace oriel
