find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME setup COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/setup_test.py)
