// raystage-import PARENT_PID LIBRARY FILE runs one plugin on one file, and reports as protocol.h describes.
#include "plugins/api/raystage_plugin.h"
#include "plugins/host/protocol.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <string>
#include <string_view>

namespace raystage {
namespace {

FILE* messages = nullptr;

void send(Message kind, std::initializer_list<std::string_view> parts) {
    std::fwrite(&kind, sizeof(kind), 1, messages);
    for (const std::string_view part : parts) {
        const std::uint64_t size = part.size();
        std::fwrite(&size, sizeof(size), 1, messages);
        if (!part.empty())
            std::fwrite(part.data(), 1, part.size(), messages);
    }
    if (std::fflush(messages) != 0 || std::ferror(messages))
        _exit(1);
}

template <class T>
std::string_view bytesOf(const T* items, std::size_t count) {
    return items ? std::string_view(reinterpret_cast<const char*>(items), count * sizeof(T)) : std::string_view();
}

constexpr RaystageHost host{
    .addMesh =
        [](const char* name, const RaystageMesh* mesh) {
            send(Message::Mesh,
                 {name, bytesOf(mesh->positions, 3 * mesh->vertexCount), bytesOf(mesh->normals, 3 * mesh->vertexCount),
                  bytesOf(mesh->uvs, 2 * mesh->vertexCount), bytesOf(mesh->triangles, 3 * mesh->triangleCount),
                  bytesOf(mesh->slotEnds, mesh->slotCount), bytesOf(mesh->secondUvs, 2 * mesh->vertexCount),
                  bytesOf(mesh->colors, 4 * mesh->vertexCount)});
        },
    .addEmbeddedImage =
        [](const char* name, const void* bytes, std::size_t size, const char* extension) {
            send(Message::EmbeddedImage, {name, bytesOf(static_cast<const char*>(bytes), size), extension});
        },
    .addLinkedImage = [](const char* name, const char* path) { send(Message::LinkedImage, {name, path}); },
    .applyEdits = [](const char* json) { send(Message::Edits, {json}); },
    .warn = [](const char* message) { send(Message::Warning, {message}); },
    .fail = [](const char* cause) { send(Message::Failure, {cause}); },
    .describeSpace =
        [](const double* toRaystage, int isDeclared) {
            send(Message::Space, {isDeclared != 0 ? "declared" : "", bytesOf(toRaystage, 9)});
        },
    .noteSideFile = [](const char* path) { send(Message::SideFile, {path}); },
    .noteSubstitute = [](const char* named, const char* path) { send(Message::Substitute, {named, path}); },
};

void becomeExpendable(const std::string& parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (std::to_string(getppid()) != parent)
        _exit(1); // it died before the signal was set up
    // When memory runs out, the kernel should end this process and not the editor.
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
}

void runPlugin(const std::string& library, const char* file) {
    const auto refuse = [&](const std::string& cause) { host.fail(("the plugin " + library + " " + cause).c_str()); };
    void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        return refuse(std::string("cannot be loaded: ") + dlerror());
    auto* version = reinterpret_cast<decltype(&raystage_plugin_api_version)>( //
        dlsym(handle, "raystage_plugin_api_version"));
    auto* import = reinterpret_cast<decltype(&raystage_import)>(dlsym(handle, "raystage_import"));
    if (!version || !import)
        return refuse("is not a Raystage importer");
    if (version() != RAYSTAGE_PLUGIN_API_VERSION)
        return refuse("was built for plugin interface " + std::to_string(version()) + ", and this Raystage has " +
                      std::to_string(RAYSTAGE_PLUGIN_API_VERSION));
    import(&host, file);
    send(Message::Done, {});
}

} // namespace
} // namespace raystage

int main(int count, char** arguments) {
    using namespace raystage;
    messages = fdopen(messageDescriptor, "wb");
    if (count != 4 || !messages) {
        std::fputs("raystage-import is started by Raystage to read a model; use `raystage info FILE`\n", stderr);
        return 2;
    }
    fcntl(messageDescriptor, F_SETFD, FD_CLOEXEC);
    becomeExpendable(arguments[1]);
    runPlugin(arguments[2], arguments[3]);
}
