#include "gui/plugins/generator_section.h"

#include "gui/common/plain_text.h"
#include "plugins/host/regeneration.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include <ranges>

namespace raystage {

GeneratorSection::GeneratorSection(Document& document)
    : document_(document), hint_(makeNote("generatorHint")), failure_(makeNote("generatorMessage")) {
    constexpr std::chrono::milliseconds longerThanADragStep(700);
    auto* stop = new QPushButton(tr("Stop Generating"));
    stop->setObjectName("stopGenerating");
    stop_ = stop;
    hint_->setForegroundRole(QPalette::PlaceholderText);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget* widget : QWidgetList{hint_, failure_, stop_})
        layout->addWidget(widget);
    stop_->hide();
    slow_.setSingleShot(true);
    slow_.setInterval(longerThanADragStep);

    connect(&slow_, &QTimer::timeout, stop_, &QWidget::show);
    connect(stop, &QPushButton::clicked, &worker_, &JobQueue::cancel);
    connect(&document, &Document::replaced, &worker_, &JobQueue::cancel);
    connect(&document, &Document::selectionChanged, this, [this] { setNote(*failure_, {}); });
    connect(&worker_, &JobQueue::failed, this, [this](const QString& message) { setNote(*failure_, message); });
    connect(&worker_, &JobQueue::changed, this, &GeneratorSection::followWorker, Qt::QueuedConnection);
}

void GeneratorSection::followWorker() {
    if (isBusy())
        return slow_.start();
    slow_.stop();
    stop_->hide();
    pending_.clear();
    refresh();
}

void GeneratorSection::refresh() {
    if (isBusy() && pendingFor_ == document_.selection())
        return; // the form is ahead of the scene
    const auto recipeOf = [&](Id id) -> auto& { return document_.scene().at(id).get(keys::shape::recipe); };
    const auto lookedAt = document_.selection() | std::views::take(Document::mostAtOnce);
    const auto first = std::ranges::find_if(lookedAt, [&](Id id) { return !recipeOf(id).empty(); });
    Recipe recipe;
    QString hint = tr("Select a mesh that a plugin made, such as a studio backdrop, to change its options.");
    try {
        if (first != lookedAt.end())
            recipe = parseRecipe(recipeOf(*first));
    } catch (const Error& failure) {
        hint = failure.what();
    }
    showGenerator(recipe.plugin);
    setNote(*hint_, box_ ? QString() : hint);
    if (box_)
        box_->showRecipe(recipe);
}

void GeneratorSection::showGenerator(const std::string& id) {
    if (box_ && box_->id() == id)
        return;
    delete std::exchange(box_, nullptr);
    pending_.clear();
    if (id.empty())
        return;
    box_ = new RecipeBox(id, PluginKind::Generator, {});
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, box_);
    if (const OptionsForm* form = box_->form()) {
        connect(form, &OptionsForm::edited, this, &GeneratorSection::regenerateWith);
        connect(form, &OptionsForm::gestureEnded, this, [this] { ++gesture_; });
    }
}

void GeneratorSection::regenerateWith(std::size_t option) {
    const Plugin& generator = box_->form()->plugin();
    const bool isOtherSelection = std::exchange(pendingFor_, document_.selection()) != document_.selection();
    if (isOtherSelection) {
        pending_.clear();
        ++series_;
    }
    pending_[option] = box_->form()->options()[option];
    auto work = [generator, changes = pending_, scene = document_.scene(), nodes = pendingFor_](
                    const std::stop_token& stop) { return regenerate(generator, changes, scene, nodes, stop); };
    const QString step = Document::tr("Change %1").arg(toQt(labelOf(generator.options[option].key)));
    const auto done = [this, step, gesture = gesture_](const CommandResult& result) {
        if (std::exchange(lastApplied_, gesture) != gesture)
            document_.endGesture();
        const Plan plan = [edits = result.edits](const Scene& scene) {
            Edits left = edits;
            std::erase_if(left, [&](const Edit& edit) { return !scene.find(std::get<Set>(edit).id); });
            return left;
        };
        document_.applyToMany(result.edits.size(), step, plan, Step::Continuous);
        QStringList warnings;
        std::ranges::transform(result.warnings, std::back_inserter(warnings), toQt);
        setNote(*failure_, warnings.join('\n'));
    };
    worker_.addEdit({}, [work] { return work; }, done, series_);
}

} // namespace raystage
