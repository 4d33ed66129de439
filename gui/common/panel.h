#pragma once

#include <QWidget>

#include <functional>

class QPushButton;

namespace raystage {

QPushButton* makeButton(const QString& name, const QString& text, const std::function<void()>& run);

/// Puts a row of buttons, and then of indicators, above the content. A null action is a separator.
void layOutPanel(QWidget& panel, const QList<QAction*>& buttons, const QWidgetList& indicators, QWidget* content);

} // namespace raystage
