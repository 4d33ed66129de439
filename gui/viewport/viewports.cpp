#include "gui/viewport/viewports.h"

#include "gui/viewport/input/interaction.h"

#include <algorithm>

namespace raystage {

Viewports::Viewports(Viewport& first, QObject* parent) : QObject(parent) {
    add(first);
    connect(&first.document(), &Document::selectionChanged, this, &Viewports::refresh);
}

void Viewports::add(Viewport& viewport) {
    all_ << &viewport;
    viewport.setRays(rays_);
    connect(&viewport, &Viewport::changed, this, &Viewports::refresh);
    connect(&viewport.navigator(), &Navigator::changed, this, &Viewports::refresh);
    connect(&viewport.interaction(), &Interaction::used, this, [this, &viewport] {
        if (std::exchange(lastUsed_, &viewport) != &viewport)
            refresh();
    });
}

Viewport& Viewports::current() const {
    return lastUsed_ && lastUsed_->isInSight() ? *lastUsed_ : *all_.front();
}

QAction* Viewports::addCommand(QMenu* menu, const ViewCommand& command) {
    QAction* action = raystage::addCommand(menu, command.spec, [this, run = command.run] {
        run(current());
        refresh();
    });
    action->setCheckable(bool(command.isChecked));
    if (!command.help.isEmpty())
        action->setToolTip(action->toolTip() + '\n' + command.help);
    bindings_.push_back({command, action});
    return action;
}

QAction* Viewports::makeButton(const QString& name, Viewport& viewport) {
    const auto found =
        std::ranges::find(bindings_, name, [](const Binding& binding) { return binding.command.spec.name; });
    if (found == bindings_.end())
        return nullptr;
    const ViewCommand command = found->command;
    auto* button = new QAction(found->action->icon(), found->action->iconText(), &viewport);
    button->setToolTip(found->action->toolTip());
    button->setCheckable(found->action->isCheckable());
    connect(button, &QAction::triggered, this, [this, &viewport, run = command.run] {
        finishTyping();
        lastUsed_ = &viewport;
        run(viewport);
        refresh();
    });
    bindings_.push_back({command, button, &viewport});
    return button;
}

void Viewports::showRays(const std::shared_ptr<const RayDrawing>& rays) {
    rays_ = rays;
    for (Viewport* viewport : std::as_const(all_))
        if (viewport)
            viewport->setRays(rays);
}

void Viewports::refresh() {
    // A closing window loses its viewports one by one.
    if (!all_.front())
        return;
    for (const auto& [command, action, own] : bindings_) {
        if (!action)
            continue;
        Viewport& viewport = own ? *own : current();
        action->setChecked(command.isChecked && command.isChecked(viewport));
        action->setEnabled(!command.isEnabled || command.isEnabled(viewport));
    }
    emit changed();
}

} // namespace raystage
