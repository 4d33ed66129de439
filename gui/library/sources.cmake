raystage_gui_part(library
    SOURCES
        drop_hint.cpp
        drop_target.cpp
        install.cpp
        library.cpp
        library_drops.cpp
        library_panel.cpp
        map_import.cpp
        material_commands.cpp
        scene_material_list.cpp
        scene_material_model.cpp
        scene_materials_panel.cpp
        thumbnail_cache.cpp
        thumbnails.cpp
        tile_delegate.cpp
        tile_view.cpp
    ICONS
        library_add library_more
)
qt_add_resources(raystage-gui library_presets BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/library/environments.json ${PROJECT_SOURCE_DIR}/resources/library/materials.json)
