#pragma once

#include "scenegraph/schema/entity.h"

#include <QString>

class QLabel;

// Qt reads markup in labels and tooltips, and mnemonics in buttons. Names and messages must show as they are.
namespace raystage {

QString toQt(std::string_view text);

/// The entity's name, or its kind if it has none.
QString displayName(const Entity& entity);

QString plainToolTip(const QString& text);

/// For the text of a button or a menu item.
QString withoutMnemonics(QString text);

/// A label that never reads markup, and that is cut off rather than widening its window.
QLabel* makePlainLabel(const QString& objectName);

/// "0.4 s", "12 s", "3 min 05 s" or "2 h 10 min".
QString describeDuration(double seconds);

} // namespace raystage
