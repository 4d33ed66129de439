add_subdirectory(bvh)

# What needs neither a scene graph nor CUDA, so that the stand-alone program can link it.
add_library(raystage-wavefront STATIC check/dump.cpp wavefront.cpp)

add_library(raystage-host-device STATIC host_device.cpp)
target_compile_options(raystage-host-device PRIVATE -fno-math-errno)

add_library(raystage-gpu STATIC bundle.cpp scene_copy.cpp)
target_link_libraries(raystage-gpu PUBLIC raystage-wavefront PRIVATE raystage-bvh raystage-compile)

add_executable(raystage-gpu-check check/main.cpp)
target_link_libraries(raystage-gpu-check PRIVATE raystage-wavefront raystage-host-device)
target_link_options(raystage-gpu-check PRIVATE -static-libstdc++ -static-libgcc)
add_dependencies(programs raystage-gpu-check)

# Earlier toolkits refuse GCC 14.
find_package(CUDAToolkit 12.8 QUIET)
if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
    return()
endif()

set(RAYSTAGE_CUDA_CODE "sm_75" CACHE STRING
    "The cards to compile for, such as sm_75;sm_90. For any other, the driver compiles the PTX on first use.")
list(JOIN RAYSTAGE_CUDA_CODE , cards)
add_custom_command(OUTPUT cuda_device.o
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${CUDAToolkit_NVCC_EXECUTABLE} -c -std=c++20 -O2 -ftz=true -lineinfo
        -arch=compute_75 -code=${cards},compute_75 --Werror all-warnings
        -ccbin ${CMAKE_CXX_COMPILER} -Xcompiler -fPIC,-fvisibility=hidden -I ${PROJECT_SOURCE_DIR}
        -MD -MF cuda_device.d -MT ${CMAKE_CURRENT_BINARY_DIR}/cuda_device.o
        ${CMAKE_CURRENT_SOURCE_DIR}/cuda_device.cu -o cuda_device.o
    DEPENDS cuda_device.cu
    DEPFILE cuda_device.d
    COMMENT "Building the kernels with nvcc"
    VERBATIM)
# The static runtime looks for the driver when it is first called, so a machine with none can load these.
add_library(kernels-cuda MODULE ${CMAKE_CURRENT_BINARY_DIR}/cuda_device.o)
set_target_properties(kernels-cuda PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${RAYSTAGE_MODULE_DIR} LINKER_LANGUAGE CXX)
target_link_libraries(kernels-cuda PRIVATE CUDA::cudart_static)
add_dependencies(command-line kernels-cuda)

target_compile_definitions(raystage-gpu-check PRIVATE RAYSTAGE_HAS_CUDA)
target_sources(raystage-gpu-check PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/cuda_device.o)
target_link_libraries(raystage-gpu-check PRIVATE CUDA::cudart_static)
add_dependencies(raystage-gpu-check kernels-cuda) # so that only one of them runs nvcc
