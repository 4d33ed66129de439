#include "gui/properties/quantity.h"

#include <QRegularExpression>

#include <cmath>
#include <limits>
#include <numbers>

namespace raystage {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

struct Unit {
    std::string_view name, base;
    double size;
};

/// In lower case. Sizes are whole numbers where they can be, so that 7 cm gives exactly what 0.07 does.
constexpr Unit units[]{{"m", "m", 1e6},
                       {"cm", "m", 1e4},
                       {"mm", "m", 1e3},
                       {"um", "m", 1},
                       {"µm", "m", 1},
                       {"km", "m", 1e9},
                       {"in", "m", 25400},
                       {"\"", "m", 25400},
                       {"ft", "m", 304800},
                       {"'", "m", 304800},
                       {"°", "°", 1},
                       {"deg", "°", 1},
                       {"rad", "°", 180 / std::numbers::pi},
                       {"s", "s", 1e3},
                       {"ms", "s", 1},
                       {"min", "s", 6e4},
                       {"h", "s", 3.6e6},
                       {"w", "w", 1},
                       {"kw", "w", 1e3},
                       {"", "", 100},
                       {"%", "", 1}};

/// What goes wrong becomes NaN, which every later step keeps.
class Parser {
public:
    Parser(const QString& text, std::string_view unit)
        : rest_(text.toLower().replace(',', '.').remove(' ')), unit_(QString::fromUtf8(unit).toLower()) {}

    double whole() {
        const double value = sum();
        return rest_.isEmpty() ? value : notANumber;
    }

private:
    bool take(char sign) {
        const bool isNext = rest_.startsWith(sign);
        rest_.remove(0, isNext);
        return isNext;
    }

    double sum() {
        double value = product();
        while (rest_.startsWith('+') || rest_.startsWith('-'))
            value += product();
        return value;
    }

    double product() {
        double value = factor();
        for (bool divides = false; take('*') || (divides = take('/')); divides = false)
            value = divides ? value / factor() : value * factor();
        return value;
    }

    double factor() {
        if (take('-'))
            return -factor();
        if (take('+'))
            return factor();
        if (!take('('))
            return number();
        const double value = sum();
        return take(')') ? value : notANumber;
    }

    double number() {
        static const QRegularExpression pattern(R"(^((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(w/m²|[^-+*/()]*))");
        const QRegularExpressionMatch match = pattern.match(rest_);
        bool isNumber = false;
        const double value = match.captured(1).toDouble(&isNumber);
        const QString unit = match.captured(2);
        rest_.remove(0, match.capturedLength());
        if (!isNumber)
            return notANumber;
        return unit.isEmpty() || unit == unit_ ? value : converted(value, unit);
    }

    double converted(double value, const QString& unit) const {
        const auto find = [](const QString& name) { return std::ranges::find(units, name.toStdString(), &Unit::name); };
        const Unit *from = find(unit), *to = find(unit_);
        const bool areAlike = from != std::end(units) && to != std::end(units) && from->base == to->base;
        return areAlike ? value * from->size / to->size : notANumber;
    }

    QString rest_, unit_;
};

} // namespace

std::optional<double> parseQuantity(const QString& text, std::string_view unit) {
    constexpr int longest = 200; // which bounds the parser's depth
    const double value = text.size() > longest ? notANumber : Parser(text, unit).whole();
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace raystage
