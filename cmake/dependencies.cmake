find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(glm REQUIRED)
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
find_package(Iconv REQUIRED)
pkg_check_modules(Draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(Stb REQUIRED IMPORTED_TARGET stb)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
find_library(TIFFXX_LIBRARY tiffxx REQUIRED)

# Drawing, and reading and writing pictures.
pkg_check_modules(Epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(WebP REQUIRED IMPORTED_TARGET libwebp)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF REQUIRED)
pkg_check_modules(OpenEXR REQUIRED IMPORTED_TARGET OpenEXR>=3)
