#pragma once

#include "raystage_plugin.h"

#include <array>
#include <filesystem>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// A header-only C++ wrapper of raystage_plugin.h, which documents each call.
namespace raystage::plugin {

/// A mesh in the making, with a normal and a UV at each vertex.
class MeshBuilder {
public:
    /// Returns its index.
    std::uint32_t addVertex(std::array<double, 3> position, std::array<double, 3> normal, std::array<double, 2> uv) {
        positions_.insert(positions_.end(), position.begin(), position.end());
        normals_.insert(normals_.end(), normal.begin(), normal.end());
        uvs_.insert(uvs_.end(), uv.begin(), uv.end());
        return static_cast<std::uint32_t>(positions_.size() / 3 - 1);
    }

    // Corners go anticlockwise, seen from outside.
    void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        triangles_.insert(triangles_.end(), {a, b, c});
    }
    void addQuad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        addTriangle(a, b, c);
        addTriangle(a, c, d);
    }

    /// Lasts until something is added.
    RaystageMesh mesh() const {
        return {positions_.size() / 3,
                positions_.data(),
                normals_.data(),
                uvs_.data(),
                triangles_.size() / 3,
                triangles_.data(),
                0,
                nullptr,
                nullptr,
                nullptr};
    }

private:
    std::vector<float> positions_, normals_, uvs_;
    std::vector<std::uint32_t> triangles_;
};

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

    std::string plugin() const { return calls_.plugin; }
    double number(const char* key, std::size_t component = 0) const { return calls_.number(key, component); }
    int integer(const char* key) const { return static_cast<int>(number(key)); }
    bool toggle(const char* key) const { return number(key) != 0; }
    std::string text(const char* key) const { return calls_.text(key); }

    std::string readOptions() const { return calls_.readOptions(); }
    std::string_view readScene() const { return calls_.readScene(); }
    const RaystageMesh* readMesh(std::uint32_t node) const { return calls_.readMesh(node); }
    /// Empty if it is missing.
    std::string_view readImageFile(const std::string& name) const {
        std::size_t size = 0;
        const void* bytes = calls_.readImageFile(name.c_str(), &size);
        return {static_cast<const char*>(bytes), size};
    }
    const RaystageTexels& readTexels(const std::string& name) const { return *calls_.readTexels(name.c_str()); }

private:
    const RaystageHost& calls_;
};

/// Calls `entry(Host, arguments...)`, and turns an exception into a failure with its message.
template <class Entry, class... Arguments>
void run(const RaystageHost& calls, Entry entry, const Arguments&... arguments) {
    try {
        entry(Host(calls), arguments...);
    } catch (const std::bad_alloc&) {
        calls.fail("there is not enough memory");
    } catch (const std::exception& failure) {
        calls.fail(failure.what());
    }
}

} // namespace raystage::plugin

__attribute__((used)) inline uint32_t raystage_plugin_api_version() {
    return RAYSTAGE_PLUGIN_API_VERSION;
}

// Each defines the entry point of one kind of plugin.

/// `void function(const Host&, const std::filesystem::path&)`
#define RAYSTAGE_IMPORTER(function)                                                                                    \
    void raystage_import(const RaystageHost* host, const char* file) {                                                 \
        raystage::plugin::run(*host, function, file);                                                                  \
    }

/// `void function(const Host&, const std::filesystem::path&)`
#define RAYSTAGE_EXPORTER(function)                                                                                    \
    void raystage_export(const RaystageHost* host, const char* file) {                                                 \
        raystage::plugin::run(*host, function, file);                                                                  \
    }

/// `void function(const Host&)`
#define RAYSTAGE_GENERATOR(function)                                                                                   \
    void raystage_generate(const RaystageHost* host) {                                                                 \
        raystage::plugin::run(*host, function);                                                                        \
    }

/// `void function(const Host&)`
#define RAYSTAGE_COMMAND(function)                                                                                     \
    void raystage_command(const RaystageHost* host) {                                                                  \
        raystage::plugin::run(*host, function);                                                                        \
    }

/// `void function(const Host&, const RaystagePicture&)`
#define RAYSTAGE_FILTER(function)                                                                                      \
    void raystage_filter(const RaystageHost* host, const RaystagePicture* picture) {                                   \
        raystage::plugin::run(*host, function, *picture);                                                              \
    }
