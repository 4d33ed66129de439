#pragma once

#include "plugins/exporters/export_parts.h"

#include <glm/vec4.hpp>

namespace raystage {

/// The image that a format wants, in terms of a material's maps.
struct ImageRecipe {
    /// For red, green, blue and alpha. A scalar map gives its own channel, and a colour map the matching one.
    /// Null is for a channel that the format does not read.
    std::array<const TextureSlot*, 4> maps{};
    bool isSrgb = false;
    glm::dvec4 factors{1}; ///< for formats in which a map takes the place of its value

    static ImageRecipe ofColor(const TextureSlot& map) { return {{&map, &map, &map}, true}; }
    static ImageRecipe ofData(const TextureSlot& map) { return {{&map, &map, &map}}; }
    static ImageRecipe inChannel(const TextureSlot& map, Channel channel);
};

struct ExportedImage {
    ImageSource image;         ///< embedded, and PNG or JPEG
    const TextureSlot* layout; ///< the map whose coordinates, transform and wrapping it takes
};

/// Passes on the PNG and JPEG files that fit a recipe as they are, and makes a PNG otherwise.
class ImagePacker {
public:
    explicit ImagePacker(ExportJob& job) : job_(job) {}

    /// Nothing if none of the maps has an image that can be exported; the job is told why.
    std::optional<ExportedImage> pack(const Entity& material, ImageRecipe recipe);

private:
    bool canExport(const Entity& material, const TextureSlot& map);

    ExportJob& job_;
    std::map<std::string, ImageSource> packed_; ///< by all that went into each
};

} // namespace raystage
