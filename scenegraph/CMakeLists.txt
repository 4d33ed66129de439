find_library(XXHASH_LIBRARY xxhash REQUIRED)

add_library(raystage-scenegraph STATIC
    io/assignment.cpp
    io/entity_json.cpp
    io/files.cpp
    io/mesh_file.cpp
    io/scene_file.cpp
    model/edit.cpp
    model/invalidation.cpp
    model/objects.cpp
    model/operations.cpp
    model/primitives.cpp
    model/scene.cpp
    model/transform.cpp
    schema/assets.cpp
    schema/color_temperature.cpp
    schema/entity.cpp
    schema/kinds.cpp
    schema/material_properties.cpp
    schema/node_properties.cpp
    schema/property.cpp
    schema/settings_properties.cpp
    staging/framing.cpp
    staging/stage.cpp
)
target_link_libraries(raystage-scenegraph
    PUBLIC fmt::fmt glm::glm-header-only nlohmann_json::nlohmann_json
    PRIVATE Qt6::Core ${XXHASH_LIBRARY})
