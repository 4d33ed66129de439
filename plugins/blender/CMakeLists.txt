# One zip serves as a legacy add-on and as an extension.
set(share ${PROJECT_BINARY_DIR}/share/raystage/blender)
set(archive ${share}/raystage-blender.zip)
file(GLOB_RECURSE modules raystage/*.py)
# A new module changes its folder. CONFIGURE_DEPENDS would make every `./run` find work to do.
list(TRANSFORM modules REPLACE "/[^/]+$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folders})

configure_file(blender_manifest.toml.in blender_manifest.toml @ONLY)
configure_file(install.py ${share}/install.py COPYONLY)
add_custom_command(
    OUTPUT ${archive}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DARCHIVE=${archive}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/pack.cmake
    DEPENDS ${modules} pack.cmake ${CMAKE_CURRENT_BINARY_DIR}/blender_manifest.toml
    COMMENT "Packing the Blender add-on"
    VERBATIM
)
add_custom_target(raystage-blender DEPENDS ${archive})
add_dependencies(programs raystage-blender)

install(FILES ${archive} install.py DESTINATION share/raystage/blender COMPONENT runtime)
