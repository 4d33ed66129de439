add_executable(responsiveness responsiveness.cpp responsiveness_commands.cpp responsiveness_watch.cpp)
target_link_libraries(responsiveness PRIVATE raystage-test-editor raystage-plugin-host $<TARGET_NAME_IF_EXISTS:huge-pages>)

add_executable(editor-jobs editor_jobs.cpp)
target_link_libraries(editor-jobs PRIVATE raystage-test-editor $<TARGET_NAME_IF_EXISTS:huge-pages>)

find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME bench COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/bench_test.py)
set_tests_properties(bench PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin)
