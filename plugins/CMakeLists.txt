add_subdirectory(api)

find_package(libdeflate REQUIRED)

add_library(raystage-pixels STATIC host/pixels.cpp)
target_link_libraries(raystage-pixels PUBLIC raystage-scenegraph PRIVATE libdeflate::libdeflate_shared Qt6::Core)

add_library(raystage-plugin-host STATIC
    host/catalog.cpp
    host/conversation.cpp
    host/export.cpp
    host/export_folder.cpp
    host/import.cpp
    host/import_record.cpp
    host/manifest.cpp
    host/options.cpp
    host/placement.cpp
    host/plugin_process.cpp
    host/regeneration.cpp
    host/relief.cpp
    host/runs.cpp
    host/scene_assembler.cpp
    host/scene_description.cpp
)
target_link_libraries(raystage-plugin-host PUBLIC raystage-pixels raystage-scenegraph PRIVATE Qt6::Core)

add_executable(raystage-plugin host/plugin_main.cpp)
set_target_properties(raystage-plugin PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${RAYSTAGE_MODULE_DIR})
target_link_libraries(raystage-plugin PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(raystage-plugin-host raystage-plugin)
install(TARGETS raystage-plugin RUNTIME DESTINATION lib/raystage COMPONENT runtime)

# raystage_add_own_plugin(NAME SOURCE...) builds the folder plugins/NAME as raystage-NAME, which ships with the program.
function(raystage_add_own_plugin name)
    set(folder ${PROJECT_SOURCE_DIR}/plugins/${name})
    list(TRANSFORM ARGN PREPEND ${folder}/)
    raystage_add_plugin(raystage-${name}
        SOURCES ${ARGN} MANIFEST ${folder}/plugin.json FOLDER ${RAYSTAGE_MODULE_DIR}/plugins/${name})
    add_dependencies(raystage-plugin-host raystage-${name})
    install(TARGETS raystage-${name} LIBRARY DESTINATION lib/raystage/plugins/${name} COMPONENT runtime)
    install(FILES ${folder}/plugin.json DESTINATION lib/raystage/plugins/${name} COMPONENT runtime)
endfunction()

add_subdirectory(assimp)

raystage_add_own_plugin(exporters
    export_glb.cpp export_images.cpp export_obj.cpp export_parts.cpp glb_file.cpp glb_materials.cpp mtl_writer.cpp
    plugin.cpp projected_uvs.cpp)
target_link_libraries(raystage-exporters PRIVATE raystage-pixels Qt6::Core)

raystage_add_own_plugin(primitives primitives.cpp)

raystage_add_own_plugin(array array.cpp parts.cpp scatter.cpp)
target_link_libraries(raystage-array PRIVATE glm::glm-header-only nlohmann_json::nlohmann_json)

raystage_add_own_plugin(bloom bloom.cpp)
target_link_libraries(raystage-bloom PRIVATE glm::glm-header-only)

# The example is a project of its own. It is built here too, where the program does not look.
raystage_add_plugin(spring SOURCES example/spring.cpp MANIFEST example/plugin.json FOLDER ${PROJECT_BINARY_DIR}/example)
