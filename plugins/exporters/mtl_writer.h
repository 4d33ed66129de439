#pragma once

#include "plugins/exporters/export_images.h"
#include "plugins/exporters/unique_words.h"

namespace raystage {

/// Writes the dialect of Blender, which also reads it best.
class MtlWriter {
public:
    explicit MtlWriter(ExportJob& job) : job_(job), packer_(job) {}

    /// Defines the material the first time. Null is the plain grey of an empty slot.
    const std::string& nameOf(const Entity* material);

    std::string text = "# Raystage\n";
    std::map<std::filesystem::path, ImageSource> images; ///< by path from the MTL

private:
    void define(const Entity& material);
    void noteIfSet(const Entity& material, const Property& property);
    void color(const Entity& material, const std::string& key, glm::dvec3 value, const TextureSlot& slot);
    void share(const Entity& material, const std::string& key, const TextureSlot& slot);
    void map(const Entity& material, const std::string& statement, const ImageRecipe& recipe);

    ExportJob& job_;
    ImagePacker packer_;
    UniqueWords words_;
    std::map<const Entity*, std::string> names_;
};

} // namespace raystage
