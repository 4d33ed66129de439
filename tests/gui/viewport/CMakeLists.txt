add_library(raystage-test-hands STATIC hands.cpp)
target_link_libraries(raystage-test-hands PUBLIC raystage-test-editor)

foreach(name viewport navigation gizmos viewport_tools habits large_scene command_order)
    raystage_add_test(${name} raystage-test-hands)
endforeach()
