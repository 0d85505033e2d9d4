oriel_module(params params PUBLIC glm::glm nlohmann_json::nlohmann_json Threads::Threads)
oriel_module(scene scene PUBLIC oriel_params)
oriel_module(camera camera PUBLIC oriel_params)
oriel_module(view view PUBLIC oriel_scene oriel_camera)
