#include "gui/output/variant_keeper.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/document/commands.h"
#include "render/image/display.h"
#include "scenegraph/model/variants.h"

#include <glm/common.hpp>

#include <algorithm>
#include <ranges>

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

QString describeChanges(const Scene& scene, const Scene& captured) {
    const std::vector<Id> changed = changedMaterials(scene, captured);
    if (changed.empty())
        return {};
    const QString first = displayName(scene.at(changed.front())).left(60);
    return changed.size() == 1
               ? VariantKeeper::tr("“%1” has changed, and variants use it.").arg(first)
               : VariantKeeper::tr("“%1” and other materials have changed, and variants use them.").arg(first);
}

VariantKeeper::Summary summarise(const Scene& scene, const Scene& captured) {
    constexpr int mostSwatches = 3;
    VariantKeeper::Summary summary{.changedMaterials = describeChanges(scene, captured)};
    const std::vector<const Entity*> variants = scene.all(Kind::Variant);
    const std::vector<std::vector<Id>> materials = distinctiveMaterials(scene);
    const auto hasOwnColor = [&](Id id) {
        using namespace keys::material;
        return captured.at(id).get(baseColorMap.image).empty() || captured.at(id).get(baseColor) != glm::dvec3(1);
    };
    for (std::size_t place = 0; place < variants.size(); ++place)
        for (const Id id : materials[place] | std::views::filter(hasOwnColor) | std::views::take(mostSwatches)) {
            const glm::vec3 color = glm::min(captured.at(id).get(keys::material::baseColor), 1.0);
            summary.swatches[variants[place]->id]
                << QColor(srgbByteOf(color.r), srgbByteOf(color.g), srgbByteOf(color.b));
        }
    if (const Id current = scene.render().get(keys::variant::current); scene.find(current))
        summary.hasLeftCurrent = !applyVariant(scene, current).empty();
    return summary;
}

} // namespace

VariantKeeper::VariantKeeper(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window) {
    connect(&document, &Document::replaced, this, [this] {
        checker_.cancel();
        acceptChanges();
    });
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
        [scene, reviewed = reviewed_, earlier = captured_](const auto&) -> std::optional<Review> {
            if (reviewed && std::ranges::none_of(scene.differencesFrom(*reviewed), concernsVariants))
                return std::nullopt;
            const Scene captured = rememberMaterials(scene, earlier);
            return Review{captured, summarise(scene, captured)};
        },
        [this, scene](const std::optional<Review>& review) {
            reviewed_ = scene;
            if (!review)
                return;
            captured_ = review->captured;
            if (summary_.changedMaterials.isEmpty() && !review->summary.changedMaterials.isEmpty())
                emit document_.announced(review->summary.changedMaterials);
            summary_ = review->summary;
            emit summaryChanged();
        });
}

void VariantKeeper::acceptChanges() {
    captured_ = document_.scene();
    reviewed_.reset();
    reviewer_.cancel();
    review();
}

void VariantKeeper::capture(const QString& stepName, const Plan& plan) {
    document_.applyInBackground(stepName, plan, [this](const Scene&) { acceptChanges(); });
}

void VariantKeeper::add(const QString& name) {
    const QString wanted = name.trimmed().isEmpty()
                               ? tr("Variant %1").arg(document_.scene().all(Kind::Variant).size() + 1)
                               : name.trimmed();
    capture(tr("Add Variant"), [captured = captured_, wanted](const Scene& scene) {
        return addVariant(scene, captured, wanted.toStdString());
    });
}

void VariantKeeper::update(Id variant) {
    capture(tr("Update Variant"),
            [captured = captured_, variant](const Scene& scene) { return updateVariant(scene, captured, variant); });
}

void VariantKeeper::show(Id variant) {
    whenSettled([this, variant] {
        const Plan plan = [variant](const Scene& scene) {
            return scene.find(variant) ? showVariant(scene, variant) : Edits();
        };
        document_.applyInBackground(tr("Show Variant"), plan, [](const Scene&) {});
    });
}

void VariantKeeper::rename(Id variant, const QString& name) {
    if (!name.trimmed().isEmpty())
        document_.apply(tr("Rename Variant"),
                        Edits{setTo(variant, keys::name,
                                    unusedVariantName(document_.scene(), name.trimmed().toStdString(), variant))});
}

void VariantKeeper::remove(const std::vector<Id>& variants) {
    Edits edits;
    for (const Id id : variants)
        edits.emplace_back(Remove{id});
    document_.apply(tr("Delete Variant"), edits);
}

void VariantKeeper::useSelectionInAll() {
    const Plan plan = [nodes = document_.selection()](const Scene& scene) {
        return useInAllVariants(scene, withDescendants(scene, nodes));
    };
    document_.applyInBackground(tr("Use in All Variants"), plan, [this](const Scene&) {
        emit document_.announced(tr("The selection now looks like this in every variant"));
    });
}

void VariantKeeper::separateChanges(const std::function<void()>& done) {
    document_.applyInBackground(
        tr("Keep Variants as They Were"),
        [captured = captured_](const Scene& scene) { return separateChangedMaterials(scene, captured); },
        [done](const Scene&) { done(); });
}

void VariantKeeper::whenSettled(const std::function<void()>& proceed) {
    const auto answered = [this, proceed](QMessageBox::StandardButton answer) {
        if (answer == QMessageBox::No)
            return separateChanges(proceed);
        acceptChanges();
        proceed();
    };
    checker_.cancel();
    checker_.replaceWaiting(
        [scene = document_.scene(), captured = captured_](const auto&) { return describeChanges(scene, captured); },
        [this, proceed, answered](const QString& changes) {
            if (changes.isEmpty())
                return proceed();
            ask(window_, changes + " " + tr("Should they change too?"), QMessageBox::Yes | QMessageBox::No, answered,
                {{QMessageBox::Yes, tr("Change the Variants")}, {QMessageBox::No, tr("Keep Them as They Were")}});
        });
}

} // namespace raystage
