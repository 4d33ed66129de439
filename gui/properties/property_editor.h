#pragma once

#include "gui/properties/material_page.h"

#include <QTabWidget>
#include <QTimer>

namespace raystage {

/// Tabs for the selected objects, their materials, the world and the render settings.
class PropertyEditor : public QTabWidget {
    Q_OBJECT
public:
    explicit PropertyEditor(Document& document);

    /// Adds a tab after the others, and owns the page. The page follows the document by itself.
    void addPage(const QString& title, QWidget* page) { addTab(page, title); }
    /// Lengths step by a share of this, so that stepping suits whatever is in view.
    void setWorkingScale(double metres) { workingScale_ = metres; }
    QSize sizeHint() const override { return {340, 420}; }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();

    Document& document_;
    double workingScale_ = 1;
    PropertyForm *objects_, *world_, *settings_;
    MaterialPage* materials_;
    QTimer refreshSoon_; ///< a field must not be taken down while it reports an edit
};

} // namespace raystage
