#include "gui/plugins/filter_section.h"

#include "gui/common/actions.h"
#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "plugins/host/catalog.h"

#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace raystage {

FilterSection::FilterSection(Document& document)
    : document_(document), list_(new QVBoxLayout), hint_(makeNote("filterHint")) {
    auto* add = new QPushButton(tr("Add Filter"));
    add->setObjectName("addFilter");
    auto* menu = new QMenu(add);
    add->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { listInstalled(*menu); });
    hint_->setForegroundRole(QPalette::PlaceholderText);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(list_);
    layout->addWidget(hint_);
    layout->addWidget(add, 0, Qt::AlignLeft);
}

void FilterSection::listInstalled(QMenu& menu) {
    menu.clear();
    for (const Plugin& filter : PluginCatalog().usable(PluginKind::Filter))
        addCommand(&menu, {"filter." + toQt(filter.id), withoutMnemonics(toQt(filter.name))}, [this, filter] {
            change(Document::tr("Add %1").arg(toQt(filter.name)),
                   [filter](Filters& all) { all.push_back(recipeOf(filter, defaultsOf(filter))); });
        });
    if (menu.isEmpty())
        menu.addAction(tr("No filter is installed"))->setEnabled(false);
}

FilterSection::Filters FilterSection::filters() {
    try {
        Filters all = parseRecipes(document_.scene().render().get(keys::render::imageFilters));
        setNote(*hint_, tr("A finished render goes through these in turn. The viewport does not."));
        return all;
    } catch (const Error& failure) {
        setNote(*hint_, failure.what());
        return {};
    }
}

bool FilterSection::hasBoxesFor(const Filters& filters) const {
    return std::ranges::equal(filters, boxes_, {}, &Recipe::plugin, &RecipeBox::id);
}

void FilterSection::refresh() {
    const Filters all = filters();
    if (!hasBoxesFor(all)) {
        qDeleteAll(std::exchange(boxes_, {}));
        for (std::size_t index = 0; index < all.size(); ++index)
            list_->addWidget(boxes_.emplace_back(makeBox(all, index)));
    }
    for (std::size_t index = 0; index < all.size(); ++index)
        boxes_[index]->showRecipe(all[index]);
}

RecipeBox* FilterSection::makeBox(const Filters& filters, std::size_t index) {
    QWidgetList buttons;
    const auto addButton = [&](const QString& icon, const QString& text, const std::function<void(Filters&)>& edit) {
        auto* button = new QToolButton;
        button->setObjectName(QString("filter%1.%2").arg(index).arg(icon));
        button->setIcon(iconNamed(icon));
        button->setToolTip(text);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, [this, text, edit] { change(text, edit); });
        buttons << button;
    };
    if (index > 0)
        addButton("up", tr("Move Filter Up"), [index](Filters& all) { std::swap(all[index - 1], all[index]); });
    addButton("close", tr("Remove Filter"), [index](Filters& all) { all.erase(all.begin() + index); });

    auto* box = new RecipeBox(filters[index].plugin, PluginKind::Filter, buttons);
    if (const OptionsForm* form = box->form()) {
        connect(form, &OptionsForm::edited, this, [this, form, index](std::size_t option) {
            change(
                Document::tr("Change %1").arg(toQt(labelOf(form->plugin().options[option].key))),
                [index, recipe = recipeOf(form->plugin(), form->options())](Filters& all) { all[index] = recipe; },
                Step::Continuous);
        });
        connect(form, &OptionsForm::gestureEnded, &document_, &Document::endGesture);
    }
    return box;
}

void FilterSection::change(const QString& stepName, const std::function<void(Filters&)>& change, Step step) {
    if (document_.jobs().mustWait())
        return document_.inTurn([=, this] { this->change(stepName, change, step); });
    Filters all = filters();
    if (!hasBoxesFor(all))
        return;
    change(all);
    const std::optional<Value> text = all.empty() ? std::nullopt : std::optional<Value>(textOf(all));
    document_.apply(stepName, {Set{Id::Render, &keys::render::imageFilters, text}}, step);
}

} // namespace raystage
