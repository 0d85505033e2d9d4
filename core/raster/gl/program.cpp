#include "core/raster/gl/program.h"

#include "core/base/text.h"
#include "core/raster/gl/driver.h"

#include <array>

namespace oriel::gl {
namespace {

std::string withIncludes(std::string_view file) {
    constexpr std::string_view directive = "#include \"";
    std::string source(shaderFiles().at(file));
    for (size_t at = source.find(directive); at != std::string::npos; at = source.find(directive, at)) {
        const size_t start = at + directive.size();
        const size_t end = source.find('"', start);
        source.replace(at, end + 1 - at, withIncludes(source.substr(start, end - start)));
    }
    return source;
}

void attach(GLuint program, GLenum stage, std::string_view file, std::string_view defines) {
    std::string source = "#version 330 core\n";
    for (const std::string_view name : split(defines, ' '))
        if (!name.empty())
            source += "#define " + std::string(name) + "\n";
    source += withIncludes(file);
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint isCompiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &isCompiled);
    std::array<char, 2000> log{};
    glGetShaderInfoLog(shader, GLsizei(log.size()), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    checkErrors(); // A lost context compiles nothing.
    if (isCompiled == 0)
        throw DriverError("the graphics driver refused the shader " + std::string(file) + ": " + log.data());
}

} // namespace

Program::Program(std::string_view vertexFile, std::string_view fragmentFile, std::string_view defines)
    : m_name(glCreateProgram()) {
    attach(m_name, GL_VERTEX_SHADER, vertexFile, defines);
    attach(m_name, GL_FRAGMENT_SHADER, fragmentFile, defines);
    glLinkProgram(m_name);
    GLint isLinked = 0;
    glGetProgramiv(m_name, GL_LINK_STATUS, &isLinked);
    if (isLinked == 0) {
        std::array<char, 2000> log{};
        glGetProgramInfoLog(m_name, GLsizei(log.size()), nullptr, log.data());
        throw DriverError("the graphics driver could not link " + std::string(fragmentFile) + ": " + log.data());
    }
}

Program::~Program() {
    glDeleteProgram(m_name);
}

void Program::setArray(const char* name, std::span<const glm::vec4> values) {
    if (!values.empty())
        glUniform4fv(location(name), GLsizei(values.size()), &values[0].x);
}

GLint Program::location(const char* name) {
    const auto [place, isNew] = m_locations.try_emplace(name);
    return isNew ? place->second = glGetUniformLocation(m_name, name) : place->second;
}

Program& Programs::use(std::string_view vertexFile, std::string_view fragmentFile, std::string_view defines) {
    const std::string key = std::string(vertexFile).append(fragmentFile).append(defines);
    Program& program = m_programs.try_emplace(key, vertexFile, fragmentFile, defines).first->second;
    program.use();
    return program;
}

} // namespace oriel::gl
