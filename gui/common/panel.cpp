#include "gui/common/panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolBar>

namespace raystage {

QPushButton* makeButton(const QString& name, const QString& text, const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    QObject::connect(button, &QPushButton::clicked, button, run);
    return button;
}

void layOutPanel(QWidget& panel, const QList<QAction*>& buttons, const QWidgetList& indicators, QWidget* content) {
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (QAction* action : buttons) {
        if (action)
            bar->addAction(action);
        else
            bar->addSeparator();
    }
    auto* top = new QHBoxLayout;
    top->setContentsMargins(0, 0, 8, 0);
    top->setSpacing(8);
    top->addWidget(bar);
    for (QWidget* indicator : indicators) {
        auto* label = qobject_cast<QLabel*>(indicator);
        if (label)
            label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        top->addWidget(indicator, label ? 1 : 0);
    }
    auto* layout = new QVBoxLayout(&panel);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(content, 1);
}

} // namespace raystage
