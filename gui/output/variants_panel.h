#pragma once

#include "gui/output/variant_keeper.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace raystage {

/// The list of variants, with what captures, shows and changes them.
class VariantsPanel : public QWidget {
    Q_OBJECT
public:
    /// `above` and `below` are put at the ends of its column.
    VariantsPanel(Document& document, VariantKeeper& keeper, QWidget* above, QWidget* below);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    QWidget* makeAddRow();
    QWidget* makeWarning();
    QWidget* makeButtons();
    void setUpList();
    std::vector<Id> selected() const;
    void refresh();
    void showHint();

    Document& document_;
    VariantKeeper& keeper_;
    QListWidget* list_;
    QLabel* hint_;
    Id marked_ = Id::None; ///< the variant that the list last took for the current one
};

} // namespace raystage
