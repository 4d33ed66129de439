#pragma once

#include "gui/plugins/options_form.h"
#include "plugins/host/options.h"

namespace raystage {

/// A plugin that the scene names: its name, and its form or else why it has none.
class RecipeBox : public QWidget {
public:
    /// The buttons go beside the name.
    RecipeBox(const std::string& id, PluginKind kind, const QWidgetList& buttons);

    const std::string& id() const { return id_; }
    /// Null if the plugin cannot be used.
    OptionsForm* form() const { return form_; }
    /// Options that the plugin does not take show as its defaults, with the reason.
    void showRecipe(const Recipe& recipe);

private:
    std::string id_;
    QLabel* problem_;
    OptionsForm* form_ = nullptr;
};

} // namespace raystage
