// A plugin for a later interface, which must never be asked to import.
#include "plugins/api/raystage_plugin.h"

#include <cstdlib>

uint32_t raystage_plugin_api_version() {
    return RAYSTAGE_PLUGIN_API_VERSION + 1;
}

void raystage_import(const RaystageHost*, const char*) {
    std::abort();
}
