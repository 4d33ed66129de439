#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace raystage {

/// The value, in `unit`, of what was typed into a field: "5 cm", "1,5", "360/7" or "2 ft + 3 in". None if it is not
/// a finite number, or has a unit of another kind.
std::optional<double> parseQuantity(const QString& text, std::string_view unit);

} // namespace raystage
