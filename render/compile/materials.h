#pragma once

#include "render/compile/material_inputs.h"
#include "render/image/texels.h"
#include "scenegraph/model/scene.h"
#include "scenegraph/schema/error.h"

#include <map>
#include <stop_token>

namespace raystage {

/// The records of the materials that are in use, with their images. Their addresses never change.
class MaterialTable {
public:
    /// An ID that names nothing gets the plain default. An image that cannot be read gives a warning, and is left
    /// out unless the `previous` table holds an earlier version of it.
    MaterialTable(const Scene& scene, std::span<const Id> used, const MaterialTable* previous,
                  const std::stop_token& stop);

    /// Follows a change to one material's values. Returns false if it now needs other images, and so a new table.
    bool patch(const Entity& before, const Entity& after);

    kernel::Material& at(Id id) { return materials_.at(id); }
    std::map<Id, kernel::Material>& all() { return materials_; }
    const Warnings& warnings() const { return warnings_; }

private:
    struct Image {
        ImageSource source;
        std::shared_ptr<const Texels> texels;
        std::string failure;
        std::uint64_t bytes = 0;
        int halvings = 0;
    };

    void loadImages(const std::stop_token& stop);
    void keepEarlierImages(const MaterialTable& previous);
    kernel::Material compile(const Entity& material, const MaterialInputs& inputs);
    std::optional<kernel::Texture> textureFor(const Entity& material, const TextureSlot& slot);

    std::map<std::pair<std::string, bool>, Image> images_; ///< by name, and whether it is sRGB
    std::map<Id, std::vector<kernel::Map>> maps_;
    std::map<Id, kernel::Texture> alphaMaps_;
    std::map<Id, kernel::Material> materials_;
    Warnings warnings_;
};

} // namespace raystage
