#pragma once

#include "gui/document/document.h"

#include <QWidget>

namespace raystage {

/// A box for a number among the render settings, without the slider that the property editor would add.
QWidget* makeSettingBox(Document& document, const Property& property, const QString& objectName);

} // namespace raystage
