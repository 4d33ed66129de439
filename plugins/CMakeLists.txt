add_dependencies(command-line raystage-scenegraph)
