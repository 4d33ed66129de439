raystage_add_test(presets raystage-gui raystage-engine raystage-test-images)
raystage_add_test(library raystage-test-editor raystage-test-images)
target_sources(library_test PRIVATE library_test.h library_editor.cpp library_own.cpp scene_materials.cpp)
