#pragma once

#include "scenegraph/schema/assets.h"

#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace raystage {

/// Names an entity for the life of a scene. IDs are never reused, so a stale one only fails to be found.
enum class Id : std::uint32_t { None = 0, Render = 1, World = 2 };

enum class Kind {
    Render,
    World,
    Material,
    Group,
    Mesh,
    Box,
    Sphere,
    Plane,
    Cylinder,
    Cone,
    Torus,
    PointLight,
    SpotLight,
    SunLight,
    AreaLight,
    Camera,
    Variant,
};

enum class Type {
    Toggle,
    Integer,
    Number,
    Pair,
    Vector,
    Color,
    Text,
    Choice,
    Reference,
    References,
    Mesh,
    Image,
    Source
};

/// A choice is stored as its index; a colour as scene-linear Rec.709.
using Value = std::variant<bool, int, double, glm::dvec2, glm::dvec3, std::string, Id, std::vector<Id>, Mesh,
                           ImageSource, ModelLink>;

/// The work that a change makes a renderer redo.
enum class Stage { Nothing, Display, Sampling, Environment, Lights, Materials, Objects };

class Entity;

/// The one declaration of a property, which the editor, undo, the scene file, `--set` and the docs all read.
struct Property {
    std::string key;
    Type type;
    Value defaultValue;
    double minimum = -1e12; ///< of each component
    double maximum = 1e12;
    std::string_view unit;
    std::vector<std::string_view> choices;
    Kind target = Kind::Material; ///< what a reference refers to
    bool takesAnyNode = false;    ///< whether it refers to a node of any kind instead
    bool takesPatterns = false;   ///< whether an image may also be a built-in pattern
    bool isInternal = false;      ///< whether the property editor shows no field for it
    Stage invalidates;
    std::string_view help;
    std::function<bool(const Entity&)> appliesTo; ///< whether it has any effect just now; empty means always
};

/// A property together with the C++ type of its value.
template <class T>
struct Key : Property {
    using Stored = std::conditional_t<std::is_enum_v<T> && !std::is_same_v<T, Id>, int, T>;

    explicit Key(Property declaration) : Property(std::move(declaration)) {}
    static Value wrap(T value) { return static_cast<Stored>(std::move(value)); }
};

/// Throws, saying what is expected, unless the value has the property's type and lies in its range.
void checkValue(const Property& property, const Value& value);

/// What a valid value looks like, such as "a number from 0 to 1".
std::string describeValues(const Property& property);

/// "base_color" becomes "Base color".
std::string labelOf(std::string_view key);

} // namespace raystage
