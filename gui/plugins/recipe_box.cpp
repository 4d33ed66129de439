#include "gui/plugins/recipe_box.h"

#include "gui/common/plain_text.h"
#include "plugins/host/catalog.h"

#include <QLabel>
#include <QVBoxLayout>

namespace raystage {

RecipeBox::RecipeBox(const std::string& id, PluginKind kind, const QWidgetList& buttons)
    : id_(id), problem_(makeNote("pluginProblem")) {
    QLabel* title = makePlainLabel("pluginName");
    title->setText(toQt(id));
    title->setStyleSheet("font-weight: bold");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(inOneRow(QWidgetList{title} + buttons));
    layout->addWidget(problem_);
    try {
        layout->addWidget(form_ = new OptionsForm(PluginCatalog().withId(id, kind)));
        title->setText(toQt(form_->plugin().name));
        title->setToolTip(plainToolTip(toQt(form_->plugin().help)));
    } catch (const Error& failure) {
        setNote(*problem_, failure.what());
    }
}

void RecipeBox::showRecipe(const Recipe& recipe) {
    if (!form_)
        return;
    try {
        form_->showOptions(optionsOf(form_->plugin(), recipe));
        setNote(*problem_, {});
    } catch (const Error& failure) {
        form_->showOptions(defaultsOf(form_->plugin()));
        setNote(*problem_, failure.what());
    }
}

} // namespace raystage
