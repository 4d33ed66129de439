find_package(assimp 6.0 REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

raystage_add_own_plugin(assimp
    assimp_formats.cpp
    assimp_materials.cpp
    assimp_scene.cpp
    devices.cpp
    fbx.cpp
    fbx_arrays.cpp
    fbx_geometry.cpp
    fbx_materials.cpp
    fbx_outline.cpp
    fbx_records.cpp
    fbx_transforms.cpp
    gltf.cpp
    gltf_compression.cpp
    gltf_document.cpp
    gltf_materials.cpp
    gltf_meshes.cpp
    images.cpp
    material.cpp
    mtl.cpp
    obj.cpp
    obj_lines.cpp
    obj_vertices.cpp
    plugin.cpp
    ply.cpp
    polygons.cpp
    report.cpp
    send_model.cpp
    side_files.cpp
    smoothing.cpp
    stl.cpp
    surface.cpp
    triangulation.cpp
    vertex_colors.cpp
    zip.cpp
)
target_link_libraries(raystage-assimp PRIVATE
    assimp::assimp draco::draco libdeflate::libdeflate_shared meshoptimizer::meshoptimizer Threads::Threads ZLIB::ZLIB
    raystage-scenegraph)
