# raystage_add_plugin(TARGET FOLDER MANIFEST SOURCE...) builds a plugin into FOLDER, beside a copy of its manifest.
function(raystage_add_plugin target folder manifest)
    add_library(${target} MODULE ${ARGN})
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder})
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
    configure_file(${manifest} ${folder}/plugin.json COPYONLY)
endfunction()

find_package(libdeflate REQUIRED)

add_subdirectory(assimp)

add_executable(raystage-import host/import_main.cpp)
set_target_properties(raystage-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${RAYSTAGE_MODULE_DIR})
target_link_libraries(raystage-import PRIVATE ${CMAKE_DL_LIBS})

add_library(raystage-plugin-host STATIC
    host/export.cpp
    host/export_glb.cpp
    host/export_images.cpp
    host/export_obj.cpp
    host/glb_file.cpp
    host/glb_materials.cpp
    host/import.cpp
    host/import_process.cpp
    host/pixels.cpp
    host/placement.cpp
    host/plugin_folder.cpp
    host/relief.cpp
    host/scene_assembler.cpp
)
target_link_libraries(raystage-plugin-host PUBLIC raystage-scenegraph PRIVATE libdeflate::libdeflate_shared Qt6::Core)
add_dependencies(raystage-plugin-host raystage-import raystage-assimp)
