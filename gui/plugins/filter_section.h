#pragma once

#include "gui/plugins/recipe_box.h"

class QMenu;
class QVBoxLayout;

namespace raystage {

/// The image filters of the render settings, in their order, each with its form.
class FilterSection : public QWidget {
    Q_OBJECT
public:
    explicit FilterSection(Document& document);

    void refresh();

private:
    using Filters = std::vector<Recipe>;

    void listInstalled(QMenu& menu);
    RecipeBox* makeBox(const Filters& filters, std::size_t index);
    /// Does nothing if the boxes no longer show the scene's filters.
    void change(const QString& stepName, const std::function<void(Filters&)>& change, Step step = Step::Separate);
    bool hasBoxesFor(const Filters& filters) const;
    /// None if the property cannot be read, which the next change then mends.
    Filters filters();

    Document& document_;
    QVBoxLayout* list_;
    QLabel* hint_;
    std::vector<RecipeBox*> boxes_;
};

} // namespace raystage
