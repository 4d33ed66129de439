add_library(raystage-test-support STATIC scratch.cpp)
target_link_libraries(raystage-test-support PUBLIC raystage-scenegraph Qt6::Core)
