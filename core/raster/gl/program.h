#pragma once

#include "core/raster/gl/objects.h"

#include <map>
#include <span>
#include <string>
#include <unordered_map>

namespace oriel::gl {

/// The files of resources/shaders, by name.
const std::map<std::string_view, std::string_view>& shaderFiles();

class Program {
public:
    /// `defines` are macro names, separated by spaces. Throws Error.
    Program(std::string_view vertexFile, std::string_view fragmentFile, std::string_view defines);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    void use() const { glUseProgram(m_name); }

    // The program must be in use, and `name` a literal. Uniforms that it lacks are passed over.
    void set(const char* name, int value) { glUniform1i(location(name), value); }
    void set(const char* name, float value) { glUniform1f(location(name), value); }
    void set(const char* name, glm::vec2 value) { glUniform2fv(location(name), 1, &value.x); }
    void set(const char* name, glm::vec3 value) { glUniform3fv(location(name), 1, &value.x); }
    void set(const char* name, glm::vec4 value) { glUniform4fv(location(name), 1, &value.x); }
    void set(const char* name, const glm::mat3& value) { glUniformMatrix3fv(location(name), 1, GL_FALSE, &value[0].x); }
    void set(const char* name, const glm::mat4& value) { glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0].x); }
    void setArray(const char* name, std::span<const glm::vec4> values);

private:
    GLint location(const char* name);

    GLuint m_name;
    std::unordered_map<const char*, GLint> m_locations;
};

/// Compiles each variant when it is first needed.
class Programs {
public:
    /// Also puts it in use.
    Program& use(std::string_view vertexFile, std::string_view fragmentFile, std::string_view defines = {});

private:
    std::map<std::string, Program> m_programs;
};

} // namespace oriel::gl
