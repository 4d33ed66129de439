#include "gui/output/variant_keeper.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/document/commands.h"
#include "gui/output/variant_summary.h"
#include "scenegraph/arrange/uncaptured.h"
#include "scenegraph/model/variants.h"
#include "scenegraph/queue/jobs.h"

#include <algorithm>

namespace raystage {
namespace {

/// Moves and most settings cannot change a summary.
bool concernsVariants(const Scene::Difference& difference) {
    const auto [before, after] = difference;
    return !before || !after || after->kind == Kind::Material || after->kind == Kind::Variant ||
           before->get(keys::node::visible) != after->get(keys::node::visible) ||
           before->get(keys::shape::materials) != after->get(keys::shape::materials) ||
           before->get(keys::variant::current) != after->get(keys::variant::current);
}

/// Quick enough for the GUI thread, as it looks at materials alone.
bool mayHaveChanges(const Scene& scene, const Scene& captured) {
    return !scene.all(Kind::Variant).empty() &&
           std::ranges::any_of(captured.all(Kind::Material), [&](const Entity* earlier) {
               return scene.find(earlier->id) && scene.at(earlier->id) != *earlier;
           });
}

} // namespace

VariantKeeper::VariantKeeper(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window), captured_(document) {
    connect(&document, &Document::replaced, this, [this] {
        checker_.cancel();
        acceptChanges();
    });
    connect(&captured_, &StepMemory::travelled, this, &VariantKeeper::reviewAfresh);
    connect(&document, &Document::sceneChanged, this, &VariantKeeper::review);
    connect(&reviewer_, &JobQueue::changed, this, [this] {
        if (needsReview_)
            review();
    });
    acceptChanges();
}

Id VariantKeeper::current() const {
    const Id id = document_.scene().render().get(keys::variant::current);
    return document_.scene().find(id) ? id : Id::None;
}

void VariantKeeper::review() {
    struct Review {
        Scene captured;
        Summary summary;
    };
    // Each review builds on the one before.
    needsReview_ = reviewer_.isBusy();
    if (needsReview_)
        return;
    const Scene scene = document_.scene();
    reviewer_.add(
        {},
        [scene, reviewed = reviewed_, earlier = captured_.value()](const auto&) -> std::optional<Review> {
            if (reviewed && std::ranges::none_of(scene.differencesFrom(*reviewed), concernsVariants))
                return std::nullopt;
            const Scene captured = rememberMaterials(scene, earlier);
            return Review{captured == earlier ? earlier : captured, summarise(scene, captured)};
        },
        [this, scene, state = document_.history().state()](const std::optional<Review>& review) {
            reviewed_ = scene;
            if (!review)
                return;
            captured_.setSince(state, review->captured);
            if (summary_.changedMaterials.isEmpty() && !review->summary.changedMaterials.isEmpty())
                emit document_.announced(review->summary.changedMaterials);
            summary_ = review->summary;
            emit summaryChanged();
        });
}

void VariantKeeper::acceptChanges() {
    document_.endGesture();
    captured_.set(document_.scene());
    reviewAfresh();
}

void VariantKeeper::reviewAfresh() {
    reviewed_.reset();
    reviewer_.cancel();
    review();
}

void VariantKeeper::capture(const QString& stepName, const Plan& plan, const std::function<void()>& done) {
    document_.applyInBackground(stepName, plan, [this, done](const Scene&) {
        acceptChanges();
        done();
    });
}

void VariantKeeper::add(const QString& name) {
    const QString wanted = name.trimmed().isEmpty()
                               ? tr("Variant %1").arg(document_.scene().all(Kind::Variant).size() + 1)
                               : name.trimmed();
    capture(tr("Add Variant"), [captured = captured_.value(), wanted](const Scene& scene) {
        return addVariant(scene, captured, wanted.toStdString());
    });
}

void VariantKeeper::update(Id variant, const std::function<void()>& done) {
    capture(
        tr("Update Variant"),
        [captured = captured_.value(), variant](const Scene& scene) { return updateVariant(scene, captured, variant); },
        done);
}

void VariantKeeper::show(Id variant) {
    const auto apply = [this, variant] {
        const Plan plan = [variant](const Scene& scene) {
            const bool isOther = scene.find(variant) && variant != scene.render().get(keys::variant::current);
            return isOther ? showVariant(scene, variant) : Edits();
        };
        document_.applyInBackground(tr("Show Variant"), plan, [](const Scene&) {});
    };
    checker_.cancel();
    if (variant == current())
        return apply(); // another may be on its way
    askAboutLook(tr("Showing another variant takes that back."), {QMessageBox::Discard, tr("Discard")}, apply);
}

void VariantKeeper::revert() {
    const Plan plan = [](const Scene& scene) {
        const Id variant = scene.render().get(keys::variant::current);
        return scene.find(variant) ? showVariant(scene, variant) : Edits();
    };
    document_.applyInBackground(tr("Revert to Variant"), plan, [](const Scene&) {});
}

void VariantKeeper::rename(Id variant, const QString& name) {
    if (!name.trimmed().isEmpty())
        document_.applyInTurn(
            tr("Rename Variant"),
            Edits{setTo(variant, keys::name,
                        unusedVariantName(document_.scene(), name.trimmed().toStdString(), variant))});
}

void VariantKeeper::remove(const std::vector<Id>& variants) {
    Edits edits;
    for (const Id id : variants)
        edits.emplace_back(Remove{id});
    document_.applyInTurn(tr("Delete Variant"), edits);
}

void VariantKeeper::useSelectionInAll() {
    if (document_.jobs().mustWait())
        return document_.withSelection([this] { useSelectionInAll(); });
    const Plan plan = [nodes = document_.selection()](const Scene& scene) {
        return useInAllVariants(scene, withDescendants(scene, nodes));
    };
    document_.applyInBackground(tr("Use in All Variants"), plan, [this](const Scene&) {
        emit document_.announced(tr("The selection now looks like this in every variant"));
    });
}

void VariantKeeper::separateChanges(const std::function<void()>& done) {
    document_.applyInBackground(tr("Keep Variants as They Were"), separation(), [done](const Scene&) { done(); });
}

Plan VariantKeeper::separation() const {
    return [captured = captured_.value()](const Scene& scene) { return separateChangedMaterials(scene, captured); };
}

void VariantKeeper::whenReadyToRender(const std::function<void()>& proceed) {
    if (document_.jobs().mustWait())
        return document_.inTurn([this, proceed] { whenReadyToRender(proceed); });
    if (notSkipped(document_.scene(), keys::queue::skippedVariants).empty())
        return proceed();
    askAboutLook(tr("The queue renders the variants as they were captured."), {QMessageBox::Ignore, tr("Ignore")},
                 proceed);
}

void VariantKeeper::askAboutLook(const QString& consequence, const Answer& without,
                                 const std::function<void()>& proceed) {
    const auto answered = [this, proceed](QMessageBox::StandardButton answer) {
        const auto next = [this, proceed](const auto&...) { whenSettled(proceed); };
        if (answer == QMessageBox::Yes)
            update(current(), next);
        else if (answer == QMessageBox::YesToAll)
            document_.applyInBackground(tr("Use in All Variants"), captureInAllVariants, next);
        else
            next();
    };
    const auto checked = [=, this](const QString& changes) {
        if (changes.isEmpty())
            return whenSettled(proceed);
        std::map<QMessageBox::StandardButton, QString> labels{without, {QMessageBox::YesToAll, tr("Use in All")}};
        QMessageBox::StandardButtons answers = without.first | QMessageBox::YesToAll;
        if (const Entity* variant = document_.scene().find(current())) {
            labels[QMessageBox::Yes] = tr("Update “%1”").arg(withoutMnemonics(displayName(*variant).left(30)));
            answers |= QMessageBox::Yes;
        }
        ask(window_, changes + " " + consequence, answers, answered, labels);
    };
    checker_.cancel();
    checker_.replaceWaiting([scene = document_.scene()](const auto&) { return describeUncaptured(scene); }, checked);
}

void VariantKeeper::whenSettled(const std::function<void()>& proceed) {
    if (!mayHaveChanges(document_.scene(), captured_.value()))
        return proceed();
    const auto answered = [this, proceed](QMessageBox::StandardButton answer) {
        if (answer == QMessageBox::No)
            return separateChanges(proceed);
        acceptChanges();
        proceed();
    };
    checker_.cancel();
    checker_.replaceWaiting([scene = document_.scene(),
                             captured = captured_.value()](const auto&) { return describeChanges(scene, captured); },
                            [this, proceed, answered](const QString& changes) {
                                if (changes.isEmpty())
                                    return proceed();
                                ask(window_, changes + " " + tr("Should they change too?"),
                                    QMessageBox::Yes | QMessageBox::No, answered,
                                    {{QMessageBox::Yes, tr("Change All")}, {QMessageBox::No, tr("Keep Variants")}});
                            });
}

} // namespace raystage
