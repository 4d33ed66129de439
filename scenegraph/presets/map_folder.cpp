#include "scenegraph/presets/map_folder.h"

#include "scenegraph/io/files.h"
#include "scenegraph/presets/map_names.h"
#include "scenegraph/presets/user_library.h"

#include <QString>

#include <algorithm>
#include <map>
#include <set>

namespace raystage {
namespace fs = std::filesystem;
namespace {

using namespace keys::material;
using Reason = UnusedFile::Reason;

struct Wiring {
    const TextureSlot* slot;
    MapRole role;
    Channel channel = Channel::Red;
    bool isInverted = false;
};

/// For each slot, the best source comes first.
constexpr auto wirings = std::to_array<Wiring>({
    {&baseColorMap, MapRole::Color},
    {&baseColorMap, MapRole::ColorAndOpacity},
    {&roughnessMap, MapRole::Roughness},
    {&roughnessMap, MapRole::OcclusionRoughnessMetal, Channel::Green},
    {&roughnessMap, MapRole::RoughnessMetalOcclusion},
    {&roughnessMap, MapRole::MetalRoughnessOcclusion, Channel::Green},
    {&roughnessMap, MapRole::Gloss, Channel::Red, true},
    {&roughnessMap, MapRole::MetalAndSmoothness, Channel::Alpha, true},
    {&metallicMap, MapRole::Metal},
    {&metallicMap, MapRole::OcclusionRoughnessMetal, Channel::Blue},
    {&metallicMap, MapRole::RoughnessMetalOcclusion, Channel::Green},
    {&metallicMap, MapRole::MetalRoughnessOcclusion},
    {&metallicMap, MapRole::MetalAndSmoothness},
    {&normalMap, MapRole::OpenGlNormal},
    {&normalMap, MapRole::DirectXNormal},
    {&normalMap, MapRole::Normal},
    {&bumpMap, MapRole::Height},
    {&alphaMap, MapRole::Opacity},
    {&alphaMap, MapRole::ColorAndOpacity, Channel::Alpha},
    {&emissionMap, MapRole::Emission},
    {&transmissionMap, MapRole::Transmission},
});

const Wiring* firstWiringOf(MapRole role) {
    const auto* found = std::ranges::find(wirings, role, &Wiring::role);
    return found == wirings.end() ? nullptr : found;
}

bool isImage(const fs::path& file) {
    constexpr std::array extensions{".png", ".jpg", ".jpeg", ".tif",  ".tiff", ".exr",
                                    ".hdr", ".tga", ".bmp",  ".webp", ".dds"};
    return std::ranges::count(extensions, extensionOf(file)) != 0;
}

void wire(Entity& material, const Wiring& wiring, const fs::path& file) {
    const TextureSlot& slot = *wiring.slot;
    material.set(slot.image, ImageSource::linked(file));
    // A map multiplies its input.
    if (slot.input)
        material.assign(*slot.input, slot.isScalar ? Value(1.0) : Value(glm::dvec3(1)));
    if (wiring.channel != Channel::Red)
        material.set(slot.channel, wiring.channel);
    if (wiring.isInverted)
        material.set(slot.colorA, glm::dvec3(0)).set(slot.colorB, glm::dvec3(1));
    if (wiring.role == MapRole::DirectXNormal)
        material.set(normalFormat, NormalFormat::DirectX);
}

class MapFolder {
public:
    MapFolder(const fs::path& folder, const std::function<void(const ImageSource&)>& check) : folder_(folder) {
        constexpr std::size_t mostFiles = 2000;
        for (const fs::path& file : filesUnder(folder, 2, mostFiles)) {
            try {
                if (!isImage(file)) {
                    leaveOut(file, Reason::NotAnImage);
                    continue;
                }
                check(ImageSource::linked(file));
                images_.push_back({file, readingsOf(file.stem())});
            } catch (const Error& error) {
                leaveOut(file, Reason::Unreadable, error.what());
            }
        }
    }

    MapMaterial build() && {
        const std::string set = fullestSet();
        for (Image& image : images_)
            if (const auto name = std::ranges::find(image.readings, set, &MapName::set); name != image.readings.end())
                image.name = *name;
        std::ranges::stable_sort(images_, std::greater(),
                                 [](const Image& image) { return image.name ? image.name->resolution : 0; });
        for (const Wiring& wiring : wirings)
            fill(wiring);
        for (const Image& image : images_)
            if (!image.isUsed)
                explain(image, set);

        QString name =
            QString::fromStdString(set.empty() ? linkTo(folder_ / "any").parent_path().filename().string() : set);
        name = name.left(1).toUpper() + name.mid(1);
        made_.preset.name = name.toStdString();
        made_.preset.entity.set(keys::name, made_.preset.name);
        made_.preset.fitsModel = true;
        made_.mapCount = std::ranges::count_if(images_, &Image::isUsed);
        std::ranges::sort(made_.unused, {}, &UnusedFile::file);
        return std::move(made_);
    }

private:
    struct Image {
        fs::path file;
        std::vector<MapName> readings;
        std::optional<MapName> name; ///< as a member of the chosen set
        bool isUsed = false;
    };

    /// Of sets that fill as many slots, the first by name: "lamp" before "lamp base".
    std::string fullestSet() const {
        std::map<std::string, std::set<const TextureSlot*>> slotsBySet;
        for (const Image& image : images_)
            for (const MapName& name : image.readings)
                if (const Wiring* wiring = firstWiringOf(name.role))
                    slotsBySet[name.set].insert(wiring->slot);
        if (slotsBySet.empty())
            throw Error("{}: it has no image that can be read and is named as a texture map, such as wood_color.png or "
                        "wood_roughness.png",
                        folder_.string());
        return std::ranges::max_element(slotsBySet, {}, [](const auto& entry) { return entry.second.size(); })->first;
    }

    void fill(const Wiring& wiring) {
        const auto image =
            std::ranges::find_if(images_, [&](const Image& one) { return one.name && one.name->role == wiring.role; });
        if (image == images_.end() || made_.preset.entity.given(wiring.slot->image))
            return;
        wire(made_.preset.entity, wiring, image->file);
        image->isUsed = true;
        made_.assumesOpenGl |= wiring.role == MapRole::Normal;
    }

    void explain(const Image& image, const std::string& set) {
        const bool isPreview = std::ranges::count(image.readings, MapRole::Preview, &MapName::role) != 0;
        if (isPreview || setNameOf(image.file.stem()) == set)
            return leaveOut(image.file, Reason::Preview);
        if (!image.name)
            return leaveOut(image.file, image.readings.empty() ? Reason::UnknownRole : Reason::OtherMaterial);
        if (const Wiring* wiring = firstWiringOf(image.name->role))
            return leaveOut(image.file, Reason::Superseded,
                            fs::path(made_.preset.entity.get(wiring->slot->image).name()).filename());
        leaveOut(image.file, image.name->role == MapRole::Occlusion ? Reason::Occlusion : Reason::Specular);
    }

    void leaveOut(const fs::path& file, Reason reason, const std::string& detail = {}) {
        made_.unused.push_back({file.lexically_relative(folder_), reason, detail});
    }

    fs::path folder_;
    std::vector<Image> images_;
    MapMaterial made_;
};

} // namespace

MapMaterial materialFromMaps(const fs::path& folder, const std::function<void(const ImageSource&)>& check) {
    return MapFolder(folder, check).build();
}

} // namespace raystage
