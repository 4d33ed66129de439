add_library(raystage-test-support STATIC models.cpp scratch.cpp)
target_link_libraries(raystage-test-support PUBLIC raystage-scenegraph Qt6::Core)
