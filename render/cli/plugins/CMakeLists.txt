target_sources(raystage PRIVATE plugin_commands.cpp)
