#pragma once

#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"

#include <dlfcn.h>

namespace raystage {

/// Calls the entry point of one of Raystage's own modules. It is never closed, since threads keep data whose
/// destructors are in it.
template <class Interface>
const Interface& loadModule(std::string_view name, const char* entryName) {
    void* module = dlopen((moduleFolder() / fmt::format("{}.so", name)).c_str(), RTLD_NOW | RTLD_LOCAL);
    void* entry = module ? dlsym(module, entryName) : nullptr;
    if (!entry)
        throw Error("the installation is incomplete: {}", dlerror());
    return *reinterpret_cast<const Interface* (*)()>(entry)();
}

} // namespace raystage
