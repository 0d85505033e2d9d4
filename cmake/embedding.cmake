# Writes the text files of a folder of resources into one source file, so that the program needs none at run time.
# It defines FUNCTION, which HEADER declares and which returns them by name.
function(oriel_embed target folder header function)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    foreach(file IN LISTS files)
        cmake_path(GET file FILENAME name)
        file(READ ${file} text)
        string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}_files.cpp @ONLY CONTENT [[
#include "@header@"
const std::map<std::string_view, std::string_view>& @function@() {
    static const std::map<std::string_view, std::string_view> files = {@entries@};
    return files;
}
]])
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${folder}_files.cpp)
endfunction()
