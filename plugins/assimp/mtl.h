#pragma once

#include "plugins/assimp/model.h"

namespace raystage::importer {

/// The materials that an OBJ's MTL files define.
class MtlLibrary {
public:
    explicit MtlLibrary(Job& job) : job_(job) {}

    /// Takes the rest of an `mtllib` line. Reports files that are missing.
    void load(std::string_view names);
    /// A material that no file defines is plain grey, and is reported.
    Material material(const std::string& name) const;

    struct Definition {
        std::filesystem::path folder;
        bool isFromBlender = false;                    ///< or from Raystage, which writes the same dialect
        std::map<std::string, std::string> statements; ///< by keyword, in lower case
    };

private:
    bool loadFile(const std::string& name);

    Job& job_;
    std::map<std::string, Definition> definitions_;
};

} // namespace raystage::importer
