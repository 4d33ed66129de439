# These link only in the build that `./run fuzz` configures.
add_custom_target(fuzzers)
foreach(name bridge mesh scene)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_libraries(${name}_fuzzer PRIVATE raystage-scenegraph)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name}_fuzzer)
endforeach()
target_link_libraries(bridge_fuzzer PRIVATE raystage-bridge)
