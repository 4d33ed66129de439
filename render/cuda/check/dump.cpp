#include "render/cuda/check/dump.h"

#include "render/cuda/scene_arrays.h"

#include <algorithm>
#include <array>

namespace raystage::cuda {
namespace {

constexpr std::string_view magic = "RSDUMP01";
constexpr std::array recordSizes{sizeof(DeviceScene),    sizeof(kernel::Part),    sizeof(kernel::Material),
                                 sizeof(kernel::Map),    sizeof(kernel::Emitter), sizeof(kernel::Lamp<float>),
                                 sizeof(kernel::BvhNode)};

struct Writer {
    std::string text;

    void value(const auto& plain) { text.append(reinterpret_cast<const char*>(&plain), sizeof plain); }
    void array(const auto& items) {
        value(items.size());
        text.append(reinterpret_cast<const char*>(items.data()), std::span(items).size_bytes());
    }
};

/// Is only given text whose checksum is right.
struct Reader {
    std::string_view text;

    template <class T>
    T value() {
        T plain{};
        fill(&plain, sizeof plain);
        return plain;
    }
    void array(auto& items) {
        items.resize(value<std::size_t>());
        fill(items.data(), std::span(items).size_bytes());
    }
    void fill(void* to, std::size_t bytes) { text.remove_prefix(text.copy(static_cast<char*>(to), bytes)); }
};

} // namespace

std::string Dump::encode() const {
    Writer writer{std::string(magic)};
    writer.value(recordSizes);
    writer.value(samples);
    writer.array(picture);
    writer.array(scene_.bytes), writer.array(scene_.pointers);
    for (const auto& [address, block] : blocks_)
        writer.value(address), writer.array(block.bytes), writer.array(block.pointers);
    writer.value(std::hash<std::string_view>()(writer.text));
    return std::move(writer.text);
}

Dump::Dump(std::string_view bytes) {
    if (!bytes.starts_with(magic))
        throw std::runtime_error("this is not a file from `raystage gpu-dump`");
    const std::size_t end = bytes.size() - sizeof(std::size_t);
    if (Reader{bytes.substr(end)}.value<std::size_t>() != std::hash<std::string_view>()(bytes.substr(0, end)))
        throw std::runtime_error("the dump is damaged or cut short");
    Reader reader{bytes.substr(magic.size(), end - magic.size())};
    if (reader.value<std::remove_const_t<decltype(recordSizes)>>() != recordSizes)
        throw std::runtime_error("the dump comes from another version of Raystage");
    samples = reader.value<uint32_t>();
    reader.array(picture);
    reader.array(scene_.bytes), reader.array(scene_.pointers);
    while (!reader.text.empty()) {
        Block& block = blocks_[reader.value<std::uintptr_t>()];
        reader.array(block.bytes), reader.array(block.pointers);
    }
}

std::byte* Dump::allocate(std::size_t bytes) {
    std::vector<std::byte> storage(bytes);
    std::byte* start = storage.data();
    blocks_[std::uintptr_t(start)].bytes = std::move(storage);
    return start;
}

void Dump::release(std::byte* start) noexcept {
    blocks_.erase(std::uintptr_t(start));
}

void Dump::upload(std::byte* to, std::span<const std::byte> bytes, std::span<const std::size_t> pointers) {
    auto& [address, block] = *std::prev(blocks_.upper_bound(std::uintptr_t(to)));
    const std::size_t offset = std::uintptr_t(to) - address;
    std::ranges::copy(bytes, to);
    std::erase_if(block.pointers, [&](std::size_t place) { return place - offset < bytes.size(); });
    for (const std::size_t place : pointers)
        block.pointers.push_back(offset + place);
}

void Dump::setScene(DeviceScene scene) {
    const std::span bytes = std::as_bytes(std::span(&scene, 1));
    scene_ = {{bytes.begin(), bytes.end()}, {}};
    const auto note = [&](auto*& pointer, std::size_t) {
        scene_.pointers.push_back(reinterpret_cast<const std::byte*>(&pointer) - bytes.data());
    };
    visitArrays(scene.data, note);
    note(scene.bvh.nodes, 0), note(scene.bvh.primitives, 0);
}

DeviceScene Dump::placeOn(Memory& device, std::deque<Buffer>& buffers) const {
    std::map<std::uintptr_t, Buffer*> copies;
    for (const auto& [address, block] : blocks_)
        (copies[address] = &buffers.emplace_back(device))->resize(block.bytes.size());
    const auto moved = [&](Block block) {
        for (const std::size_t place : block.pointers) {
            if (const auto old = kernel::itemOf<std::uintptr_t>(block.bytes[place], 0); old != 0) {
                const auto& [address, copy] = *std::prev(copies.upper_bound(old));
                const std::byte* pointer = copy->as() + (old - address);
                std::memcpy(&block.bytes[place], static_cast<const void*>(&pointer), sizeof pointer);
            }
        }
        return block.bytes;
    };
    for (const auto& [address, block] : blocks_)
        copies.at(address)->upload(0, moved(block), block.pointers);
    return kernel::itemOf<DeviceScene>(moved(scene_).front(), 0);
}

kernel::Float3 Dump::pixelOf(const float* sums) const {
    using namespace kernel;
    Float3 light{};
    for (const std::size_t layer : {Seen, Direct, Indirect, OnGround})
        light = light + Float3{sums[4 * layer], sums[4 * layer + 1], sums[4 * layer + 2]};
    return light / float(samples);
}

} // namespace raystage::cuda
