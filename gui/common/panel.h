#pragma once

#include <QWidget>

namespace raystage {

/// Puts a row of buttons, and then of indicators, above the content. A null action is a separator.
void layOutPanel(QWidget& panel, const QList<QAction*>& buttons, const QWidgetList& indicators, QWidget* content);

} // namespace raystage
