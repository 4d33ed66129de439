target_sources(raystage-scenegraph PRIVATE
    map_folder.cpp
    map_names.cpp
    material_uses.cpp
    preset.cpp
    previews.cpp
    user_library.cpp
)
