#pragma once

#include <QString>
#include <QStringTokenizer>

#include <algorithm>

namespace raystage {

/// Whether the text holds each of the words that were searched for.
inline bool matchesSearch(const QString& text, const QString& search) {
    return std::ranges::all_of(QStringView(search).tokenize(u' '),
                               [&](QStringView word) { return text.contains(word, Qt::CaseInsensitive); });
}

} // namespace raystage
