add_library(raystage-gui STATIC)
target_link_libraries(raystage-gui
    PUBLIC raystage-scenegraph Qt6::Widgets
    PRIVATE raystage-engine raystage-image raystage-plugin-host)
target_compile_definitions(raystage-gui PRIVATE RAYSTAGE_VERSION="${PROJECT_VERSION}")
raystage_use_moc(raystage-gui)

# raystage_gui_part(FOLDER SOURCES FILE... [ICONS NAME...])
function(raystage_gui_part folder)
    cmake_parse_arguments(part "" "" "SOURCES;ICONS" ${ARGN})
    list(TRANSFORM part_SOURCES PREPEND ${folder}/)
    target_sources(raystage-gui PRIVATE ${part_SOURCES})
    if(part_ICONS)
        list(TRANSFORM part_ICONS REPLACE ".+" "${PROJECT_SOURCE_DIR}/resources/icons/\\0.svg")
        qt_add_resources(raystage-gui ${folder}_icons BASE ${PROJECT_SOURCE_DIR}/resources FILES ${part_ICONS})
    endif()
endfunction()

foreach(folder bridge common document files library outliner output plugins properties shell viewport)
    include(${folder}/sources.cmake)
endforeach()

add_executable(raystage-editor shell/main.cpp)
target_link_libraries(raystage-editor PRIVATE raystage-gui)
add_dependencies(programs raystage-editor)
