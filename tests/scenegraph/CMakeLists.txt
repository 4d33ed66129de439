raystage_add_test(model raystage-test-scenes)
raystage_add_test(scene_file raystage-test-scenes)
