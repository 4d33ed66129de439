# The stand-in of tests/plugins, as a plugin of each kind.
set(trials ${CMAKE_CURRENT_BINARY_DIR}/trials)
configure_file(trials.json ${trials}/plugin.json COPYONLY)

raystage_add_test(plugin_kinds raystage-image-filters raystage-plugin-host)
raystage_add_test(plugin_manifests raystage-plugin-host)
raystage_add_test(own_plugins raystage-plugin-host)
raystage_add_test(plugin_editor raystage-plugin-host raystage-test-editor)
foreach(name plugin_kinds plugin_manifests own_plugins plugin_editor)
    target_compile_definitions(${name}_test PRIVATE TRIALS="${trials}" EXAMPLE="$<TARGET_FILE_DIR:spring>")
    add_dependencies(${name}_test spring stand-in-plugin)
endforeach()

find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME plugin_commands COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/plugin_commands_test.py)
add_test(NAME installed_sdk COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/installed_sdk_test.py)
set_tests_properties(plugin_commands installed_sdk PROPERTIES
    ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND};NINJA=${CMAKE_MAKE_PROGRAM}")
add_dependencies(tests raystage)
