raystage_add_test(reference raystage-test-scenes)
target_compile_definitions(reference_test PRIVATE RAYSTAGE_REFERENCE="${PROJECT_SOURCE_DIR}/docs/properties.md")
