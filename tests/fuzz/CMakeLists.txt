# These link only in the build that `./run fuzz` configures.
foreach(name mesh scene)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_libraries(${name}_fuzzer PRIVATE raystage-scenegraph)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
endforeach()
