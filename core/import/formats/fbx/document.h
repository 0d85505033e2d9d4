#pragma once

#include "core/import/formats/fbx/records.h"

#include <glm/glm.hpp>

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

namespace oriel::fbx {

/// What FBX calls a property.
struct Setting {
    std::string_view name;
    std::string_view type;
    std::string_view flags;
    std::span<const Value> values;

    double number(double usual = 0) const { return values.empty() ? usual : numberOf(values[0], usual); }
    /// One number stands for all three.
    glm::dvec3 vector(glm::dvec3 usual) const;
    std::string_view text() const { return values.empty() ? "" : textOf(values[0]); }
};

struct Object;

struct Link {
    const Object* object = nullptr;
    std::string_view property; ///< Of the object at the link's head; empty for the object as a whole.
};

struct Object {
    const Record* record = nullptr;
    std::string_view type; ///< Such as "Model" or "Deformer".
    std::string_view kind; ///< Such as "Mesh" or "Skin".
    std::string name;
    const Record* defaults = nullptr; ///< The template of its type.
    std::vector<Link> sources = {};   ///< What is connected to it, in the file's order.
    std::vector<Link> targets = {};   ///< What it is connected to.
    /// For an attribute of version 6, the model in whose record it stands.
    const Object* host = nullptr;

    const Record& operator[](std::string_view child) const { return (*record)[child]; }
    /// Without the template's.
    std::vector<Setting> ownSettings() const;
    /// These have no values if there is none of the name.
    Setting ownSetting(std::string_view setting) const;
    Setting setting(std::string_view setting) const;
    double number(std::string_view key, double usual) const { return setting(key).number(usual); }
    glm::dvec3 vector(std::string_view key, double usual) const { return setting(key).vector(glm::dvec3(usual)); }

    /// Those that are connected to it as a whole; of any kind if none is given.
    std::vector<const Object*> sourcesOf(std::string_view sourceType, std::string_view sourceKind = {}) const;
    /// The first that is connected to one of its properties, or null.
    const Object* sourceAt(std::string_view property) const;
    /// Its meshes, cameras, lights and the like.
    std::vector<const Object*> attributes() const;
};

/// The objects of a file and their connections, alike for versions 6 and 7.
class Document {
public:
    /// Throws Error.
    explicit Document(const Bytes& bytes);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const RecordFile& file() const { return m_file; }
    const std::deque<Object>& objects() const { return m_objects; }
    const Object& globalSettings() const { return m_globalSettings; }
    /// By its number, or in version 6 by its full name. Null if there is none.
    const Object* find(const Value& id) const { return lookUp(id); }
    /// With the escapes of text files undone.
    std::string decoded(std::string_view text) const;

    bool isVersion6() const { return m_isVersion6; }
    double ticksPerSecond() const;
    /// Such as 2.93, if Blender wrote the file.
    std::optional<double> blenderVersion() const { return m_blenderVersion; }
    bool isFromAutodesksLibrary() const;

private:
    Object* lookUp(const Value& id) const;
    const Record* templateFor(std::string_view type, std::string_view kind) const;
    void addObject(const Record& record);
    void separateAttributes();
    void connect();

    RecordFile m_file;
    bool m_isVersion6 = false;
    std::optional<double> m_blenderVersion;
    std::deque<Object> m_objects;
    std::unordered_map<std::string, Object*> m_objectOfId;
    Object m_globalSettings;
};

} // namespace oriel::fbx
