raystage_add_test(engine raystage-engine raystage-cpu TBB::tbb)
raystage_add_test(inspection raystage-engine)
raystage_add_test(images raystage-test-images)
raystage_reads_cut_images(images)
raystage_add_test(export raystage-test-images)

find_package(OpenImageIO REQUIRED)
raystage_add_test(finishing raystage-engine raystage-test-images OpenImageIO::OpenImageIO)
target_compile_definitions(finishing_test PRIVATE RAYSTAGE_EXAMPLES="${PROJECT_SOURCE_DIR}/resources/examples")
