add_library(raystage-test-client STATIC client.cpp)
target_link_libraries(raystage-test-client PUBLIC raystage-bridge raystage-test-support)
target_compile_definitions(raystage-test-client PUBLIC RAYSTAGE_PROGRAM="$<TARGET_FILE:raystage>")

raystage_add_test(protocol raystage-test-client)
raystage_add_test(link_merge raystage-test-client)
raystage_add_test(link_socket raystage-bridge)
target_link_options(link_socket_test PRIVATE LINKER:--wrap=geteuid)

raystage_add_test(serve raystage-test-client)
add_dependencies(serve_test raystage)

find_package(Qt6 REQUIRED COMPONENTS Network)
raystage_add_test(editor_bridge raystage-test-client raystage-test-editor Qt6::Network)
add_dependencies(editor_bridge_test raystage raystage-editor raystage-blender)
