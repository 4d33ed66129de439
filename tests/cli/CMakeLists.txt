raystage_add_test(command_line raystage-test-images)
add_dependencies(command_line_test raystage)
