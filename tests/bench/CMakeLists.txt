add_executable(responsiveness responsiveness.cpp)
target_link_libraries(responsiveness PRIVATE raystage-test-editor raystage-plugin-host $<TARGET_NAME_IF_EXISTS:huge-pages>)

add_executable(editor-jobs editor_jobs.cpp)
target_link_libraries(editor-jobs PRIVATE raystage-test-editor $<TARGET_NAME_IF_EXISTS:huge-pages>)
