#include "gui/properties/targets.h"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace raystage {
namespace {

std::vector<const Property*> sharedProperties(const std::set<Kind>& kinds, Kind first) {
    std::vector<const Property*> shared = infoOf(first).properties;
    for (const Kind kind : kinds)
        std::erase_if(shared, [kind](const Property* each) { return !infoOf(kind).has(*each); });
    // Material slots have a tab of their own.
    std::erase_if(shared, [](const Property* each) { return each->type == Type::References || each->isInternal; });
    return shared;
}

/// A bit for each thing about the value that shows in its field if it holds for any target.
unsigned traitsOf(const Entity& entity, const Property& property, const Entity& first) {
    const Value &value = entity.value(property), &usual = first.value(property);
    glm::bvec3 differs(value != usual);
    if (const auto* vector = std::get_if<glm::dvec3>(&value))
        differs = notEqual(*vector, std::get<glm::dvec3>(usual));
    else if (const auto* pair = std::get_if<glm::dvec2>(&value))
        differs = {notEqual(*pair, std::get<glm::dvec2>(usual)), false};
    const auto* mesh = std::get_if<Mesh>(&value);
    unsigned traits = 0;
    for (const bool holds : {differs.x, differs.y, differs.z, differsFromDefault(entity, property),
                             !property.appliesTo || property.appliesTo(entity), mesh && !mesh->missingFile().empty()})
        traits = 2 * traits + unsigned(holds);
    return traits;
}

} // namespace

TargetSurvey surveyTargets(const Scene& scene, const std::vector<Id>& targets) {
    if (targets.empty())
        return {};
    std::vector<const Entity*> entities;
    std::set<Kind> kinds;
    for (const Id id : targets)
        kinds.insert(entities.emplace_back(&scene.at(id))->kind);
    const Entity& first = *entities.front();
    TargetSurvey survey{sharedProperties(kinds, first.kind)};
    std::vector<unsigned> seen(survey.properties.size());
    for (const Entity* entity : entities) {
        bool isNews = entity == &first;
        for (std::size_t place = 0; place < seen.size(); ++place) {
            const unsigned traits = seen[place] | traitsOf(*entity, *survey.properties[place], first);
            isNews = std::exchange(seen[place], traits) != traits || isNews;
        }
        if (isNews)
            survey.sample.push_back(entity->id);
        survey.triangles += entity->get(keys::shape::mesh)->triangles.size();
    }
    return survey;
}

bool differsFromDefault(const Entity& entity, const Property& property) {
    // A world setting that equals its default still differs from none, as staging leaves it alone.
    const Value* given = entity.given(property);
    return given && (entity.id == Id::World || *given != property.defaultValue);
}

} // namespace raystage
