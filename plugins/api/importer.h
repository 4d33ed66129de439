#pragma once

#include "raystage_plugin.h"

#include <filesystem>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

// A header-only C++ wrapper of raystage_plugin.h, which documents each call.
namespace raystage::plugin {

class Host {
public:
    explicit Host(const RaystageHost& calls) : calls_(calls) {}

    void addMesh(const std::string& name, const RaystageMesh& mesh) const { calls_.addMesh(name.c_str(), &mesh); }
    void addEmbeddedImage(const std::string& name, std::string_view bytes, const std::string& extension) const {
        calls_.addEmbeddedImage(name.c_str(), bytes.data(), bytes.size(), extension.c_str());
    }
    void addLinkedImage(const std::string& name, const std::filesystem::path& file) const {
        calls_.addLinkedImage(name.c_str(), file.c_str());
    }
    void applyEdits(const std::string& json) const { calls_.applyEdits(json.c_str()); }
    void warn(const std::string& message) const { calls_.warn(message.c_str()); }
    void describeSpace(const double* toRaystage, bool isDeclared) const {
        calls_.describeSpace(toRaystage, int(isDeclared));
    }
    void noteSideFile(const std::filesystem::path& file) const { calls_.noteSideFile(file.c_str()); }
    void noteSubstitute(const std::string& named, const std::filesystem::path& file) const {
        calls_.noteSubstitute(named.c_str(), file.c_str());
    }

private:
    const RaystageHost& calls_;
};

/// Calls `import(Host, path)`, and turns an exception into a failure with its message.
template <class Import>
void runImport(const RaystageHost& calls, const char* file, Import import) {
    try {
        import(Host(calls), std::filesystem::path(file));
    } catch (const std::bad_alloc&) {
        calls.fail("there is not enough memory");
    } catch (const std::exception& failure) {
        calls.fail(failure.what());
    }
}

} // namespace raystage::plugin

/// Defines a plugin's entry points, given a `void function(const Host&, const std::filesystem::path&)`.
#define RAYSTAGE_IMPORTER(function)                                                                                    \
    uint32_t raystage_plugin_api_version() {                                                                           \
        return RAYSTAGE_PLUGIN_API_VERSION;                                                                            \
    }                                                                                                                  \
    void raystage_import(const RaystageHost* host, const char* file) {                                                 \
        raystage::plugin::runImport(*host, file, function);                                                            \
    }
