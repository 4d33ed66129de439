#pragma once

#include "scenegraph/schema/property.h"

#include <QColor>
#include <QIcon>

class QPainter;

namespace raystage {

inline constexpr QColor accentColor(255, 150, 40), canvasColor(52, 54, 59);

/// Gives the whole application its dark look.
void applyTheme();

/// One of the drawings in resources/icons.
QIcon iconNamed(const QString& name);
QIcon iconOf(Kind kind);

/// The chequers that show through a transparent picture.
void paintChequers(QPainter& painter, const QRectF& area);

} // namespace raystage
