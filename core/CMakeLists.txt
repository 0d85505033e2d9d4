oriel_module(params params PUBLIC glm::glm nlohmann_json::nlohmann_json Threads::Threads)
oriel_module(scene scene PUBLIC oriel_params)
oriel_module(camera camera PUBLIC oriel_params)
oriel_module(view view PUBLIC oriel_scene oriel_camera)
# Order matters: Draco's library exports an older tinygltf, and Assimp 6 another zip_open than libzip's.
oriel_module(import import PUBLIC oriel_scene
    PRIVATE ${TINYGLTF_LIBRARY} PkgConfig::Zip Qt6::Core assimp::assimp meshoptimizer::meshoptimizer pugixml::pugixml
            FastFloat::fast_float PkgConfig::Draco Iconv::Iconv PkgConfig::Stb PkgConfig::WebP TIFF::TIFF ${TIFFXX_LIBRARY})
oriel_module(render render PUBLIC oriel_view PkgConfig::Epoxy
    PRIVATE meshoptimizer::meshoptimizer PkgConfig::Stb PkgConfig::OpenEXR PRECOMPILE <epoxy/gl.h>)
oriel_embed_shaders(oriel_render)
oriel_module(export export PUBLIC oriel_render
    PRIVATE Qt6::Gui PNG::PNG JPEG::JPEG TIFF::TIFF PkgConfig::WebP PkgConfig::OpenEXR pugixml::pugixml)
oriel_module(document document PUBLIC oriel_view oriel_import oriel_export Qt6::Gui)
set_target_properties(oriel_document PROPERTIES AUTOMOC ${ORIEL_MOC})
