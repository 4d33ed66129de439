# find_package(Raystage) gives the target Raystage::Plugin, which is headers alone, and raystage_add_plugin().
include("${CMAKE_CURRENT_LIST_DIR}/RaystageTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/RaystagePlugin.cmake")
