#pragma once

#include <QWidget>

#include <functional>
#include <map>

namespace raystage {

/// While the widget has the focus, these keys do this, and not what the window's shortcuts would.
void claimKeys(QWidget& widget, std::map<int, std::function<void()>> commands);

} // namespace raystage
