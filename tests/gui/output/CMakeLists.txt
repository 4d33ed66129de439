raystage_add_test(workflow raystage-test-editor raystage-image)
