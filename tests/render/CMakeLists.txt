raystage_add_test(engine raystage-engine raystage-cpu raystage-test-scenes TBB::tbb)
raystage_add_test(inspection raystage-engine raystage-test-scenes)
raystage_add_test(images raystage-test-images raystage-test-scenes)
set_property(TEST images APPEND PROPERTY ENVIRONMENT
    "LSAN_OPTIONS=fast_unwind_on_malloc=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt'")

find_package(OpenImageIO REQUIRED)
raystage_add_test(finishing raystage-engine raystage-test-images raystage-test-scenes OpenImageIO::OpenImageIO)
