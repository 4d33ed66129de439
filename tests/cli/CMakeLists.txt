raystage_add_test(command_line raystage-test-images raystage-test-scenes)
target_compile_definitions(command_line_test PRIVATE RAYSTAGE_PROGRAM="$<TARGET_FILE:raystage>")
add_dependencies(command_line_test raystage)
