file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(oriel ${sources})
target_link_libraries(oriel PRIVATE oriel_ui)
target_precompile_headers(oriel PRIVATE ${ORIEL_COMMON_HEADERS})

add_executable(oriel-reader reader/main.cpp)
target_link_libraries(oriel-reader PRIVATE oriel_formats)
add_dependencies(oriel oriel-reader)
