#include "core/import/formats/collada/textures.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/import/images.h"

#include <glib.h>

#include <charconv>

namespace oriel::collada {
namespace {

std::string fileOf(Xml image) {
    const Xml origin = image.child("init_from");
    return replaced(std::string(trimmed((origin.child("ref") ? origin.child("ref") : origin).child_value())), "file://",
                    "");
}

std::string bytesFromHex(Xml element) {
    const std::string digits = joined(wordsIn(element), "");
    std::string bytes;
    for (size_t at = 0; at + 1 < digits.size(); at += 2) {
        uint8_t byte = 0;
        std::from_chars(&digits[at], &digits[at] + 2, byte, 16);
        bytes.push_back(char(byte));
    }
    return bytes;
}

/// `axis` is "U" or "V". Maya's settings stand beside the sampler's.
Wrap wrapOf(std::string_view stated, Xml map, const std::string& axis) {
    const Xml mirror = extraOf(map, ("mirror" + axis).c_str());
    if (stated == "CLAMP" || stated == "BORDER" || isOff(extraOf(map, ("wrap" + axis).c_str())))
        return Wrap::Clamp;
    return stated.starts_with("MIRROR") || (mirror && !isOff(mirror)) ? Wrap::Mirror : Wrap::Repeat;
}

} // namespace

Effect::Effect(Document& document, Xml element) : material(element) {
    const Xml effect = element ? document.instanced(element.child("instance_effect"), "effect") : Xml();
    technique = effect.child("profile_COMMON").child("technique");
    shader = technique.find_child([](Xml child) {
        return is(child, "constant") || is(child, "lambert") || is(child, "phong") || is(child, "blinn");
    });
    if (!shader && effect.find_child([](Xml child) {
            return std::string_view(child.name()).starts_with("profile_") && !is(child, "profile_COMMON");
        }))
        document.leaveOut("materials that are shader programs");
}

Xml Effect::parameter(std::string_view sid) const {
    const std::string name(trimmed(sid));
    Xml found = material.child("instance_effect").find_child_by_attribute("setparam", "ref", name.c_str());
    for (const Xml scope : {technique, technique.parent(), technique.parent().parent()})
        if (!found)
            found = scope.find_child_by_attribute("newparam", "sid", name.c_str());
    return found;
}

std::vector<double> Effect::numbers(const char* property) const {
    const Xml reference = shader.child(property).child("param");
    const Xml holder = reference ? parameter(attributeOf(reference, "ref")) : shader.child(property);
    return numbersIn(holder.find_child(
        [](Xml child) { return is(child, "color") || std::string_view(child.name()).starts_with("float"); }));
}

Xml Effect::map(const char* property) const {
    Xml found = shader.child(property);
    for (const Xml owner : {shader, technique, technique.parent(), technique.parent().parent()})
        if (!found)
            found = extraOf(owner, property);
    return found.child("texture");
}

Textures::Textures(Document& document, const Package* package, SceneBuilder& builder)
    : m_document(document), m_package(package), m_builder(builder) {
    for (const Xml library : document.root().children("library_images"))
        for (const Xml image : library.children("image"))
            if (const std::string file = fileOf(image); !package && !file.empty() && !file.starts_with("data:"))
                builder.sideFiles.note(file, builder.sideFiles.modelFolder());
}

Xml Textures::imageOf(const Effect& effect, Xml map) const {
    // A sampler leads to a surface, and that to an image. Programs leave out either step, or both.
    std::string_view name = attributeOf(map, "texture");
    const Xml parameter = effect.parameter(name);
    const Xml sampler = parameter.child("sampler2D");
    for (const Xml instance : {sampler.child("instance_image"), parameter.child("sampler_image")})
        if (instance)
            return m_document.find(attributeOf(instance, "url"), "image");
    if (sampler.child("source"))
        name = sampler.child_value("source");
    if (const Xml origin = effect.parameter(name).child("surface").child("init_from"))
        name = origin.child_value();
    if (const Xml image = m_document.find(name, "image"); image || !map)
        return image;
    return m_document.root().child("library_images").find_child_by_attribute("name", std::string(name).c_str());
}

TextureUse Textures::sampling(const Effect& effect, Xml map) {
    const Xml sampler = effect.parameter(attributeOf(map, "texture")).child("sampler2D");
    const auto setting = [&](const char* name, double usual) { return float(numberIn(extraOf(map, name), usual)); };
    const glm::vec2 repeat(setting("repeatU", 1), setting("repeatV", 1));
    if (setting("rotateUV", 0) != 0)
        m_document.leaveOut("the turning of textures");
    return {.wrapU = wrapOf(trimmed(sampler.child_value("wrap_s")), map, "U"),
            .wrapV = wrapOf(trimmed(sampler.child_value("wrap_t")), map, "V"),
            .smooth = trimmed(sampler.child_value("magfilter")) != "NEAREST",
            .transform = {{repeat.x, 0}, {0, repeat.y}, {setting("offsetU", 0), 1 - repeat.y - setting("offsetV", 0)}}};
}

std::optional<Bytes> Textures::packedBytes(Xml image) const {
    for (const Xml digits : {image.child("data"), image.child("init_from").child("hex")})
        if (digits)
            return Bytes(bytesFromHex(digits));
    const std::string file = fileOf(image);
    if (file.starts_with("data:")) {
        std::string bytes = file.substr(file.find(',') + 1);
        gsize length = 0;
        if (bytes.size() > 1)
            g_base64_decode_inplace(bytes.data(), &length);
        return Bytes(bytes.substr(0, length));
    }
    const auto path = m_package ? m_package->find(file) : std::nullopt;
    return path ? std::optional(Bytes(m_package->read(*path))) : std::nullopt;
}

int Textures::add(const Effect& effect, Xml map) {
    if (!map)
        return -1;
    const Xml image = imageOf(effect, map);
    if (const auto known = m_added.find(image); known != m_added.end())
        return known->second;
    const std::string file = fileOf(image);
    if (const auto bytes = packedBytes(image)) {
        const bool hasName = !file.empty() && !file.starts_with("data:");
        return m_added[image] = m_builder.addImageBytes(hasName ? file : std::string(attributeOf(image, "id")), *bytes);
    }
    if (!file.empty())
        return m_added[image] = m_builder.addImageFile(file, m_builder.sideFiles.modelFolder());
    m_builder.warn("texture " + inQuotes(attributeOf(map, "texture")) + " names no picture");
    return -1;
}

Image Textures::decoded(Xml image) {
    try {
        if (const auto bytes = packedBytes(image))
            return decodeImage(bytes->view);
        const auto file =
            image ? m_builder.sideFiles.findAny(fileOf(image), m_builder.sideFiles.modelFolder()) : std::nullopt;
        return file ? decodeImage(mapFile(*file).view) : Image();
    } catch (const Error&) {
        return {};
    }
}

} // namespace oriel::collada
