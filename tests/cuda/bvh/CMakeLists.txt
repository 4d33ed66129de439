find_package(embree 4 REQUIRED)

add_library(raystage-test-stages STATIC reference.cpp stage.cpp)
target_link_libraries(raystage-test-stages PUBLIC raystage-bvh raystage-cpu TBB::tbb PRIVATE embree)

foreach(name bvh_agreement bvh_limits)
    raystage_add_test(${name} raystage-test-stages)
endforeach()
