#include "core/import/formats/fbx/document.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <set>

namespace oriel::fbx {
namespace {

const Record& settingsIn(const Record& record) {
    const Record& recent = record["Properties70"];
    return recent.exists() ? recent : record["Properties60"];
}

/// Version 7 has a label between the type and the flags.
Setting settingOf(const Record& entry) {
    const size_t flags = entry.name == "P" ? 3 : 2;
    return {entry.text(0), entry.text(1), entry.text(flags),
            std::span(entry.values).subspan(std::min(flags + 1, entry.values.size()))};
}

Setting settingIn(const Record& owner, std::string_view name) {
    for (const Record& entry : settingsIn(owner).children)
        if (entry.text() == name)
            return settingOf(entry);
    return {};
}

std::string keyOfId(const Value& id) {
    const auto* number = std::get_if<int64_t>(&id);
    return number ? std::to_string(*number) : std::string(textOf(id));
}

/// Text files have the class first and two colons; binary ones have it last, after the bytes 0 and 1.
std::string_view withoutClass(std::string_view name) {
    if (const size_t end = name.find('\0'); end != std::string_view::npos)
        return name.substr(0, end);
    const size_t colons = name.find("::");
    return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

std::optional<double> blenderVersionIn(std::string_view creator) {
    if (!creator.starts_with("Blender"))
        return std::nullopt;
    const std::vector<std::string_view> parts =
        split(creator.substr(std::min(creator.find_first_of("0123456789"), creator.size())), '.');
    const auto part = [&](size_t index) {
        return index < parts.size() ? parseNumber(parts[index].substr(0, parts[index].find(' '))) : std::nullopt;
    };
    return part(0).value_or(3) + part(1).value_or(0) / 100;
}

void link(Object& source, Object& target, std::string_view property = {}) {
    source.targets.push_back({&target, property});
    target.sources.push_back({&source, property});
}

} // namespace

glm::dvec3 Setting::vector(glm::dvec3 usual) const {
    if (values.size() == 1)
        return glm::dvec3(numberOf(values[0], usual.x));
    for (size_t axis = 0; axis < std::min<size_t>(3, values.size()); ++axis)
        usual[int(axis)] = numberOf(values[axis], usual[int(axis)]);
    return usual;
}

std::vector<Setting> Object::ownSettings() const {
    std::vector<Setting> settings;
    for (const Record& entry : settingsIn(*record).children)
        settings.push_back(settingOf(entry));
    return settings;
}

Setting Object::ownSetting(std::string_view setting) const {
    return settingIn(*record, setting);
}

Setting Object::setting(std::string_view setting) const {
    const Setting own = ownSetting(setting);
    return own.values.empty() && defaults ? settingIn(*defaults, setting) : own;
}

std::vector<const Object*> Object::sourcesOf(std::string_view sourceType, std::string_view sourceKind) const {
    std::vector<const Object*> found;
    for (const auto& [source, property] : sources)
        if (property.empty() && source->type == sourceType && (sourceKind.empty() || source->kind == sourceKind))
            found.push_back(source);
    return found;
}

const Object* Object::sourceAt(std::string_view property) const {
    const auto found = std::ranges::find(sources, property, &Link::property);
    return found == sources.end() ? nullptr : found->object;
}

std::vector<const Object*> Object::attributes() const {
    std::vector<const Object*> found;
    std::set<const Object*> seen;
    for (const auto& [source, property] : sources)
        if (property.empty() && (source->type == "Geometry" || source->type == "NodeAttribute") &&
            seen.insert(source).second)
            found.push_back(source);
    return found;
}

Document::Document(const Bytes& bytes) : m_file(readRecords(bytes)) {
    const Record& root = m_file.root;
    const Record& objects = root["Objects"];
    if (m_file.version < 6000 && (m_file.version > 0 || root["Model"].exists()))
        throw Error("it is older than FBX 6, the first that Oriel reads; export it as FBX 2011 or later");
    if (!objects.exists())
        throw Error(m_file.version > 0 ? "it has no objects; the file seems to be cut off" : "it is not an FBX file");
    if (!root["Connections"].exists() && !objects.children.empty())
        throw Error("its objects have no connections; the file seems to be cut off");
    m_isVersion6 = m_file.version > 0 ? m_file.version < 7000 : root["Connections"]["Connect"].exists();
    m_blenderVersion = blenderVersionIn(root["FBXHeaderExtension"]["Creator"].text());
    if (!m_blenderVersion)
        m_blenderVersion = blenderVersionIn(root["Creator"].text());
    m_globalSettings.record = root["GlobalSettings"].exists() ? &root["GlobalSettings"] : &objects["GlobalSettings"];

    for (const Record& record : objects.children)
        addObject(record);
    if (m_isVersion6)
        separateAttributes();
    connect();
}

std::string Document::decoded(std::string_view text) const {
    if (m_file.isBinary)
        return std::string(text);
    return replaced(replaced(replaced(std::string(text), "&quot;", "\""), "&cr;", "\r"), "&lf;", "\n");
}

double Document::ticksPerSecond() const {
    constexpr double customaryTicks = 127;
    const Record& header = m_file.root["FBXHeaderExtension"];
    const double definition = header["OtherFlags"]["TCDefinition"].number(0, customaryTicks);
    return header["FBXHeaderVersion"].number() >= 1004 && definition != customaryTicks ? 141'120'000 : 46'186'158'000;
}

bool Document::isFromAutodesksLibrary() const {
    return !m_blenderVersion && m_file.root["FBXHeaderExtension"]["Creator"].text().starts_with("FBX SDK");
}

Object* Document::lookUp(const Value& id) const {
    const auto found = m_objectOfId.find(keyOfId(id));
    return found == m_objectOfId.end() ? nullptr : found->second;
}

/// A file has one template for all attributes, and it suits only one kind of them.
const Record* Document::templateFor(std::string_view type, std::string_view kind) const {
    for (const Record& definition : m_file.root["Definitions"].children)
        if (definition.text() == type)
            for (const Record& entry : definition.children)
                if (entry.name == "PropertyTemplate" && (type != "NodeAttribute" || entry.text().ends_with(kind)))
                    return &entry;
    return nullptr;
}

void Document::addObject(const Record& record) {
    if (record.values.empty())
        return;
    const size_t name = m_isVersion6 ? 0 : 1;
    const std::string_view kind = record.text(name + 1);
    m_objects.push_back(
        {&record, record.name, kind, decoded(withoutClass(record.text(name))), templateFor(record.name, kind)});
    m_objectOfId.try_emplace(keyOfId(record.values[0]), &m_objects.back());
}

/// A model of version 6 holds its own mesh, camera or light. Other instances of a mesh only name it.
void Document::separateAttributes() {
    std::vector<Object*> instances;
    for (size_t index = 0, count = m_objects.size(); index < count; ++index) {
        Object& model = m_objects[index];
        if (model.type != "Model")
            continue;
        if (model.kind == "Mesh" && !model["Vertices"].exists()) {
            instances.push_back(&model);
            continue;
        }
        m_objects.push_back(
            {.record = model.record, .type = "NodeAttribute", .kind = model.kind, .name = model.name, .host = &model});
        link(m_objects.back(), model);
        if (const std::string_view name = model["NodeAttributeName"].text(); !name.empty())
            m_objectOfId.try_emplace(std::string(name), &m_objects.back());
    }
    for (Object* instance : instances)
        if (Object* attribute = lookUp((*instance)["NodeAttributeName"].text()); attribute && attribute->host)
            link(*attribute, *instance);
}

void Document::connect() {
    for (const Record& connection : m_file.root["Connections"].children) {
        const bool isToProperty = connection.text() == "OP";
        if (connection.values.size() < 3 || !(isToProperty || connection.text() == "OO"))
            continue;
        Object* source = lookUp(connection.values[1]);
        Object* target = lookUp(connection.values[2]);
        if (source && target)
            link(*source, *target, isToProperty ? connection.text(3) : "");
    }
}

} // namespace oriel::fbx
