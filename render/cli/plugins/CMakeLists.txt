add_library(raystage-image-filters STATIC image_filters.cpp)
target_link_libraries(raystage-image-filters PUBLIC raystage-scenegraph PRIVATE raystage-plugin-host)

target_sources(raystage PRIVATE apply_command.cpp picture_file.cpp plugin_commands.cpp)
