include(CMakePackageConfigHelpers)
include(RaystagePlugin.cmake)

# A plugin includes <raystage/plugin.h> here as it does against an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/raystage SYMBOLIC)

add_library(raystage-plugin-api INTERFACE)
add_library(Raystage::Plugin ALIAS raystage-plugin-api)
set_target_properties(raystage-plugin-api PROPERTIES EXPORT_NAME Plugin)
target_include_directories(raystage-plugin-api INTERFACE
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(raystage-plugin-api INTERFACE cxx_std_17)

write_basic_package_version_file(RaystageConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(TARGETS raystage-plugin-api EXPORT RaystageTargets)
install(EXPORT RaystageTargets NAMESPACE Raystage:: DESTINATION lib/cmake/Raystage COMPONENT sdk)
install(FILES RaystageConfig.cmake RaystagePlugin.cmake ${CMAKE_CURRENT_BINARY_DIR}/RaystageConfigVersion.cmake
    DESTINATION lib/cmake/Raystage COMPONENT sdk)
install(FILES limits.h plugin.h raystage_plugin.h DESTINATION include/raystage COMPONENT sdk)
install(DIRECTORY ../example DESTINATION share/raystage/plugin-sdk COMPONENT sdk)
