cmake_minimum_required(VERSION 3.25)
project(Panorama CXX)
find_package(Oriel 0.2 REQUIRED)
add_executable(panorama panorama.cpp)
target_link_libraries(panorama PRIVATE Oriel::Oriel)

add_executable(deliver deliver.cpp)
target_link_libraries(deliver PRIVATE Oriel::Oriel)
