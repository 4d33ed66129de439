#include "gui/properties/binding.h"

#include "gui/common/translations.h"

#include <algorithm>

namespace raystage {
namespace {

Set asItWas(const Entity& entity, const Property& property) {
    const Value* given = entity.given(property);
    return {entity.id, &property, given ? std::optional(*given) : std::nullopt};
}

} // namespace

Binding::Binding(Document& document, const Property& property, std::vector<Id> targets)
    : document_(document), property_(property), targets_(std::move(targets)) {}

std::vector<const Value*> Binding::values() const {
    std::vector<const Value*> found;
    for (const Id id : targets_)
        if (const Entity* entity = scene().find(id))
            found.push_back(&entity->value(property_));
    return found;
}

const Value* Binding::commonValue() const {
    const Value* common = nullptr;
    for (const Id id : targets_) {
        const Entity* entity = scene().find(id);
        const Value* value = entity ? &entity->value(property_) : common;
        if (common && value != common && *value != *common)
            return nullptr;
        common = value;
    }
    return common;
}

bool Binding::isGiven() const {
    return std::ranges::any_of(targets_, [&](Id id) {
        const Entity* entity = document_.scene().find(id);
        // A world setting that equals its default still differs from none, as staging leaves it alone.
        return entity && entity->given(property_) &&
               (id == Id::World || entity->value(property_) != property_.defaultValue);
    });
}

void Binding::change(const std::function<Value(const Value&)>& change, Step step) {
    if (!start_)
        start_ = {document_.scene(), scene()};
    const Start start = *start_;
    const Plan plan = [&](const Scene&) {
        Edits edits;
        for (const Id id : targets_) {
            Value value = change(scene().at(id).value(property_));
            if (value == start.shown.at(id).value(property_))
                edits.emplace_back(asItWas(start.own.at(id), property_));
            else
                edits.emplace_back(Set{id, &property_, std::move(value)});
        }
        return edits;
    };
    document_.apply(stepName(), plan, step);
    if (step == Step::Separate)
        endGesture();
}

void Binding::set(const Value& value, Step step) {
    change([&](const Value&) { return value; }, step);
}

void Binding::reset() {
    endGesture();
    Edits edits;
    for (const Id id : targets_)
        edits.emplace_back(Set{id, &property_});
    document_.apply(Document::tr("Reset %1").arg(schemaLabel(property_.key)), edits);
}

void Binding::endGesture() {
    start_.reset();
    document_.endGesture();
}

void Binding::cancelGesture() {
    if (start_) {
        Edits edits;
        for (const Id id : targets_)
            edits.emplace_back(asItWas(start_->own.at(id), property_));
        document_.apply(stepName(), edits, Step::Continuous);
    }
    endGesture();
}

QString Binding::stepName() const {
    return Document::tr("Change %1").arg(schemaLabel(property_.key));
}

} // namespace raystage
