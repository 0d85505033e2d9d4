find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(Gio REQUIRED IMPORTED_TARGET gio-2.0)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets OpenGLWidgets Svg)

# Reading models.
# Asking for 5.2 would rule out Assimp 6.
find_package(assimp REQUIRED)
if(assimp_VERSION VERSION_LESS 5.2)
    message(FATAL_ERROR "Oriel needs Assimp 5.2 or later, not ${assimp_VERSION}")
endif()
find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(Draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(Stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)

# Drawing, and reading and writing pictures.
pkg_check_modules(Epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(Clipper REQUIRED IMPORTED_TARGET polyclipping)
pkg_check_modules(WebP REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(PangoCairo REQUIRED IMPORTED_TARGET pangocairo)
find_package(embree REQUIRED) # Version 3 or 4.
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
pkg_check_modules(OpenEXR REQUIRED IMPORTED_TARGET OpenEXR>=3)

# Maps. Debian's libgeotiff has no package file.
pkg_check_modules(Proj REQUIRED IMPORTED_TARGET proj>=8)
find_path(GeoTiff_HEADERS geotiffio.h PATH_SUFFIXES geotiff libgeotiff REQUIRED)
find_library(GeoTiff_LIBRARY geotiff REQUIRED)

# STEP and IGES. OpenCASCADE's own package file would change the compiler's flags, and ask for Tk and VTK.
find_path(OpenCascade_HEADERS STEPCAFControl_Reader.hxx PATH_SUFFIXES opencascade REQUIRED)
add_library(OpenCascade INTERFACE IMPORTED)
target_include_directories(OpenCascade INTERFACE ${OpenCascade_HEADERS})
target_compile_definitions(OpenCascade INTERFACE OCC_CONVERT_SIGNALS)
foreach(toolkit XDESTEP XDEIGES STEP STEPBase IGES XSBase XCAF LCAF CDF Mesh TopAlgo BRep GeomBase G3d Math ernel)
    string(REGEX REPLACE "^(XDE)?(STEP|IGES).*" "DE\\2" laterName ${toolkit}) # Since version 7.8.
    find_library(OpenCascade_TK${toolkit} NAMES TK${toolkit} TK${laterName} REQUIRED)
    target_link_libraries(OpenCascade INTERFACE ${OpenCascade_TK${toolkit}})
endforeach()
