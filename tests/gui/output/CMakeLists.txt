raystage_add_test(workflow raystage-test-editor raystage-image)

raystage_add_test(output raystage-test-editor raystage-image)
target_sources(output_test PRIVATE output_cameras.cpp output_queue.cpp output_results.cpp output_variants.cpp)

raystage_add_test(device_menu raystage-test-editor)
