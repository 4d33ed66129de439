#pragma once

#include <QTest>

#include <glm/vec3.hpp>

#include <functional>

namespace raystage {

/// Every wait for a condition gets this long, in place of Qt's 5 s, so that a starved machine passes too.
inline const std::chrono::milliseconds patience = QTest::defaultTryTimeout = std::chrono::minutes(2);

/// The message of the Error that a step throws, or a null string if it throws none.
QString errorOf(const std::function<void()>& step);

/// An empty part would be in every text, so it counts as in none.
inline bool textHolds(const QString& text, const QString& part) {
    return !part.isEmpty() && text.contains(part);
}
inline bool textHolds(const QString& text, const QRegularExpression& pattern) {
    return text.contains(pattern);
}

/// Empty if the two are no further apart than `slack`.
QString differenceOf(glm::dvec3 found, glm::dvec3 expected, double slack);
/// Empty if they agree as closely as single precision allows.
QString differenceOf(glm::dvec3 found, glm::dvec3 expected);

} // namespace raystage

/// Fails, showing both numbers, unless they differ by at most `slack`.
#define COMPARE_NEAR(actual, expected, slack)                                                                          \
    do {                                                                                                               \
        const double actualValue = (actual), expectedValue = (expected);                                               \
        QVERIFY2(std::abs(actualValue - expectedValue) <= (slack),                                                     \
                 qPrintable(QString(#actual " is %1, not %2").arg(actualValue).arg(expectedValue)));                   \
    } while (false)

/// The expected point is a vector, three numbers, or one for all three.
#define COMPARE_POINT(found, ...) QCOMPARE(raystage::differenceOf(glm::dvec3(found), glm::dvec3(__VA_ARGS__)), "")

/// Fails, showing the text, unless it holds the part, or matches the regular expression.
#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& wholeText = (text);                                                                             \
        QVERIFY2(raystage::textHolds(wholeText, part), qPrintable(wholeText));                                         \
    } while (false)
