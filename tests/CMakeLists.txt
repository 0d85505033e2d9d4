find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(Python3 REQUIRED)

# Tests spend their time in the product, and compile in half the time unoptimised.
add_compile_options(-O0)
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp core/*.cpp program/*.cpp window/*.cpp)
add_executable(oriel_tests ${sources})
target_link_libraries(oriel_tests PRIVATE oriel_ui oriel_headless GTest::gmock Qt6::Test PkgConfig::Zip assimp::assimp meshoptimizer::meshoptimizer PkgConfig::Draco)
target_compile_definitions(oriel_tests PRIVATE ORIEL_PROGRAM="$<TARGET_FILE:oriel>" ORIEL_RELEASED_DATA="${CMAKE_CURRENT_SOURCE_DIR}/released")
target_precompile_headers(oriel_tests PRIVATE ${ORIEL_COMMON_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp> <QImage> <QtTest>)
add_library(oriel_killed_at_sync MODULE support/preload/killed_at_sync.cpp)
target_compile_definitions(oriel_tests PRIVATE ORIEL_KILLED_AT_SYNC="$<TARGET_FILE:oriel_killed_at_sync>")
add_dependencies(oriel_tests oriel oriel_killed_at_sync)

# Each file holds one suite, which gets a process of its own.
foreach(source IN LISTS sources)
    file(STRINGS ${source} first REGEX "^TEST(_F)?\\(" LIMIT_COUNT 1)
    if(first MATCHES "\\(([A-Za-z]+),")
        add_test(NAME ${CMAKE_MATCH_1} COMMAND oriel_tests --gtest_filter=${CMAKE_MATCH_1}.*)
    endif()
endforeach()

# Under another name, Mesa's software renderer takes the branches that graphics cards take.
foreach(suite CoincidentFaces LinePictures Looks Order Projections Surfaces Tiles Viewports ExportDialogs)
    add_test(NAME ${suite}AsOnACard COMMAND oriel_tests --gtest_filter=${suite}.*)
    set_tests_properties(${suite}AsOnACard PROPERTIES ENVIRONMENT force_gl_renderer=Anything)
endforeach()
foreach(factor 1.5 2)
    add_test(NAME ViewportsAtScale${factor} COMMAND oriel_tests --gtest_filter=Viewports.Orbit*:Viewports.Select*:Viewports.EachExports*)
    set_tests_properties(ViewportsAtScale${factor} PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=${factor} RESOURCE_LOCK display COST 10)
endforeach()
# Windows on one display take the keyboard from each other. As they must take turns, they start first.
set_tests_properties(Buildings DaylightRows Documents Editors FindTools Handling HugeScanWindow Losses MapTools Monkey Panels PointsGroup Presenting ExportDialogs SheetTools
    TracedViewports Viewports ZipChoices
    ExportDialogsAsOnACard ViewportsAsOnACard
    PROPERTIES RESOURCE_LOCK display COST 10)

foreach(script layers manual combinations installation)
    if(script STREQUAL layers OR NOT ORIEL_SANITIZE)
        add_test(NAME ${script} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/project/${script}.py ${PROJECT_BINARY_DIR})
    endif()
endforeach()
if(TEST manual)
    set_tests_properties(manual PROPERTIES RESOURCE_LOCK display COST 10)
endif()

# Debian's Selenium is for Debian's own Python.
add_test(NAME tour COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/browser/tour.py ${PROJECT_BINARY_DIR})

add_executable(oriel_frame_bench EXCLUDE_FROM_ALL bench/frame_bench.cpp)
target_link_libraries(oriel_frame_bench PRIVATE oriel_ui Qt6::Test)

if(ORIEL_SANITIZE MATCHES fuzzer OR ORIEL_LINT)
    add_executable(oriel_fuzz fuzz/readers.cpp)
    target_link_libraries(oriel_fuzz PRIVATE oriel_formats)
    target_link_options(oriel_fuzz PRIVATE -fsanitize=fuzzer)
    add_dependencies(oriel_fuzz oriel-cad)
endif()
