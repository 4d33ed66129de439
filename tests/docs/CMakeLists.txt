raystage_add_test(reference)
target_compile_definitions(reference_test PRIVATE RAYSTAGE_REFERENCE="${PROJECT_SOURCE_DIR}/docs/properties.md")

find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME links COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/links_test.py)
