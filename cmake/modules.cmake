set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}) # Programs look for oriel-reader beside themselves.

add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -fno-semantic-interposition -fno-math-errno
                    $<$<BOOL:${ORIEL_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT ORIEL_LINT)
    # GCC 12 raises these falsely for std::optional and std::string.
    add_compile_options(-Wno-maybe-uninitialized -Wno-restrict -Wno-array-bounds -Wno-stringop-overread)
endif()
add_compile_definitions(ORIEL_VERSION="${PROJECT_VERSION}")
add_link_options(LINKER:--as-needed) # Each library that is loaded delays the start.
if(ORIEL_SANITIZE)
    add_compile_options(-fsanitize=${ORIEL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1)
    add_link_options(-fsanitize=${ORIEL_SANITIZE})
endif()

# Sources are compiled in batches, which takes half the time. So a name in an unnamed namespace is its module's.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 8)

set(ORIEL_MOC ON) # Whether Qt's generated sources are made.
if(ORIEL_LINT)
    set(ORIEL_MOC OFF)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

set(ORIEL_COMMON_HEADERS <algorithm> <array> <filesystem> <functional> <map> <memory> <optional> <span> <string>
    <variant> <vector> <glm/glm.hpp> <glm/gtc/matrix_transform.hpp> <glm/gtc/type_precision.hpp>)

# Makes the library oriel_NAME from every source below FOLDER, but for the subfolder WITHOUT.
function(oriel_module name folder)
    cmake_parse_arguments(PARSE_ARGV 2 ARG "" "WITHOUT" "PUBLIC;PRIVATE;PRECOMPILE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    if(ARG_WITHOUT)
        list(FILTER sources EXCLUDE REGEX "/${folder}/${ARG_WITHOUT}/")
    endif()
    add_library(oriel_${name} STATIC ${sources})
    target_include_directories(oriel_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(oriel_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    target_precompile_headers(oriel_${name} PRIVATE ${ORIEL_COMMON_HEADERS} ${ARG_PRECOMPILE})
endfunction()
