#pragma once

#include "scenegraph/model/edit.h"

// A variant is a named look: which materials the shapes have, and which nodes are visible. Showing one is an edit like
// any other, so renderers and editors need not know of variants.
namespace raystage {

/// The edits that give the scene the variant's look; none if it has it.
Edits applyVariant(const Scene& scene, Id variant);

/// The same for an editor, where the result stays. Other variants that have no word on what changes are given the
/// present value, so that their looks do not depend on what was shown last.
Edits showVariant(const Scene& scene, Id variant);

/// Captures the scene's look as a new variant, whose ID is `scene.nextId()`. `captured` is as for `changedMaterials`:
/// the other variants keep the materials that they had.
Edits addVariant(const Scene& scene, const Scene& captured, const std::string& name);
/// The same for one that exists.
Edits updateVariant(const Scene& scene, const Scene& captured, Id variant);

/// Gives these nodes their present look in every variant.
Edits useInAllVariants(const Scene& scene, const std::vector<const Entity*>& nodes);

/// `wanted`, or "wanted 2"... if a variant other than `except` has that name.
std::string unusedVariantName(const Scene& scene, const std::string& wanted, Id except = Id::None);

/// A scene of nothing but the materials that variants use. Those that `captured` has are as it has them.
Scene rememberMaterials(const Scene& scene, const Scene& captured);

/// The materials that variants use, and that look different from how they did in the earlier scene `captured`.
std::vector<Id> changedMaterials(const Scene& scene, const Scene& captured, Id exceptVariant = Id::None);

/// Puts the changed materials back as they were, and gives the shapes changed copies instead. Copies are named
/// after the variant `owner`, if there is one, whose own use of a material does not count.
Edits separateChangedMaterials(const Scene& scene, const Scene& captured, Id owner = Id::None);

/// For each variant, its materials that not all of the others have in the same places. With one variant, all of them.
std::vector<std::vector<Id>> distinctiveMaterials(const Scene& scene);

} // namespace raystage
