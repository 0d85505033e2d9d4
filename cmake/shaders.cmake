# Writes the files of resources/shaders into one source file, so that the program needs none at run time.
function(oriel_embed_shaders target)
    file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
    foreach(shader IN LISTS shaders)
        cmake_path(GET shader FILENAME name)
        file(READ ${shader} text)
        string(APPEND entries "{\"${name}\", R\"glsl(${text})glsl\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT shader_files.cpp @ONLY CONTENT [[
#include "core/raster/gl/program.h"
const std::map<std::string_view, std::string_view>& oriel::gl::shaderFiles() {
    static const std::map<std::string_view, std::string_view> files = {@entries@};
    return files;
}
]])
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shader_files.cpp)
endfunction()
