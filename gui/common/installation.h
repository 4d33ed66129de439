#pragma once

#include "scenegraph/io/files.h"

namespace raystage {

/// The folder that holds this installation's bin, lib and share.
inline std::filesystem::path installationFolder() {
    return moduleFolder().parent_path().parent_path();
}

} // namespace raystage
