raystage_gui_part(output
    SOURCES
        final_render.cpp
        install.cpp
        picture_view.cpp
        render_panel.cpp
        save_image.cpp
    ICONS image render stop
)
