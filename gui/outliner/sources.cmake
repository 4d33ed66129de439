raystage_gui_part(outliner
    SOURCES
        install.cpp
        outliner.cpp
        outliner_model.cpp
        outliner_update.cpp
)
