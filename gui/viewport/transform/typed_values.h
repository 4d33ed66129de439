#pragma once

#include <QStringList>

namespace raystage {

/// The numbers that are typed during a move, a turn or a scaling. Tab starts the next one.
class TypedValues {
public:
    /// Takes digits, a decimal point or comma, a minus, Tab and Backspace. There may be `most` numbers.
    void type(int key, int most);

    int count() const { return int(fields_.size()); }
    /// `otherwise` stands in for digits that are not there yet, so that a lone minus negates it.
    double at(int index, double otherwise) const;
    QString text() const { return fields_.join(", "); }

private:
    QStringList fields_;
};

} // namespace raystage
