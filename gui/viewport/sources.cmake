raystage_gui_part(viewport
    SOURCES
        current_images.cpp
        glyphs.cpp
        install.cpp
        navigator.cpp
        new_nodes.cpp
        orbit.cpp
        overlays.cpp
        presentation.cpp
        viewport.cpp
        viewport_input.cpp
    ICONS aim frame grid path solid whitted
)
