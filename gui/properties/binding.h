#pragma once

#include "gui/properties/field_binding.h"
#include "gui/properties/targets.h"

namespace raystage {

/// Ties a field to one property of some entities. It shows the staged scene, so that the World tab tells the truth
/// about settings that a render would choose.
class Binding : public FieldBinding {
public:
    Binding(Document& document, const Property& property, std::shared_ptr<const Targets> targets);

    Document& document() const { return document_; }
    const Scene& scene() const { return document_.staging().scene(); }
    const TargetSurvey& survey() const { return targets_->survey; }

    std::vector<const Value*> values() const override;
    bool isGiven() const;
    /// Whether the property has any effect just now.
    bool applies() const;

    void change(const Changer& changer, Step step, Basis basis) override;
    void reset();

    void endGesture() override;
    void cancelGesture() override;

private:
    struct Start;
    std::vector<const Entity*> sampleIn(const Scene& scene) const;
    /// `editOf` is asked for each target that still exists.
    void apply(const QString& name, const std::function<Set(const Scene& now, const Entity& target)>& editOf,
               Step step);
    QString stepName() const;

    Document& document_;
    std::shared_ptr<const Targets> targets_;
    std::shared_ptr<Start> start_; ///< of the gesture
};

} // namespace raystage
