add_executable(raystage
    convert_command.cpp
    devices_command.cpp
    import_options.cpp
    info_command.cpp
    job_options.cpp
    main.cpp
    pack_command.cpp
    render_command.cpp
    scene_options.cpp
    terminal.cpp
)
target_compile_definitions(raystage PRIVATE RAYSTAGE_VERSION="${PROJECT_VERSION}")
target_link_libraries(raystage PRIVATE raystage-engine raystage-image-filters raystage-plugin-host CLI11::CLI11 TBB::tbb)
add_dependencies(command-line raystage)

add_subdirectory(plugins)
add_subdirectory(serve)
