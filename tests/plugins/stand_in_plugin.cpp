// An importer that does what the first line of its file says, and then applies the rest of the file as edits. The
// other kinds, which tests/sdk/trials.json lists, do what their option "order" says.
#include "plugins/api/plugin.h"
#include "plugins/host/protocol.h"

#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>
#include <fstream>
#include <iostream>

namespace {

void misbehave(const std::string& order, const std::filesystem::path& file) {
    if (order == "crash")
        std::raise(SIGSEGV);
    if (order == "get killed")
        std::raise(SIGKILL);
    if (order == "quit")
        _exit(0);
    if (order == "run out of memory")
        throw std::bad_alloc();
    if (order == "fail")
        throw std::runtime_error("line 3 is wrong");
    if (order == "garble" && write(raystage::messageDescriptor, "nonsense", 8) < 0)
        throw std::runtime_error("the pipe is not where it should be");
    if (order == "hang") {
        if (!file.empty()) {
            std::ofstream(file.string() + ".new") << getpid();
            std::filesystem::rename(file.string() + ".new", file.string() + ".pid");
        }
        for (;;)
            pause();
    }
}

void import(const raystage::plugin::Host& host, const std::filesystem::path& file) {
    std::ifstream input(file);
    std::string order, edits;
    std::getline(input, order);
    std::getline(input, edits, '\0');
    std::cout << "what a parser prints" << std::flush;
    std::cerr << "and what it complains of";

    const std::array<float, 9> positions{0, 0, 0, 2, 0, 0, 0, 1, 0};
    const std::array<float, 6> uvs{0, 0, 1, 0, 0, order == "bad uv" ? NAN : 1};
    const std::array<std::uint32_t, 3> triangle{0, 1, order == "bad index" ? 3u : 2u};
    host.addMesh("triangle", {3, positions.data(), nullptr, uvs.data(), 1, triangle.data()});
    host.addEmbeddedImage("carried", std::string_view("a\0b", 3), "png");
    host.addLinkedImage("linked", file.parent_path() / "wood.png");
    host.addLinkedImage("spare", file.parent_path() / "spare.png");
    host.warn("caf\xE9");
    host.warn("caf\xE9");
    host.applyEdits(edits);
    if (host.plugin() == "trial-importer")
        host.applyEdits(R"([{"set": {"id": 3, "name": ")" + host.text("title") + "\"}}]");
    misbehave(order, file);
}

using raystage::plugin::Host;

void obey(const Host& host) {
    misbehave(host.text("order"), host.text("mark"));
}

/// Writes what it is told of the scene, and a side file.
void exportDescription(const Host& host, const std::filesystem::path& file) {
    if (host.text("order") != "write nothing")
        std::ofstream(file) << host.readScene();
    std::filesystem::create_directory(file.parent_path() / "side");
    std::ofstream(file.parent_path() / "side/options.json") << host.readOptions();
    obey(host);
}

void generate(const Host& host) {
    raystage::plugin::MeshBuilder builder;
    for (const auto& [x, y] : {std::pair(0.0, 0.0), {host.number("size", 0), 0.0}, {0.0, host.number("size", 1)}})
        builder.addVertex({x, y, 0}, {0, 0, 1}, {x, y});
    builder.addTriangle(0, 1, 2);
    if (host.text("order") != "add nothing")
        host.addMesh("triangle", builder.mesh());
    obey(host);
}

void command(const Host& host) {
    host.readScene();
    host.applyEdits(host.text("edits"));
    if (host.text("order") == "ask for more")
        host.number("undeclared");
    host.warn(host.text("mood") + " " + std::to_string(host.toggle("loud")) + " " +
              std::to_string(host.number("tint", 2)));
    obey(host);
}

void filter(const Host& host, const RaystagePicture& picture) {
    for (std::size_t at = 0; at < 4 * picture.width * picture.height; at += 4)
        picture.pixels[at] = host.text("order") == "give nan" ? NAN : picture.pixels[at] * host.number("gain") + 1;
    obey(host);
}

[[gnu::constructor]] void whenLoaded() {
    if (const char* order = std::getenv("STAND_IN_ON_LOAD"))
        misbehave(order, "");
}

} // namespace

RAYSTAGE_IMPORTER(import)
RAYSTAGE_EXPORTER(exportDescription)
RAYSTAGE_GENERATOR(generate)
RAYSTAGE_COMMAND(command)
RAYSTAGE_FILTER(filter)
