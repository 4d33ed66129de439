raystage_gui_part(outliner
    SOURCES
        install.cpp
        object_commands.cpp
        outliner.cpp
        outliner_model.cpp
        outliner_update.cpp
)
