foreach(name command_line overwriting)
    raystage_add_test(${name} raystage-test-images)
    add_dependencies(${name}_test raystage)
endforeach()
