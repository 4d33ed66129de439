raystage_gui_part(bridge
    SOURCES
        addon_installer.cpp
        install.cpp
        link_session.cpp
        live_links.cpp
    ICONS
        live_link
)
target_link_libraries(raystage-gui PRIVATE raystage-bridge)
