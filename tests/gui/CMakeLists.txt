add_library(raystage-test-editor STATIC editor.cpp)
target_link_libraries(raystage-test-editor PUBLIC raystage-gui raystage-test-support)

raystage_add_test(editing raystage-test-editor)
raystage_add_test(fields raystage-test-editor raystage-image)
raystage_add_test(outliner raystage-test-editor)
raystage_add_test(shell raystage-test-editor)
add_custom_command(OUTPUT raystage_eo.qm DEPENDS raystage_eo.ts
    COMMAND Qt6::lrelease -silent ${CMAKE_CURRENT_SOURCE_DIR}/raystage_eo.ts -qm raystage_eo.qm)
target_sources(shell_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/raystage_eo.qm)
target_compile_definitions(shell_test PRIVATE TRANSLATIONS="${CMAKE_CURRENT_BINARY_DIR}")
foreach(folder library output viewport)
    add_subdirectory(${folder})
endforeach()

raystage_add_test(files raystage-test-editor raystage-plugin-host)
raystage_reads_cut_images(files)
target_sources(files_test PRIVATE files_models.cpp)
set_target_properties(files_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/installation/bin)
target_compile_definitions(files_test PRIVATE
    EDITOR_PROGRAM="$<TARGET_FILE:raystage-editor>"
    REAL_MODULES="${RAYSTAGE_MODULE_DIR}"
    STAND_IN="$<TARGET_FILE_DIR:stand-in-plugin>")
add_dependencies(files_test raystage-editor stand-in-plugin)
