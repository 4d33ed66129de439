#include "gui/properties/binding.h"

#include "gui/common/plain_text.h"
#include "gui/common/translations.h"

#include <algorithm>

namespace raystage {

/// Only plans look into it. The first notes the scene, which edits that were on their way have reached by then.
struct Binding::Start {
    const Entity& own(const Scene& now, Id id) {
        if (!scene)
            scene = now;
        const Entity* found = scene->find(id);
        return found ? *found : now.at(id);
    }

    Entity stagedWorld;
    std::optional<Scene> scene;
};

Binding::Binding(Document& document, const Property& property, std::shared_ptr<const Targets> targets)
    : FieldBinding(property, toQt(property.key)), document_(document), targets_(std::move(targets)) {}

std::vector<const Entity*> Binding::sampleIn(const Scene& scene) const {
    std::vector<const Entity*> found;
    for (const Id id : survey().sample)
        if (const Entity* entity = scene.find(id))
            found.push_back(entity);
    return found;
}

std::vector<const Value*> Binding::values() const {
    std::vector<const Value*> found;
    for (const Entity* entity : sampleIn(scene()))
        found.push_back(&entity->value(property()));
    return found;
}

bool Binding::isGiven() const {
    return std::ranges::any_of(sampleIn(document_.scene()),
                               [&](const Entity* entity) { return differsFromDefault(*entity, property()); });
}

bool Binding::applies() const {
    return !property().appliesTo ||
           std::ranges::any_of(sampleIn(scene()), [&](const Entity* entity) { return property().appliesTo(*entity); });
}

void Binding::apply(const QString& name, const std::function<Set(const Scene&, const Entity&)>& editOf, Step step) {
    const Plan plan = [targets = targets_, editOf](const Scene& now) {
        Edits edits;
        for (const Id id : targets->all)
            if (const Entity* target = now.find(id))
                edits.emplace_back(editOf(now, *target));
        return edits;
    };
    document_.applyToMany(targets_->all.size(), name, plan, step);
}

void Binding::change(const Changer& changer, Step step, Basis basis) {
    if (!start_) {
        document_.endGesture();
        start_ = std::make_shared<Start>(scene().world());
    }
    const auto editOf = [changer, basis, start = start_, stagedWorld = scene().world(),
                         &edited = property()](const Scene& now, const Entity& target) {
        const bool isWorld = target.id == Id::World;
        const Entity& own = start->own(now, target.id);
        const Value &first = (isWorld ? start->stagedWorld : own).value(edited),
                    &present = (isWorld ? stagedWorld : target).value(edited);
        Value value = changer(basis == Basis::Present ? present : first);
        return value == first ? asItIs(own, edited) : Set{target.id, &edited, std::move(value)};
    };
    apply(stepName(), editOf, step);
    if (step == Step::Separate)
        endGesture();
}

void Binding::reset() {
    endGesture();
    apply(
        Document::tr("Reset %1").arg(schemaLabel(property().key)),
        [&edited = property()](const Scene&, const Entity& target) { return Set{target.id, &edited}; }, Step::Separate);
}

void Binding::endGesture() {
    start_.reset();
    document_.endGesture();
}

void Binding::cancelGesture() {
    if (start_)
        apply(
            stepName(),
            [start = start_, &edited = property()](const Scene& now, const Entity& target) {
                return asItIs(start->own(now, target.id), edited);
            },
            Step::Continuous);
    endGesture();
}

QString Binding::stepName() const {
    return Document::tr("Change %1").arg(schemaLabel(property().key));
}

} // namespace raystage
