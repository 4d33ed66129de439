#pragma once

#include "gui/common/dialogs.h"
#include "plugins/host/import.h"

namespace raystage {

inline FileType sceneFiles() {
    return {QObject::tr("Raystage scenes"), {std::string(sceneExtension)}};
}

inline FileType modelFiles() {
    return {QObject::tr("Models"), modelExtensions()};
}

inline FileType allFiles() {
    return {QObject::tr("All files"), {""}};
}

} // namespace raystage
