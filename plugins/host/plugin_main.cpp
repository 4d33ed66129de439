// raystage-plugin PARENT_PID LIBRARY ENTRY_POINT ID [FILE] runs one plugin once, and talks as protocol.h describes.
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
#include <map>
#include <string>
#include <vector>

namespace raystage {
namespace {

FILE *messages = nullptr, *answers = nullptr;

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

/// The next part of an answer.
template <class Container = std::string>
Container receive() {
    std::uint64_t size = 0;
    if (std::fread(&size, sizeof(size), 1, answers) != 1)
        _exit(1);
    Container items;
    items.resize(size / sizeof(items[0]));
    if (size != 0 && std::fread(items.data(), 1, size, answers) != size)
        _exit(1);
    return items;
}

template <class T>
const T* dataOrNull(const std::vector<T>& items) {
    return items.empty() ? nullptr : items.data();
}

struct OptionValue {
    std::vector<double> numbers;
    std::string text;
};

const OptionValue& optionNamed(const char* key) {
    static std::map<std::string, OptionValue> known;
    const auto [entry, isNew] = known.try_emplace(key);
    if (isNew) {
        send(Message::AskOption, {key});
        entry->second = {receive<std::vector<double>>(), receive()};
    }
    return entry->second;
}

double numberOption(const char* key, std::size_t component) {
    const std::vector<double>& numbers = optionNamed(key).numbers;
    if (component < numbers.size())
        return numbers[component];
    send(Message::Failure, {std::string("the plugin asked for a number that its option \"") + key + "\" lacks"});
    _exit(1);
}

template <Message Question>
const char* readText() {
    static std::string text;
    send(Question, {""});
    text = receive();
    return text.c_str();
}

const RaystageMesh* readMesh(std::uint32_t node) {
    static std::vector<float> positions, normals, uvs, secondUvs, colors;
    static std::vector<std::uint32_t> triangles, slotEnds;
    static RaystageMesh mesh;
    send(Message::AskMesh, {std::to_string(node)});
    const bool isFound = !receive().empty();
    const auto fill = []<class... Arrays>(Arrays&... arrays) { ((arrays = receive<Arrays>()), ...); };
    fill(positions, normals, uvs, triangles, slotEnds, secondUvs, colors);
    mesh = {positions.size() / 3, positions.data(), dataOrNull(normals), dataOrNull(uvs),       triangles.size() / 3,
            triangles.data(),     slotEnds.size(),  slotEnds.data(),     dataOrNull(secondUvs), dataOrNull(colors)};
    return isFound ? &mesh : nullptr;
}

const void* readImageFile(const char* name, std::size_t* size) {
    static std::vector<char> bytes;
    send(Message::AskImageFile, {name});
    bytes = receive<std::vector<char>>();
    *size = bytes.size();
    return dataOrNull(bytes);
}

const RaystageTexels* readTexels(const char* name) {
    static std::vector<std::uint8_t> values;
    static std::string problem;
    static RaystageTexels texels;
    send(Message::AskTexels, {name});
    const auto header = receive<std::vector<std::uint64_t>>();
    values = receive<std::vector<std::uint8_t>>();
    problem = receive();
    texels = {header[0], header[1], dataOrNull(values), int(header[2]), problem.c_str()};
    return &texels;
}

constinit RaystageHost host{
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
    .number = numberOption,
    .text = [](const char* key) { return optionNamed(key).text.c_str(); },
    .readOptions = readText<Message::AskOptions>,
    .readScene = readText<Message::AskScene>,
    .readMesh = readMesh,
    .readImageFile = readImageFile,
    .readTexels = readTexels,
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

void filterPicture(decltype(&raystage_filter) filter) {
    send(Message::AskPicture, {""});
    const auto size = receive<std::vector<std::uint64_t>>();
    auto pixels = receive<std::vector<float>>();
    const RaystagePicture picture{size[0], size[1], pixels.data()};
    filter(&host, &picture);
    send(Message::Picture, {bytesOf(pixels.data(), pixels.size())});
}

void call(std::string_view name, void* entry, const char* file) {
    if (name == "raystage_filter")
        filterPicture(reinterpret_cast<decltype(&raystage_filter)>(entry));
    else if (name == "raystage_import" || name == "raystage_export")
        reinterpret_cast<decltype(&raystage_import)>(entry)(&host, file);
    else
        reinterpret_cast<decltype(&raystage_command)>(entry)(&host);
}

/// With no file, it only loads the library.
void runPlugin(const std::string& library, const std::string& entryName, const char* file) {
    const auto refuse = [&](const std::string& cause) { host.fail(("the library " + library + " " + cause).c_str()); };
    void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        const std::string cause = dlerror();
        return refuse("cannot be loaded: " + cause.substr(cause.starts_with(library + ": ") ? library.size() + 2 : 0));
    }
    auto* version = reinterpret_cast<decltype(&raystage_plugin_api_version)>( //
        dlsym(handle, "raystage_plugin_api_version"));
    if (!version)
        return refuse("is not a Raystage plugin: it has no raystage_plugin_api_version");
    if (version() != RAYSTAGE_PLUGIN_API_VERSION)
        return refuse("was built for plugin interface " + std::to_string(version()) + ", and this Raystage has " +
                      std::to_string(RAYSTAGE_PLUGIN_API_VERSION));
    void* entry = dlsym(handle, entryName.c_str());
    if (!entry)
        return refuse("has no entry point " + entryName);
    if (file)
        call(entryName, entry, file);
    std::fflush(nullptr); // this process is killed as soon as it is done
    send(Message::Done, {});
}

} // namespace
} // namespace raystage

int main(int count, char** arguments) {
    using namespace raystage;
    messages = fdopen(messageDescriptor, "wb");
    answers = fdopen(answerDescriptor, "rb");
    if (count < 5 || !messages || !answers) {
        std::fputs("raystage-plugin is started by Raystage to run a plugin; use `raystage apply`\n", stderr);
        return 2;
    }
    for (const int descriptor : {messageDescriptor, answerDescriptor})
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    becomeExpendable(arguments[1]);
    host.plugin = arguments[4];
    runPlugin(arguments[2], arguments[3], arguments[5]);
}
