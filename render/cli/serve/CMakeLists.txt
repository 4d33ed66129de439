target_sources(raystage PRIVATE link_command.cpp pictures.cpp served_render.cpp serve_command.cpp served_view.cpp)
target_link_libraries(raystage PRIVATE raystage-bridge raystage-image-filters)
