include(CMakePackageConfigHelpers)

file(CONFIGURE OUTPUT library.cpp CONTENT "#include \"core/oriel.h\"\n")
add_library(oriel_library SHARED ${PROJECT_BINARY_DIR}/library.cpp)
set(modules oriel_base oriel_params oriel_scene oriel_camera oriel_view oriel_import oriel_render oriel_raster oriel_trace
    oriel_drawing oriel_export oriel_workspace oriel_headless)
foreach(module IN LISTS modules)
    target_link_libraries(oriel_library PRIVATE "$<FILTER:$<TARGET_OBJECTS:${module}>,INCLUDE,[.]o$>")
endforeach()
target_link_libraries(oriel_library PUBLIC glm::glm nlohmann_json::nlohmann_json PRIVATE ${modules})
target_compile_features(oriel_library PUBLIC cxx_std_20)
target_include_directories(oriel_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/oriel>)
set_target_properties(oriel_library PROPERTIES OUTPUT_NAME oriel EXPORT_NAME Oriel VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} UNITY_BUILD OFF)
install(TARGETS oriel)
install(TARGETS oriel-reader oriel-cad oriel-geotiff DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/oriel)
add_dependencies(oriel_library oriel-reader)
install(TARGETS oriel_library EXPORT OrielTargets)

# core/oriel.h, and every header that it reaches.
set(headers core/oriel.h)
while(headers)
    list(POP_FRONT headers header)
    if(NOT header IN_LIST installed)
        list(APPEND installed ${header})
        cmake_path(GET header PARENT_PATH folder)
        install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/oriel/${folder})
        file(STRINGS ${header} included REGEX "^#include \"")
        list(TRANSFORM included REPLACE "#include \"(.*)\"" "\\1")
        list(APPEND headers ${included})
    endif()
endwhile()
install(FILES core/oriel.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/oriel)

# Release 0.1 installed these, which have since moved.
file(CONFIGURE OUTPUT moved_header.h CONTENT "#include \"core/oriel.h\"\n")
foreach(moved export/headless_renderer params/colour params/error params/progress params/text params/units params/up_axis
        scene/animation scene/array scene/box scene/material scene/mesh scene/node_names scene/posture scene/scene
        scene/stage scene/staging)
    install(FILES ${PROJECT_BINARY_DIR}/moved_header.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/oriel RENAME core/${moved}.h)
endforeach()

set(packageFolder ${CMAKE_INSTALL_LIBDIR}/cmake/Oriel)
write_basic_package_version_file(OrielConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT OrielTargets NAMESPACE Oriel:: DESTINATION ${packageFolder})
install(FILES cmake/OrielConfig.cmake ${PROJECT_BINARY_DIR}/OrielConfigVersion.cmake DESTINATION ${packageFolder})

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES resources/desktop/oriel.desktop DESTINATION ${data}/applications)
install(FILES resources/desktop/oriel.xml DESTINATION ${data}/mime/packages)
install(FILES resources/desktop/org.oriel.Oriel.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES resources/desktop/oriel.thumbnailer DESTINATION ${data}/thumbnailers)
install(FILES resources/desktop/oriel.bash DESTINATION ${data}/bash-completion/completions RENAME oriel)
install(FILES resources/desktop/oriel.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES resources/icons/oriel.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(PROGRAMS resources/desktop/oriel-thumbnailer DESTINATION ${CMAKE_INSTALL_BINDIR})
install(DIRECTORY docs/ DESTINATION ${data}/doc/oriel PATTERN remake EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME oriel)
set(CPACK_PACKAGE_CONTACT "The Oriel project")
set(CPACK_PACKAGE_DESCRIPTION "Opens 3D models and exports plans, panoramas, dome masters and stereo pictures of them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # This reads oriel-cad.so too, and so finds OpenCASCADE.
# These are loaded at run time, so the linker does not know of them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libegl1, libegl-mesa0, libglx-mesa0, libgl1-mesa-dri, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, libglm-dev, nlohmann-json3-dev")
include(CPack)
