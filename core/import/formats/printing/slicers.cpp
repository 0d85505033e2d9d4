#include "core/import/formats/printing/slicers.h"

#include "core/base/colour.h"
#include "core/params/field_json.h"

#include <nlohmann/json.hpp>

namespace oriel::printing {
namespace {

/// From an <object>, a <volume> or a <part>.
Volume volumeOf(Xml element) {
    const auto setting = [&](const char* key) {
        return element.find_child_by_attribute("metadata", "key", key).attribute("value");
    };
    Volume volume{.name = setting("name").value(),
                  .role = roleNamed(element.attribute("subtype").as_string(setting("volume_type").value())),
                  .filament = setting("extruder").as_uint()};
    if (volume.role == Role::Solid && setting("modifier").as_bool())
        volume.role = Role::Modifier;
    if (element.attribute("lastid")) {
        volume.firstTriangle = element.attribute("firstid").as_uint();
        volume.lastTriangle = element.attribute("lastid").as_uint();
    } else {
        volume.component = element.attribute("id").as_uint();
    }
    return volume;
}

void readObjects(const std::string& text, SlicerProject& project) {
    pugi::xml_document xml;
    loadXml(xml, text, "it");
    for (const Xml element : xml.document_element().children("object")) {
        SlicedObject& object = project.objects[element.attribute("id").as_uint()] = {volumeOf(element), {}};
        for (const Xml child : element)
            if (const std::string_view kind = child.name(); kind == "volume" || kind == "part")
                object.volumes.push_back(volumeOf(child));
    }
}

} // namespace

Role roleNamed(std::string_view type) {
    if (type == "NegativeVolume" || type == "negative_part")
        return Role::Negative;
    for (const char* known : {"ParameterModifier", "SupportEnforcer", "SupportBlocker", "modifier_part",
                              "support_enforcer", "support_blocker"})
        if (type == known)
            return Role::Modifier;
    return Role::Solid;
}

void applyRole(Role role, uint32_t node, SceneBuilder& builder) {
    if (role == Role::Solid)
        return;
    builder.scene.nodes[node].startsHidden = true;
    builder.warn(role == Role::Negative
                     ? "the slicer's negative volumes are hidden, and are not cut out of the solid parts"
                     : "the slicer's modifier volumes are hidden, and any change of filament in them is left out");
}

void Filaments::add(std::string_view colour) {
    Material material{.name = "Filament " + std::to_string(m_materials.size() + 1)};
    if (const auto parsed = Colour::parse(colour.substr(0, 7)))
        material.baseColour = {parsed->linear(), 1};
    m_materials.emplace_back(material);
}

void Filaments::readPrusaSettings(std::string_view text) {
    std::map<std::string_view, std::string> lists;
    for (const std::string_view line : split(text, '\n'))
        if (const auto sides = split(line.substr(line.starts_with(';') ? 1 : 0), '='); sides.size() == 2)
            lists[sides[0]] = replaced(std::string(sides[1]), "\"", "");
    if (lists["extruder_colour"].empty() && lists["filament_colour"].empty())
        return;
    // An extruder with no colour of its own shows that of its filament.
    const std::vector<std::string_view> extruders = split(lists["extruder_colour"], ';');
    const std::vector<std::string_view> filaments = split(lists["filament_colour"], ';');
    for (size_t index = 0; index < std::max(extruders.size(), filaments.size()); ++index)
        add(index < extruders.size() && !extruders[index].empty() ? extruders[index]
                                                                  : filaments[index < filaments.size() ? index : 0]);
}

void Filaments::readBambuSettings(std::string_view json) {
    const Json settings = parseJson(json);
    if (settings.contains("filament_colour"))
        for (const Json& colour : settings["filament_colour"])
            add(colour.is_string() ? colour.get<std::string>() : "");
}

uint32_t Filaments::material(unsigned number, SceneBuilder& builder) {
    return m_materials.at(number >= 1 && number <= m_materials.size() ? number - 1 : 0).indexIn(builder);
}

SlicerProject readSlicerProject(const zip::Archive& archive, SceneBuilder& builder) {
    SlicerProject project;
    const auto readPart = [&](const std::string& path, const auto& take) {
        try {
            if (archive.has(path))
                take(archive.read(path));
        } catch (const Error& error) {
            builder.warn("the slicer's settings in " + inQuotes(path) + " were left out: " + error.what());
        }
    };
    for (const char* path : {"Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config"})
        readPart(path, [&](const std::string& text) { readObjects(text, project); });
    readPart("Metadata/project_settings.config",
             [&](const std::string& text) { project.filaments.readBambuSettings(text); });
    if (project.filaments.empty())
        readPart("Metadata/Slic3r_PE.config",
                 [&](const std::string& text) { project.filaments.readPrusaSettings(text); });
    return project;
}

Role curaRole(Xml object) {
    for (const Xml entry : object.child("metadatagroup"))
        for (const std::string_view key : {"infill_mesh", "cutting_mesh", "anti_overhang_mesh"})
            if (localName(entry.attribute("name").value()) == key && entry.text().as_bool())
                return Role::Modifier;
    return Role::Solid;
}

} // namespace oriel::printing
