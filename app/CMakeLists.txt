file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(oriel ${sources})
target_link_libraries(oriel PRIVATE oriel_ui)
target_precompile_headers(oriel PRIVATE ${ORIEL_COMMON_HEADERS})

add_executable(oriel-reader reader/main.cpp)
target_link_libraries(oriel-reader PRIVATE oriel_formats)
add_dependencies(oriel oriel-reader)

# The reading program loads this from its own folder, when a file needs it.
add_library(oriel-cad MODULE reader/cad/meshing.cpp reader/cad/module.cpp)
target_link_libraries(oriel-cad PRIVATE oriel_base OpenCascade)
set_target_properties(oriel-cad PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} CXX_VISIBILITY_PRESET hidden)
add_dependencies(oriel-reader oriel-cad)

# The program and the library load this from the reading program's folder, when they write a map.
add_library(oriel-geotiff MODULE geotiff/module.cpp)
target_include_directories(oriel-geotiff PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(oriel-geotiff SYSTEM PRIVATE ${GeoTiff_HEADERS})
target_link_libraries(oriel-geotiff PRIVATE ${GeoTiff_LIBRARY} PkgConfig::Proj TIFF::TIFF)
set_target_properties(oriel-geotiff PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} CXX_VISIBILITY_PRESET hidden)
add_dependencies(oriel-reader oriel-geotiff)
