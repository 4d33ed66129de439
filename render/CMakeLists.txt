find_package(CLI11 REQUIRED)
find_package(embree 4 REQUIRED)
find_package(OpenColorIO REQUIRED)
find_package(OpenImageDenoise REQUIRED)
find_package(OpenImageIO REQUIRED)
find_package(xsimd REQUIRED)

add_library(raystage-image STATIC
    image/denoiser.cpp
    image/display.cpp
    image/export.cpp
    image/mipmap.cpp
    image/texels.cpp
    image/view_transform.cpp
)
target_link_libraries(raystage-image
    PUBLIC raystage-scenegraph
    PRIVATE OpenColorIO::OpenColorIO OpenImageDenoise TBB::tbb ${CMAKE_DL_LIBS})
# conda-forge builds these against glibc 2.34, whose symbols our older sysroot lacks and the system has.
target_link_options(raystage-image INTERFACE LINKER:--allow-shlib-undefined)

add_library(image-codecs MODULE image/codecs/encoding.cpp image/codecs/image_file.cpp image/codecs/module.cpp)
set_target_properties(image-codecs PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${RAYSTAGE_MODULE_DIR})
target_link_libraries(image-codecs PRIVATE fmt::fmt glm::glm-header-only OpenImageIO::OpenImageIO TBB::tbb)
add_dependencies(raystage-image image-codecs)

add_executable(write-albedos compile/write_albedos.cpp)
set_target_properties(write-albedos PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(write-albedos PRIVATE fmt::fmt)
add_custom_command(OUTPUT albedos.cpp COMMAND write-albedos albedos.cpp DEPENDS write-albedos)

add_library(raystage-compile STATIC
    ${CMAKE_CURRENT_BINARY_DIR}/albedos.cpp
    compile/backdrop.cpp
    compile/changes.cpp
    compile/classic_lights.cpp
    compile/compiled_scene.cpp
    compile/distribution_table.cpp
    compile/emitters.cpp
    compile/environment_map.cpp
    compile/glow_clusters.cpp
    compile/images.cpp
    compile/lamp_balls.cpp
    compile/lamps.cpp
    compile/light_table.cpp
    compile/light_tree.cpp
    compile/material_inputs.cpp
    compile/materials.cpp
    compile/objects.cpp
    compile/opposite_faces.cpp
    compile/sample_counts.cpp
    compile/sky.cpp
    compile/studio.cpp
    compile/tangents.cpp
    compile/texture_budget.cpp
)
target_link_libraries(raystage-compile PUBLIC raystage-image PRIVATE TBB::tbb)

add_library(raystage-cpu STATIC
    cpu/accelerator.cpp
    cpu/instruction_sets.cpp
    cpu/ray_recorder.cpp
    cpu/sphere_list.cpp
)
target_link_libraries(raystage-cpu PUBLIC raystage-compile PRIVATE embree TBB::tbb ${CMAKE_DL_LIBS})

option(RAYSTAGE_INLINE_KERNELS "Inline each stage whole, which is faster to run and slower to build" ON)
function(raystage_add_kernels name architecture)
    add_library(kernels-${name} MODULE cpu/wavefront.cpp)
    set_target_properties(kernels-${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${RAYSTAGE_MODULE_DIR})
    target_compile_options(kernels-${name} PRIVATE -march=${architecture} -fno-math-errno -fno-trapping-math)
    target_compile_definitions(kernels-${name} PRIVATE $<$<BOOL:${RAYSTAGE_INLINE_KERNELS}>:RAYSTAGE_INLINE_KERNELS>)
    target_link_libraries(kernels-${name} PRIVATE embree xsimd)
    add_dependencies(raystage-cpu kernels-${name})
endfunction()
raystage_add_kernels(scalar x86-64)
target_compile_definitions(kernels-scalar PRIVATE RAYSTAGE_ONE_LANE)
raystage_add_kernels(sse4.2 x86-64-v2)
raystage_add_kernels(avx2 x86-64-v3)
raystage_add_kernels(avx512 x86-64-v4)

add_subdirectory(cuda)

add_library(raystage-engine STATIC
    engine/convergence.cpp
    engine/cpu_backend.cpp
    engine/devices.cpp
    engine/film.cpp
    engine/film_denoising.cpp
    engine/final_render.cpp
    engine/gpu_backend.cpp
    engine/gpu_dump.cpp
    engine/inspection.cpp
    engine/masks.cpp
    engine/photon_pass.cpp
    engine/renderer.cpp
    engine/surfaces.cpp
    engine/survey/bright_spots.cpp
    engine/survey/casters.cpp
    engine/survey/glares.cpp
    engine/survey/photon_budget.cpp
    engine/survey/survey.cpp
    engine/survey/thumbnail.cpp
    engine/survey/zone_lighting.cpp
    engine/survey/zone_tree.cpp
    engine/tracing.cpp
    engine/view_refiner.cpp
    engine/view_session.cpp
)
target_link_libraries(raystage-engine PUBLIC raystage-image PRIVATE raystage-cpu raystage-gpu TBB::tbb)

add_subdirectory(engine/pieces)
add_subdirectory(cli)
