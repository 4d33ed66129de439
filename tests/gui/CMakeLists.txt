add_library(raystage-test-editor STATIC editor.cpp)
target_link_libraries(raystage-test-editor PUBLIC raystage-gui raystage-test-support Qt6::Test)
# A check that fails inside a helper must end the test that called it.
target_compile_definitions(raystage-test-editor PUBLIC QTEST_THROW_ON_FAIL)

raystage_add_test(editing raystage-test-editor)
raystage_add_test(viewport raystage-test-editor)
raystage_add_test(workflow raystage-test-editor raystage-image)
