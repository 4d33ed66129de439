raystage_gui_part(plugins
    SOURCES
        install.cpp
)
