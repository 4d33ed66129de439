find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME includes COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.py)
set_tests_properties(includes PROPERTIES ENVIRONMENT QT_HEADERS=${QT6_INSTALL_PREFIX}/${QT6_INSTALL_HEADERS})
