raystage_gui_part(shell
    SOURCES
        bundled_runtime.cpp
        command_list.cpp
        dock_layout.cpp
        file_commands.cpp
        file_drop.cpp
        file_flow.cpp
        help_commands.cpp
        history_list.cpp
        main_window.cpp
        menus.cpp
        message_log.cpp
        start_page.cpp
        status_bar.cpp
        workbench.cpp
    ICONS area_light back box camera close cone cylinder find float forward group hidden mesh plane point_light raystage reset shown sphere spot_light stage sun_light torus up warning
)

set(example_pictures brdfs cornell mirrors packshot)
list(TRANSFORM example_pictures REPLACE ".+" "${PROJECT_SOURCE_DIR}/resources/examples/\\0.png")
list(TRANSFORM example_pictures REPLACE "png$" "raystage" OUTPUT_VARIABLE example_scenes)
qt_add_resources(raystage-gui examples BASE ${PROJECT_SOURCE_DIR}/resources FILES ${example_pictures} ${example_scenes})
