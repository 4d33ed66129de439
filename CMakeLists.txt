cmake_minimum_required(VERSION 3.25)
project(Raystage VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
add_link_options(LINKER:--as-needed)
include_directories(${PROJECT_SOURCE_DIR})

# Programs find their modules at ../lib/raystage, in the build tree as in an installed one.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(RAYSTAGE_MODULE_DIR ${PROJECT_BINARY_DIR}/lib/raystage)
# An installation has its libraries in lib/raystage/runtime/lib. This finds them from bin/, a module and a plugin.
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib/raystage/runtime/lib $ORIGIN/runtime/lib $ORIGIN/../../runtime/lib)

find_package(Qt6 6.12 REQUIRED COMPONENTS Core Concurrent Widgets Test)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)

# What `./run` asks for.
add_custom_target(command-line)
add_custom_target(programs DEPENDS command-line)
add_custom_target(tests)
add_custom_target(generated-sources)

# Runs moc on a target, and lets the linter generate moc's output without compiling anything.
function(raystage_use_moc target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    add_dependencies(generated-sources ${target}_autogen)
endfunction()

add_subdirectory(scenegraph)
add_subdirectory(plugins)
add_subdirectory(plugins/bridge)
add_subdirectory(plugins/blender)
add_subdirectory(render)
add_subdirectory(gui)

# Sanitizers bring their own allocator.
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES sanitize)
    add_library(huge-pages OBJECT scenegraph/memory/huge_pages.cpp)
    foreach(program raystage raystage-editor raystage-plugin)
        target_link_libraries(${program} PRIVATE huge-pages)
    endforeach()
endif()

add_subdirectory(packaging)
enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
