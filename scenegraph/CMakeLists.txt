find_library(XXHASH_LIBRARY xxhash REQUIRED)

add_library(raystage-scenegraph STATIC
    io/assignment.cpp
    io/entity_json.cpp
    io/file_stamp.cpp
    io/files.cpp
    io/image_files.cpp
    io/mesh_file.cpp
    io/model_record_json.cpp
    io/pack.cpp
    io/recovery.cpp
    io/relink.cpp
    io/scene_loading.cpp
    io/scene_saving.cpp
    model/asset_uses.cpp
    model/edit.cpp
    model/imported_parts.cpp
    model/invalidation.cpp
    model/names.cpp
    model/objects.cpp
    model/operations.cpp
    model/overrides.cpp
    model/part_matching.cpp
    model/primitives.cpp
    model/reimport.cpp
    model/scene.cpp
    model/shading.cpp
    model/transform.cpp
    model/variants.cpp
    queue/file_names.cpp
    queue/jobs.cpp
    queue/turntable.cpp
    schema/assets.cpp
    schema/color_temperature.cpp
    schema/entity.cpp
    schema/kinds.cpp
    schema/material_properties.cpp
    schema/node_properties.cpp
    schema/output_properties.cpp
    schema/property.cpp
    schema/settings_properties.cpp
    schema/view_properties.cpp
    staging/framing.cpp
    staging/lowest_point.cpp
    staging/stage.cpp
)
target_link_libraries(raystage-scenegraph
    PUBLIC fmt::fmt glm::glm-header-only nlohmann_json::nlohmann_json
    PRIVATE Qt6::Core ${XXHASH_LIBRARY})
add_subdirectory(arrange)
add_subdirectory(presets)
