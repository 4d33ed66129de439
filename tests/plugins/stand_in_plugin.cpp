// An importer that does what the first line of its file says, and then applies the rest of the file as edits.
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
        std::ofstream(file.string() + ".new") << getpid();
        std::filesystem::rename(file.string() + ".new", file.string() + ".pid");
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
    misbehave(order, file);
}

} // namespace

RAYSTAGE_IMPORTER(import)
