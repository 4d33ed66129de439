# What `cmake --install` and `./run package` put together. Plugins, the SDK and the add-on install themselves.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME runtime)
find_program(RAYSTAGE_PYTHON python REQUIRED)
set(app_id org.raystage.Raystage)

install(TARGETS raystage raystage-editor raystage-gpu-check DESTINATION bin)
install(TARGETS image-codecs kernels-scalar kernels-sse4.2 kernels-avx2 kernels-avx512 DESTINATION lib/raystage)
if(TARGET kernels-cuda)
    install(TARGETS kernels-cuda DESTINATION lib/raystage)
endif()
install(DIRECTORY ../resources/examples DESTINATION share/raystage)
install(DIRECTORY ../docs/ DESTINATION share/doc/raystage/docs)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/raystage)
install(FILES ../LICENSE DESTINATION share/doc/raystage RENAME copyright)

install(FILES desktop/${app_id}.desktop DESTINATION share/applications)
install(FILES desktop/${app_id}.metainfo.xml DESTINATION share/metainfo)
install(FILES desktop/mime.xml DESTINATION share/mime/packages RENAME ${app_id}.xml)
install(FILES ../resources/icons/raystage.svg DESTINATION share/icons/hicolor/scalable/apps RENAME ${app_id}.svg)
install(FILES ../resources/icons/raystage.svg
    DESTINATION share/icons/hicolor/scalable/mimetypes RENAME application-x-raystage-scene.svg)
install(FILES desktop/completion.bash DESTINATION share/bash-completion/completions RENAME raystage)
install(FILES desktop/completion.zsh DESTINATION share/zsh/vendor-completions RENAME _raystage)
install(FILES desktop/fonts.conf DESTINATION lib/raystage/runtime/fonts)

add_custom_command(OUTPUT raystage.1.gz
    COMMAND ${RAYSTAGE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/manual_page.py $<TARGET_FILE:raystage> raystage.1.gz
    DEPENDS raystage manual_page.py
    VERBATIM)
add_custom_target(manual-page ALL DEPENDS raystage.1.gz)
add_dependencies(programs manual-page)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/raystage.1.gz DESTINATION share/man/man1)

# The compiler adds the toolchain's own folder to each search path, and no installation may look there.
install(CODE "set(search_path [[${CMAKE_INSTALL_RPATH}]])" CODE [[
    list(JOIN search_path : search_path)
    foreach(file IN LISTS CMAKE_INSTALL_MANIFEST_FILES)
        if(file MATCHES "(\\.so|/bin/raystage[^/]*|/lib/raystage/raystage-plugin)$")
            file(RPATH_SET FILE "$ENV{DESTDIR}${file}" NEW_RPATH "${search_path}")
        endif()
    endforeach()]])

# Last, since it follows what the installed programs need.
install(CODE "execute_process(
    COMMAND [[${RAYSTAGE_PYTHON}]] -B [[${CMAKE_CURRENT_SOURCE_DIR}/bundle.py]] [[${CMAKE_STRIP}]]
        \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\"
    COMMAND_ERROR_IS_FATAL ANY)")

set(CPACK_GENERATOR DEB TXZ)
set(CPACK_PACKAGE_NAME raystage)
set(CPACK_PACKAGE_FILE_NAME raystage-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
set(CPACK_PACKAGE_CONTACT "The Raystage developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "scene-staging studio and ray tracer")
set(CPACK_PACKAGE_DESCRIPTION "Drop in an OBJ, FBX or glTF model and get a studio picture, then stage it\nin the editor or live from Blender.")
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE amd64)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.34)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS blender)
include(CPack)
