add_library(raystage-bridge STATIC
    client_edits.cpp
    client_scene.cpp
    connection.cpp
    conversation.cpp
    corner_mesh.cpp
    frame.cpp
    link_fingerprints.cpp
    link_merge.cpp
    link_origin.cpp
    link_removal.cpp
    link_socket.cpp
    message.cpp
    raw_image.cpp
)
target_compile_definitions(raystage-bridge PRIVATE RAYSTAGE_VERSION="${PROJECT_VERSION}")
target_link_libraries(raystage-bridge PUBLIC raystage-scenegraph)
