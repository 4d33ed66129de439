raystage_add_test(engine raystage-engine raystage-cpu raystage-test-scenes TBB::tbb)
raystage_add_test(images raystage-test-images raystage-test-scenes)
