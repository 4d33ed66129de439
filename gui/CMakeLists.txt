add_library(raystage-gui STATIC)
target_link_libraries(raystage-gui
    PUBLIC raystage-scenegraph Qt6::Widgets
    PRIVATE raystage-engine raystage-image raystage-plugin-host Qt6::Concurrent)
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

# Lists every string for translators, in build/raystage.ts.
find_package(Qt6 REQUIRED COMPONENTS LinguistTools GLOBAL)
add_executable(schema-strings EXCLUDE_FROM_ALL shell/schema_strings.cpp)
target_link_libraries(schema-strings PRIVATE raystage-scenegraph)
set_target_properties(schema-strings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(translation-template
    COMMAND schema-strings schema.cpp
        ${PROJECT_SOURCE_DIR}/resources/library/materials.json ${PROJECT_SOURCE_DIR}/resources/library/environments.json
    COMMAND Qt6::lupdate -locations none -I ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR} schema.cpp
        -ts ${PROJECT_BINARY_DIR}/raystage.ts)
