#include "scenegraph/schema/property.h"

#include "scenegraph/schema/error.h"
#include "scenegraph/schema/kinds.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace raystage {
namespace {

bool isValid(const Property& property, const Value& value, const auto& fits) {
    if (const auto* index = std::get_if<int>(&value))
        return property.type == Type::Choice ? std::size_t(*index) < property.choices.size() : fits(*index);
    if (const auto* number = std::get_if<double>(&value))
        return fits(*number);
    if (const auto* pair = std::get_if<glm::dvec2>(&value))
        return fits(pair->x) && fits(pair->y);
    if (const auto* vector = std::get_if<glm::dvec3>(&value))
        return fits(vector->x) && fits(vector->y) && fits(vector->z);
    if (const auto* image = std::get_if<ImageSource>(&value))
        return property.takesPatterns || image->pattern() == Pattern::None;
    return true;
}

std::string describeRange(const Property& property) {
    const Property unbounded{};
    if (property.maximum != unbounded.maximum)
        return fmt::format(" from {} to {}", property.minimum, property.maximum);
    return property.minimum == unbounded.minimum ? "" : fmt::format(" of at least {}", property.minimum);
}

} // namespace

void checkValue(const Property& property, const Value& value) {
    const auto isInRange = [&](double number) { return number >= property.minimum && number <= property.maximum; };
    if (value.index() == property.defaultValue.index() && isValid(property, value, isInRange))
        return;
    // Descriptions leave out the limit that every number has.
    const double largest = Property().maximum;
    const auto isOrdinary = [&](double number) { return !(std::abs(number) > largest); };
    if (property.maximum == largest && property.type != Type::Choice && property.type != Type::Image &&
        !isValid(property, value, isOrdinary))
        throw Error("{} must be {}, and no number may lie further than {:g} from 0", property.key,
                    describeValues(property), largest);
    throw Error("{} must be {}", property.key, describeValues(property));
}

std::string describeValues(const Property& property) {
    switch (property.type) {
    case Type::Toggle:
        return "true or false";
    case Type::Integer:
        return "a whole number" + describeRange(property);
    case Type::Number:
        return "a number" + describeRange(property);
    case Type::Pair:
        return "two numbers" + describeRange(property);
    case Type::Vector:
        return "three numbers" + describeRange(property);
    case Type::Color:
        return "#rrggbb or three numbers" + describeRange(property);
    case Type::Text:
        return "text";
    case Type::Choice:
        return fmt::format("one of {}", fmt::join(property.choices, ", "));
    case Type::Reference:
        return fmt::format("a {}", property.takesAnyNode ? "node" : infoOf(property.target).key);
    case Type::References:
        return fmt::format("a list of {}s", property.takesAnyNode ? "node" : infoOf(property.target).key);
    case Type::Mesh:
        return "a mesh file";
    case Type::Source:
        return "a model file";
    case Type::Image:
        break;
    }
    return property.takesPatterns ? fmt::format("an image file, or one of {}", fmt::join(patternNames, ", "))
                                  : "an image file";
}

std::string labelOf(std::string_view key) {
    std::string label(key);
    for (const auto& [word, shown] : {std::pair("ior", "IOR"),
                                      {"ocio", "OCIO"},
                                      {"u", "U"},
                                      {"v", "V"},
                                      {"uv", "UV"},
                                      {"uv2", "UV 2"},
                                      {"a", "A"},
                                      {"b", "B"},
                                      {"pbr", "PBR"},
                                      {"opengl", "OpenGL"},
                                      {"directx", "DirectX"},
                                      {"nayar", "Nayar"}})
        if (const std::size_t at = ("_" + label + "_").find(fmt::format("_{}_", word)); at != std::string::npos)
            label.replace(at, std::string_view(word).size(), shown);
    std::ranges::replace(label, '_', ' ');
    label.front() = static_cast<char>(std::toupper(label.front()));
    return key == "srgb" ? "sRGB" : label;
}

} // namespace raystage
