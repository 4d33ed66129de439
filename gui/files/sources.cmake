raystage_gui_part(files
    SOURCES
        asset_commands.cpp
        autosave.cpp
        import_options.cpp
        model_dialog.cpp
        recovery_bar.cpp
)
