raystage_add_test(viewport raystage-test-editor)
