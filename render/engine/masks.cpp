#include "render/engine/masks.h"

#include "render/kernel/part.h"
#include "render/kernel/sampler.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

namespace raystage {
namespace {

/// Appleby's 32-bit MurmurHash3 with seed 0, which the format prescribes.
std::uint32_t murmurHash(std::string_view text) {
    std::uint32_t state = 0;
    for (std::size_t at = 0; at < text.size(); at += 4) {
        std::uint32_t word = 0;
        const bool isWhole = text.copy(reinterpret_cast<char*>(&word), 4, at) == 4;
        state ^= std::rotl(word * 0xcc9e2d51u, 15) * 0x1b873593u;
        if (isWhole)
            state = std::rotl(state, 13) * 5 + 0xe6546b64u;
    }
    return kernel::hash(state ^ std::uint32_t(text.size()));
}

} // namespace

std::uint32_t Masks::idOf(std::string_view name) {
    // An exponent of all zeros or all ones would make a float that does not survive compositing.
    const std::uint32_t bits = murmurHash(name), exponent = (bits >> 23) & 255;
    return exponent == 0 || exponent == 255 ? bits ^ (1u << 23) : bits;
}

Masks::Masks(std::string layer, std::vector<std::string> names, std::size_t pixels)
    : layer_(std::move(layer)), names_(std::move(names)) {
    std::ranges::transform(names_, std::back_inserter(ids_), idOf);
    for (std::size_t index = 0; index < passCount; ++index)
        passes_.push_back({fmt::format("{}{:02}", layer_, index), "rgba", std::vector<float>(4 * pixels)});
}

void Masks::set(std::size_t pixel, std::span<const std::uint32_t> parts) {
    std::vector<std::pair<int, std::uint32_t>> counts;
    for (const std::uint32_t part : parts) {
        if (part == kernel::noPart)
            continue;
        const auto known = std::ranges::find(counts, ids_[part], &std::pair<int, std::uint32_t>::second);
        ++(known == counts.end() ? counts.emplace_back(0, ids_[part]) : *known).first;
    }
    std::ranges::sort(counts, std::greater());
    for (std::size_t rank = 0; rank < std::min(counts.size(), ranksPerPass * passCount); ++rank) {
        float* pair = &passes_[rank / ranksPerPass].values[4 * pixel + 2 * (rank % ranksPerPass)];
        pair[0] = std::bit_cast<float>(counts[rank].second);
        pair[1] = float(counts[rank].first) / parts.size();
    }
}

void Masks::moveInto(Picture& picture) {
    nlohmann::json manifest = nlohmann::json::object();
    for (std::size_t part = 0; part < names_.size(); ++part)
        manifest[names_[part]] = fmt::format("{:08x}", ids_[part]);
    const std::string prefix = fmt::format("cryptomatte/{:07x}/", idOf(layer_) >> 4);
    picture.passNotes.insert(
        {{prefix + "name", layer_},
         {prefix + "hash", "MurmurHash3_32"},
         {prefix + "conversion", "uint32_to_float32"},
         {prefix + "manifest", manifest.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace)}});
    std::ranges::move(passes_, std::back_inserter(picture.passes));
}

} // namespace raystage
