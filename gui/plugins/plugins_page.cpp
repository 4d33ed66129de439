#include "gui/plugins/plugins_page.h"

#include "gui/plugins/filter_section.h"
#include "gui/plugins/generator_section.h"

#include <QGroupBox>
#include <QVBoxLayout>

namespace raystage {

PluginsPage::PluginsPage(Document& document) {
    auto* generator = new GeneratorSection(document);
    auto* filters = new FilterSection(document);
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(6, 6, 6, 6);
    for (const auto& [title, section] :
         {std::pair<QString, QWidget*>(tr("Generated mesh"), generator), {tr("Image filters"), filters}}) {
        auto* group = new QGroupBox(title);
        (new QVBoxLayout(group))->addWidget(section);
        group->layout()->setContentsMargins(6, 6, 2, 6);
        layout->addWidget(group);
    }
    layout->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);

    refreshSoon_.setSingleShot(true);
    connect(&refreshSoon_, &QTimer::timeout, this, [this, generator, filters] {
        if (!isVisible())
            return;
        generator->refresh();
        filters->refresh();
    });
    for (const auto signal : {&Document::sceneChanged, &Document::selectionChanged})
        connect(&document, signal, this, [this] { refreshSoon_.start(0); });
}

} // namespace raystage
