set(stand_ins ${CMAKE_CURRENT_BINARY_DIR}/stand-ins)
raystage_add_plugin(stand-in-plugin
    SOURCES stand_in_plugin.cpp MANIFEST stand_in_plugin.json FOLDER ${stand_ins}/stand-in)
add_library(future-plugin MODULE future_plugin.cpp)

raystage_add_test(plugin_host raystage-plugin-host)
add_dependencies(plugin_host_test stand-in-plugin future-plugin)
target_compile_definitions(plugin_host_test PRIVATE
    STAND_INS="${stand_ins}"
    FUTURE_PLUGIN="$<TARGET_FILE:future-plugin>"
    NOT_A_PLUGIN="$<TARGET_FILE:fmt::fmt>")

find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(ZLIB REQUIRED)
raystage_add_test(import raystage-plugin-host raystage-engine raystage-test-images
    draco::draco meshoptimizer::meshoptimizer ZLIB::ZLIB)
target_sources(import_test PRIVATE
    export_models.cpp import_fbx.cpp import_gltf.cpp import_look.cpp import_obj.cpp import_options.cpp imported.cpp)
