#pragma once

#include "scenegraph/schema/assets.h"

#include <QImage>

namespace raystage {

/// A small sRGB picture of an image file, or a null one if it cannot be read. It decodes the file, so it is for
/// workers.
QImage thumbnailOf(const ImageSource& image);

} // namespace raystage
