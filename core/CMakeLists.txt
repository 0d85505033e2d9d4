oriel_module(base base PUBLIC glm::glm TBB::tbb Threads::Threads PRIVATE PkgConfig::Gio)
oriel_module(params params PUBLIC oriel_base nlohmann_json::nlohmann_json)
oriel_module(scene scene PUBLIC oriel_params)
oriel_module(camera camera PUBLIC oriel_params)
oriel_module(view view PUBLIC oriel_scene oriel_camera)

oriel_module(import import WITHOUT formats PUBLIC oriel_scene
    PRIVATE meshoptimizer::meshoptimizer PkgConfig::Stb PkgConfig::WebP TIFF::TIFF PNG::PNG PkgConfig::OpenEXR PkgConfig::Gio
            PkgConfig::XxHash ${CMAKE_DL_LIBS})
# In batches, `oriel` would link the decoders that only the reading program needs, and load their libraries.
set_target_properties(oriel_import PROPERTIES UNITY_BUILD ${ORIEL_LINT})
cmake_path(SET readerFolder ${CMAKE_INSTALL_FULL_LIBEXECDIR}/oriel)
cmake_path(RELATIVE_PATH readerFolder BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE fromProgram)
cmake_path(RELATIVE_PATH readerFolder BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE fromLibrary)
target_compile_definitions(oriel_import PRIVATE ORIEL_READER_FROM_PROGRAM="${fromProgram}" ORIEL_READER_FROM_LIBRARY="${fromLibrary}")
# Only the reading program links it. Order matters: Assimp 6 exports another zip_open than libzip's.
oriel_module(formats import/formats PUBLIC oriel_import
    PRIVATE PkgConfig::Zip assimp::assimp meshoptimizer::meshoptimizer pugixml::pugixml
            FastFloat::fast_float PkgConfig::Draco PkgConfig::Stb PkgConfig::OpenEXR PkgConfig::Gio ZLIB::ZLIB PkgConfig::Zstd)

oriel_module(render render PUBLIC oriel_view PRIVATE oriel_import)
oriel_module(raster raster PUBLIC oriel_render PkgConfig::Epoxy PRIVATE meshoptimizer::meshoptimizer PRECOMPILE <epoxy/gl.h>)
oriel_embed(oriel_raster shaders core/raster/gl/program.h oriel::gl::shaderFiles)
oriel_module(trace trace PUBLIC oriel_render PRIVATE embree)
oriel_module(drawing drawing PUBLIC oriel_view PRIVATE PkgConfig::Clipper)
oriel_module(export export PUBLIC oriel_render oriel_drawing
    PRIVATE PkgConfig::PangoCairo PNG::PNG ZLIB::ZLIB JPEG::JPEG TIFF::TIFF PkgConfig::WebP PkgConfig::OpenEXR pugixml::pugixml)
oriel_embed(oriel_export tour core/export/tour/tour_page.h oriel::tourFiles)
oriel_module(workspace workspace PUBLIC oriel_import oriel_export PRIVATE PkgConfig::Gio)
oriel_module(headless library PUBLIC oriel_workspace oriel_raster oriel_trace)
oriel_module(document document PUBLIC oriel_workspace Qt6::Gui)
set_target_properties(oriel_document PROPERTIES AUTOMOC ${ORIEL_MOC})
