# raystage_add_plugin(TARGET SOURCES FILE... [MANIFEST FILE] [FOLDER DIRECTORY])
# Builds libTARGET.so into FOLDER, beside a copy of its manifest. That folder is the plugin.
# MANIFEST defaults to plugin.json, and FOLDER to plugins/TARGET in the current build directory.
function(raystage_add_plugin target)
    cmake_parse_arguments(plugin "" "MANIFEST;FOLDER" "SOURCES" ${ARGN})
    if(NOT plugin_MANIFEST)
        set(plugin_MANIFEST plugin.json)
    endif()
    if(NOT plugin_FOLDER)
        set(plugin_FOLDER "${CMAKE_CURRENT_BINARY_DIR}/plugins/${target}")
    endif()
    add_library(${target} MODULE ${plugin_SOURCES})
    set_target_properties(${target} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY "${plugin_FOLDER}" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    target_link_libraries(${target} PRIVATE Raystage::Plugin)
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
    configure_file("${plugin_MANIFEST}" "${plugin_FOLDER}/plugin.json" COPYONLY)
endfunction()
