#pragma once

#include "scenegraph/schema/error.h"

namespace raystage::importer {

[[noreturn]] inline void refuseCutOff() {
    throw Error("the file is cut off");
}

} // namespace raystage::importer
