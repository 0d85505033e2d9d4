cmake_minimum_required(VERSION 3.25)
project(Oriel VERSION 0.1.0 DESCRIPTION "A scene viewer for any camera, in any stereo, at any size" LANGUAGES C CXX)

option(ORIEL_TESTS "Build the tests" ON)
option(ORIEL_WERROR "Treat compiler warnings as errors" OFF)
set(ORIEL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/modules.cmake)
include(cmake/shaders.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
