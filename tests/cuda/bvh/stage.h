#pragma once

#include "render/compile/objects.h"
#include "render/cuda/bvh/bvh.h"
#include "render/cuda/bvh/traversal.h"
#include "render/engine/survey/dice.h"
#include "render/kernel/lights.h"

namespace raystage {

class SpatialDice : public Dice {
public:
    using Dice::Dice;

    float between(float low, float high) { return low + (high - low) * unit(); }
    /// In the cube from -1 to 1.
    kernel::Float3 point() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }
    kernel::Float3 direction() { return kernel::sampleSphere(kernel::Float2{unit(), unit()}); }
};

/// Closed, around the origin, and bumpy by this share of its radius of 1. Its two halves have a slot each.
Mesh ballMesh(std::uint32_t rings, float bumpiness = 0);
/// Closed, from -1 to 1, with a grid of squares on each side.
Mesh cubeMesh(std::uint32_t squares = 1);
/// Loose triangles in the same cube: small ones, a few large ones, needles, and some without area.
Mesh soupMesh(std::uint32_t triangles, std::uint32_t seed);
/// Each three corners are a triangle.
Mesh meshWithCorners(std::vector<glm::vec3> corners);

kernel::Placement<float> placedAt(kernel::Float3 position, kernel::Float3 scale = {1, 1, 1});

enum class Finish { Solid, Chequered, Veiled };

/// An object table that is filled in directly, so that it can hold what no scene would.
struct TestStage {
    /// An empty mesh stands for the unit sphere. Only the last slot has the finish. Returns the object's index.
    std::uint32_t add(const Mesh& mesh, const kernel::Placement<float>& placement, Finish finish = Finish::Solid);
    void place(std::uint32_t object, const kernel::Placement<float>& placement);

    ObjectTable table;
};

struct Steps {
    std::uint64_t nodes = 0, primitives = 0;
    std::uint32_t deepestStack = 0;
};

struct StepTally {
    void node(std::uint32_t stackSize) const {
        ++steps->nodes, steps->deepestStack = std::max(steps->deepestStack, stackSize);
    }
    void primitive() const { ++steps->primitives; }

    Steps* steps;
};

/// Traces on the host, and counts its steps.
class CountingTracer {
public:
    CountingTracer(const kernel::BvhData& data, const ObjectTable& table) : data_(data), parts_(table.parts.data()) {}

    kernel::Hit<float> findHit(const kernel::Ray<float>& ray, float reach = kernel::infinity,
                               std::uint32_t noise = kernel::stopsAtAllButClear);
    bool isClear(const kernel::Ray<float>& ray, float reach, std::uint32_t noise = kernel::stopsAtAllButClear);

    Steps steps;

private:
    kernel::BvhData data_;
    const kernel::Part* parts_;
};

} // namespace raystage
