raystage_gui_part(shell
    SOURCES
        dock_layout.cpp
        file_commands.cpp
        file_drop.cpp
        file_flow.cpp
        main_window.cpp
        menus.cpp
        status_bar.cpp
        workbench.cpp
    ICONS area_light back box camera close cone cylinder float forward group hidden mesh plane point_light raystage reset shown sphere spot_light stage sun_light torus up warning
)
