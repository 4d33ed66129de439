#include "gui/viewport/transform/typed_values.h"

namespace raystage {

void TypedValues::type(int key, int most) {
    constexpr int mostCharacters = 10;
    QString field = fields_.isEmpty() ? QString() : fields_.takeLast();
    const bool isPoint = key == Qt::Key_Period || key == Qt::Key_Comma;
    if (key == Qt::Key_Backspace && field.isEmpty())
        return;
    if (key == Qt::Key_Backspace)
        field.chop(1);
    else if (key == Qt::Key_Minus)
        field = field.startsWith('-') ? field.mid(1) : '-' + field;
    else if (isPoint && !field.contains('.'))
        field += '.';
    else if (key >= Qt::Key_0 && key <= Qt::Key_9 && field.size() < mostCharacters)
        field += QChar(key);
    else if (key == Qt::Key_Tab && count() + 1 < most)
        fields_ << std::exchange(field, {});
    if (!field.isEmpty() || !fields_.isEmpty())
        fields_ << field;
}

double TypedValues::at(int index, double otherwise) const {
    const QString field = fields_.value(index);
    bool isNumber = false;
    const double number = field.toDouble(&isNumber);
    if (isNumber)
        return number;
    return field.startsWith('-') ? -otherwise : otherwise;
}

} // namespace raystage
