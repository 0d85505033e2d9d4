include(CMakeFindDependencyMacro)
find_dependency(glm)
find_dependency(nlohmann_json)
include(${CMAKE_CURRENT_LIST_DIR}/OrielTargets.cmake)
