#pragma once

#include "plugins/exporters/export_images.h"

#include <nlohmann/json.hpp>

namespace raystage {

/// A GLB file in the making.
class GlbFile {
public:
    nlohmann::json json{{"asset", {{"version", "2.0"}, {"generator", "Raystage"}}}};

    /// Appends to a top-level list, and returns the item's index.
    std::size_t add(const std::string& list, nlohmann::json item);
    /// Likewise, unless the list has an equal item.
    std::size_t addOnce(const std::string& list, const nlohmann::json& item);
    /// Returns the index of a new buffer view. `target` is 0 for what is not geometry.
    std::size_t addBytes(std::string_view bytes, int target = 0);
    std::size_t addImage(const ImageSource& image);
    /// The block of an object's extension, which is then declared as used.
    nlohmann::json& extension(nlohmann::json& object, const std::string& name);

    /// Throws if the format cannot hold that much.
    std::string bytes();

private:
    std::string buffer_;
    std::map<std::string, std::size_t> images_, known_;
};

} // namespace raystage
