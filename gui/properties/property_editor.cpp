#include "gui/properties/property_editor.h"

#include <cmath>

namespace raystage {

PropertyEditor::PropertyEditor(Document& document) : document_(document) {
    const auto lengthStep = [this] { return std::pow(10, std::round(std::log10(workingScale_ / 30))); };
    addTab(objects_ = new PropertyForm(document, lengthStep), tr("Object"));
    addTab(materials_ = new MaterialPage(document, lengthStep), tr("Material"));
    addTab(world_ = new PropertyForm(document, lengthStep), tr("World"));
    addTab(settings_ = new PropertyForm(document, lengthStep), tr("Render"));
    setDocumentMode(true);
    setMinimumWidth(320); // with less, sliders and hex codes have no room

    refreshSoon_.setSingleShot(true);
    connect(&refreshSoon_, &QTimer::timeout, this, &PropertyEditor::refresh);
    connect(&document.staging(), &AutomaticStaging::changed, this, [this] { refreshSoon_.start(0); });
    connect(&document.assets(), &AssetWatcher::changed, this, [this] { refreshSoon_.start(0); });
    connect(&document, &Document::selectionChanged, this, [this] { refreshSoon_.start(0); });
    connect(this, &QTabWidget::currentChanged, this, &PropertyEditor::refresh);
    connect(&document, &Document::replaced, this, [this] {
        for (PropertyForm* form : {objects_, world_, settings_})
            form->clear();
        materials_->clear();
    });
}

void PropertyEditor::refresh() {
    if (!isVisible())
        return;
    if (currentWidget() == objects_)
        objects_->showTargets(document_.selection(), tr("Click an object in the viewport or the outliner."));
    else if (currentWidget() == materials_)
        materials_->refresh();
    else if (currentWidget() == world_)
        world_->showTargets({Id::World});
    else if (currentWidget() == settings_)
        settings_->showTargets({Id::Render});
}

} // namespace raystage
