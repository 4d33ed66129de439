#include "tests/support/checks.h"

#include "scenegraph/schema/error.h"

#include <glm/geometric.hpp>

namespace raystage {

QString errorOf(const std::function<void()>& step) {
    try {
        step();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

QString differenceOf(glm::dvec3 found, glm::dvec3 expected, double slack) {
    if (distance(found, expected) <= slack)
        return {};
    return QString::fromStdString(
        fmt::format("{} {} {} instead of {} {} {}", found.x, found.y, found.z, expected.x, expected.y, expected.z));
}

QString differenceOf(glm::dvec3 found, glm::dvec3 expected) {
    return differenceOf(found, expected, 1e-5 * std::max(1.0, length(expected)));
}

} // namespace raystage
