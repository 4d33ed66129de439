add_library(raystage-test-support STATIC models.cpp scratch.cpp)
target_link_libraries(raystage-test-support PUBLIC raystage-scenegraph Qt6::Core)

add_library(raystage-test-scenes STATIC scenes.cpp)
target_link_libraries(raystage-test-scenes PUBLIC raystage-test-support Qt6::Test)

find_package(OpenImageIO REQUIRED)
add_library(raystage-test-images STATIC images.cpp)
target_link_libraries(raystage-test-images PUBLIC raystage-image PRIVATE OpenImageIO::OpenImageIO)
