raystage_add_test(engine raystage-engine raystage-cpu raystage-test-scenes TBB::tbb)
raystage_add_test(inspection raystage-engine raystage-test-scenes)
raystage_add_test(images raystage-test-images raystage-test-scenes)
raystage_reads_cut_images(images)
raystage_add_test(export raystage-test-images raystage-test-scenes)

find_package(OpenImageIO REQUIRED)
raystage_add_test(finishing raystage-engine raystage-test-images raystage-test-scenes OpenImageIO::OpenImageIO)
