#include "render/compile/materials.h"

#include "render/compile/conversions.h"
#include "render/compile/images.h"
#include "render/compile/texture_budget.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <ranges>

namespace raystage {
namespace {

using namespace keys::material;

kernel::Float3 absorptionOf(const Entity& material) {
    if (!absorptionColor.appliesTo(material))
        return {};
    return toKernel(-log(max(material.get(absorptionColor), 1e-6)) / material.get(absorptionDistance));
}

/// Many files name an alpha map that is solid all over, and testing for holes slows every ray.
bool isSolidWhite(const Texels& texels, int channel) {
    const auto* bytes = std::get_if<std::vector<std::uint8_t>>(&texels.values);
    for (std::size_t at = channel; bytes && at < bytes->size(); at += 4)
        if ((*bytes)[at] != 255)
            return false;
    return bytes != nullptr;
}

/// Each with whether it is sRGB.
std::vector<std::pair<ImageSource, bool>> imagesOf(const Entity& material, const MaterialInputs& inputs) {
    std::vector<std::pair<ImageSource, bool>> images;
    const auto want = [&](const TextureSlot& slot) {
        if (const ImageSource& source = material.get(slot.image); source.isFile())
            images.emplace_back(source, loadsAsSrgb(material, slot));
    };
    want(alphaMap);
    for (const BoundSlot& bound : inputs.slots)
        want(*bound.slot);
    return images;
}

} // namespace

MaterialTable::MaterialTable(const Scene& scene, std::span<const Id> used, const MaterialTable* previous,
                             const std::stop_token& stop) {
    const Entity plain(Kind::Material);
    std::map<Id, const Entity*> entities;
    for (const Id id : used)
        if (const auto [entry, isNew] = entities.try_emplace(id, &plain); isNew && scene.find(id))
            entry->second = scene.find(id);

    std::map<Id, MaterialInputs> inputs;
    for (const auto& [id, material] : entities)
        for (const auto& [source, isSrgb] : imagesOf(*material, inputs.try_emplace(id, *material).first->second))
            images_.try_emplace({source.name(), isSrgb}, source);
    loadImages(stop);
    if (previous)
        keepEarlierImages(*previous);
    for (const auto& [id, material] : entities)
        materials_.emplace(id, compile(*material, inputs.at(id)));
}

bool MaterialTable::patch(const Entity& before, const Entity& after) {
    const MaterialInputs inputs(after);
    if (imagesOf(after, inputs) != imagesOf(before, MaterialInputs(before)))
        return false;
    const std::size_t warningCount = warnings_.size();
    materials_.at(after.id) = compile(after, inputs);
    warnings_.resize(warningCount); // its images have been warned of
    return true;
}

void MaterialTable::loadImages(const std::stop_token& stop) {
    const auto forEachImage = [&](auto step) {
        tbb::parallel_for_each(images_, [&](auto& entry) {
            if (stop.stop_requested())
                throw Cancelled();
            try {
                step(entry.second, entry.first.second);
            } catch (const Error& error) {
                entry.second.failure = error.what();
            }
        });
    };
    forEachImage([](Image& image, bool) { image.bytes = bytesInMemory(image.source); });

    std::vector<std::uint64_t> sizes;
    std::ranges::transform(images_ | std::views::values, std::back_inserter(sizes), &Image::bytes);
    const std::vector<int> halvings = halvingsToFit(sizes, textureBudget());
    for (auto count = halvings.begin(); Image& image : images_ | std::views::values)
        image.halvings = *count++;
    if (const auto reduced = std::ssize(halvings) - std::ranges::count(halvings, 0); reduced > 0)
        warnings_.push_back(fmt::format(
            "{} of the {} images are drawn at a lower resolution, to fit in {} MB; RAYSTAGE_TEXTURE_MB sets that limit",
            reduced, halvings.size(), textureBudget() >> 20));

    forEachImage(
        [](Image& image, bool isSrgb) { image.texels = loadTexels(image.source, {isSrgb, true, image.halvings}); });
}

void MaterialTable::keepEarlierImages(const MaterialTable& previous) {
    for (auto& [key, image] : images_) {
        const auto earlier = previous.images_.find(key);
        if (image.texels || earlier == previous.images_.end() || !earlier->second.texels)
            continue;
        image.texels = earlier->second.texels;
        warnings_.push_back(image.failure + "; its last good version is shown");
    }
}

std::optional<kernel::Texture> MaterialTable::textureFor(const Entity& material, const TextureSlot& slot) {
    const ImageSource& source = material.get(slot.image);
    if (!source.isFile())
        return source.empty() ? std::nullopt : std::optional(textureOf(material, slot, nullptr));
    const Image& image = images_.at({source.name(), loadsAsSrgb(material, slot)});
    if (!image.texels) {
        warnings_.push_back(
            fmt::format("material \"{}\" is drawn without its {}: {}", material.name(), slot.image.key, image.failure));
        return std::nullopt;
    }
    if (&slot == &alphaMap && material.get(alpha) == 1 && material.get(slot.colorA) == glm::dvec3(1) &&
        isSolidWhite(*image.texels, int(material.get(slot.channel))))
        return std::nullopt;
    return textureOf(material, slot, image.texels.get());
}

kernel::Material MaterialTable::compile(const Entity& material, const MaterialInputs& inputs) {
    kernel::Material record{.constant = inputs.constant,
                            .kind = inputs.kind,
                            .number = std::uint32_t(material.id) + 1,
                            .alphaCutoff = float(material.get(alphaCutoff)),
                            .bumpHeight = float(material.get(bumpHeight)),
                            .absorption = absorptionOf(material)};
    std::vector<kernel::Map>& all = maps_[material.id];
    all.clear();
    all.reserve(inputs.slots.size() + 1); // so that they stay where they are
    for (const auto& [slot, use, input] : inputs.slots) {
        const std::optional<kernel::Texture> texture = textureFor(material, *slot);
        if (!texture) {
            // Such a map says where a feature is, so without it the feature would be everywhere.
            if (std::ranges::count(std::array{&emissionMap, &metallicMap, &transmissionMap, &reflectivityMap}, slot) !=
                0)
                std::fill_n(&record.constant.baseColor.x + input, slot->isScalar ? 1 : 3, 0.0f);
            continue;
        }
        all.emplace_back(use, input, *texture);
        if (slot == &emissionMap)
            record.emissionMap = &all.back().texture;
        if (slot == &normalMap) {
            const float strength = material.get(normalStrength);
            record.constant.normal = {strength,
                                      material.get(normalFormat) == NormalFormat::DirectX ? -strength : strength, 1};
            record.tangentsFrom = texture->coordinates;
        }
    }
    if (material.get(vertexColors))
        all.emplace_back(kernel::Map::Use::Color, 0, kernel::Texture{kernel::Source::VertexColor});
    record.maps = all.data();
    record.mapCount = all.size();
    if (const std::optional<kernel::Texture> texture = textureFor(material, alphaMap))
        record.alphaMap = &(alphaMaps_[material.id] = *texture);
    return record;
}

} // namespace raystage
