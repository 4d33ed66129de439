#pragma once

#include "render/image/picture.h"
#include "scenegraph/model/edit.h"

#include <QTest>

#include <glm/geometric.hpp>

namespace raystage {

/// Reads what stands between the outer braces of a scene file, after its version.
Scene sceneFrom(const std::string& sections);

/// The scene after these `NAME.PROPERTY=VALUE` assignments.
Scene with(Scene scene, const std::vector<std::string>& assignments);

/// The first entity with this name. Throws if there is none.
const Entity& named(const Scene& scene, std::string_view name);

glm::dvec4 meanOf(const Picture& picture);

inline glm::vec4 pixelAt(const Picture& picture, int x, int y) {
    return picture.overBackdrop(std::size_t(y) * picture.width + x);
}

} // namespace raystage

/// Fails, showing both numbers, unless they differ by at most `slack`.
#define COMPARE_NEAR(actual, expected, slack)                                                                          \
    do {                                                                                                               \
        const double actualValue = (actual), expectedValue = (expected);                                               \
        QVERIFY2(std::abs(actualValue - expectedValue) <= (slack),                                                     \
                 qPrintable(QString(#actual " is %1, not %2").arg(actualValue).arg(expectedValue)));                   \
    } while (false)

/// Fails, showing the text, unless it holds the part.
#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& wholeText = (text);                                                                             \
        QVERIFY2(wholeText.contains(part), qPrintable(wholeText));                                                     \
    } while (false)
