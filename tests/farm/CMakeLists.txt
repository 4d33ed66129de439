# slurm_test.py needs a real Slurm, and is left to `./run test --farm`.
find_package(Python REQUIRED COMPONENTS Interpreter)
foreach(name merge seams submit unattended)
    add_test(NAME farm_${name} COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(farm_${name} PROPERTIES ENVIRONMENT BUILD=${PROJECT_BINARY_DIR})
endforeach()
add_dependencies(tests raystage)
