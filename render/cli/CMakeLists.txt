add_executable(raystage
    convert_command.cpp
    gpu_commands.cpp
    import_options.cpp
    info_command.cpp
    job_options.cpp
    main.cpp
    merge_command.cpp
    pack_command.cpp
    portion_options.cpp
    production.cpp
    progress.cpp
    render_command.cpp
    render_request.cpp
    scene_options.cpp
    terminal.cpp
)
target_compile_definitions(raystage PRIVATE RAYSTAGE_VERSION="${PROJECT_VERSION}")
target_link_libraries(raystage PRIVATE
    raystage-image-filters raystage-pieces raystage-plugin-host CLI11::CLI11 Qt6::Core TBB::tbb)
add_dependencies(command-line raystage)

add_subdirectory(farm)
add_subdirectory(plugins)
add_subdirectory(serve)
