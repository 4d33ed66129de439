# Tests run from a sibling of bin/, so that they find the modules as the programs do.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# raystage_add_test(NAME LIBRARY...) builds NAME_test.cpp as a Qt Test program.
function(raystage_add_test name)
    add_executable(${name}_test ${name}_test.cpp)
    target_link_libraries(${name}_test PRIVATE raystage-test-support ${ARGN})
    raystage_use_moc(${name}_test)
    add_dependencies(tests ${name}_test)
    add_test(NAME ${name} COMMAND ${name}_test)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endfunction()

# For such a test, LeakSanitizer must unwind through libraries to recognise OpenImageIO's leak.
function(raystage_reads_cut_images name)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
        "LSAN_OPTIONS=fast_unwind_on_malloc=0:malloc_context_size=6:suppressions='${PROJECT_SOURCE_DIR}/tests/render/leaks.txt'")
endfunction()

add_subdirectory(support)
add_subdirectory(scenegraph)
add_subdirectory(plugins)
add_subdirectory(render)
add_subdirectory(cuda)
add_subdirectory(physics)
add_subdirectory(cli)
add_subdirectory(farm)
add_subdirectory(gui)
add_subdirectory(bridge)
add_subdirectory(blender)
add_subdirectory(sdk)
add_subdirectory(bench)
add_subdirectory(docs)
add_subdirectory(layout)
add_subdirectory(fuzz)
add_subdirectory(setup)
