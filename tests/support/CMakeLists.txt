add_library(raystage-test-support STATIC checks.cpp models.cpp program.cpp scenes.cpp scratch.cpp)
target_link_libraries(raystage-test-support PUBLIC raystage-scenegraph Qt6::Test)
# A check that fails inside a helper must end the test that called it.
target_compile_definitions(raystage-test-support PUBLIC QTEST_THROW_ON_FAIL)

find_package(OpenImageIO REQUIRED)
add_library(raystage-test-images STATIC images.cpp)
target_link_libraries(raystage-test-images PUBLIC raystage-image PRIVATE OpenImageIO::OpenImageIO)
