#pragma once

#include "plugins/assimp/report.h"

namespace raystage::importer {

/// An image that the host has been given.
struct Image {
    std::string handle; ///< what edits call it
    std::string name;   ///< what the model calls it
    bool isPngWithAlpha = false;
};

/// Hands each of a model's images to the host, once.
class Images {
public:
    Images(const plugin::Host& host, Report& report) : host_(host), report_(report) {}

    /// Looks for the file from each folder in turn. One that is missing is linked to where it should be.
    Image link(const std::string& name, std::initializer_list<std::filesystem::path> folders);
    /// `key` tells the images of one model apart.
    Image embed(const std::string& key, const std::string& name, std::string_view bytes, const std::string& extension);

private:
    const plugin::Host& host_;
    Report& report_;
    std::map<std::string, Image> known_;
};

} // namespace raystage::importer
