target_sources(raystage PRIVATE serve_command.cpp)
