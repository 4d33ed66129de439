add_executable(strict-device strict_process.cpp)
target_link_libraries(strict-device PRIVATE raystage-host-device)

add_library(raystage-test-gpu STATIC strict_device.cpp)
target_link_libraries(raystage-test-gpu INTERFACE raystage-test-images)
add_dependencies(raystage-test-gpu strict-device)

raystage_add_test(gpu_parts raystage-test-gpu)
raystage_add_test(gpu_render raystage-engine raystage-test-gpu)
raystage_add_test(gpu_view raystage-engine raystage-test-gpu)

raystage_add_test(gpu_programs raystage-wavefront raystage-test-gpu)
target_compile_definitions(gpu_programs_test PRIVATE MISSING_PIECE="$<IF:$<TARGET_EXISTS:kernels-cuda>,NVIDIA driver,nvcc>")
add_dependencies(gpu_programs_test raystage raystage-gpu-check)

add_subdirectory(bvh)
