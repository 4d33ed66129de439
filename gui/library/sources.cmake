raystage_gui_part(library
    SOURCES
        install.cpp
)
