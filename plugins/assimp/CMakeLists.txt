find_package(assimp 6.0 REQUIRED)

raystage_add_plugin(raystage-assimp ${RAYSTAGE_MODULE_DIR}/plugins/assimp plugin.json
    assimp_scene.cpp
    collada.cpp
    devices.cpp
    fbx.cpp
    fbx_materials.cpp
    fbx_outline.cpp
    fbx_records.cpp
    gltf.cpp
    gltf_document.cpp
    gltf_materials.cpp
    images.cpp
    material.cpp
    mtl.cpp
    obj.cpp
    plugin.cpp
    ply.cpp
    report.cpp
    send_model.cpp
    side_files.cpp
    smoothing.cpp
    stl.cpp
    surface.cpp
    triangulation.cpp
)
target_link_libraries(raystage-assimp PRIVATE assimp::assimp fmt::fmt glm::glm-header-only nlohmann_json::nlohmann_json)
