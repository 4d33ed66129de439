raystage_gui_part(bridge
    SOURCES
        install.cpp
)
