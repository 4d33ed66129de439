raystage_add_test(lighting raystage-engine raystage-test-images raystage-test-scenes)
raystage_add_test(sampling raystage-compile raystage-test-scenes)
raystage_add_test(surfaces raystage-engine raystage-test-images raystage-test-scenes)
