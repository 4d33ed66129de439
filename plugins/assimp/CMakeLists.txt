find_package(assimp 6.0 REQUIRED)

raystage_add_plugin(raystage-assimp ${RAYSTAGE_MODULE_DIR}/plugins/assimp plugin.json
    assimp_scene.cpp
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
    other_formats.cpp
    plugin.cpp
    report.cpp
    send_model.cpp
    side_files.cpp
    smoothing.cpp
    surface.cpp
    triangulation.cpp
)
target_link_libraries(raystage-assimp PRIVATE assimp::assimp fmt::fmt glm::glm-header-only nlohmann_json::nlohmann_json)
