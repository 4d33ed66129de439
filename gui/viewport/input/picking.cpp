#include "gui/viewport/input/picking.h"

#include "gui/document/arranging.h"
#include "gui/viewport/drawing.h"
#include "gui/viewport/transform/selection.h"
#include "gui/viewport/viewport.h"

#include <QPainter>

#include <algorithm>
#include <unordered_set>

namespace raystage {
namespace {

class BoxGesture : public Gesture {
public:
    using Done = std::function<void(const QRectF& box, Qt::KeyboardModifiers modifiers)>;

    BoxGesture(const QColor& color, Done done) : color_(color), done_(std::move(done)) {}

    void follow(QPointF pointer, Qt::KeyboardModifiers modifiers) override {
        start_ = start_.value_or(pointer);
        box_ = QRectF(*start_, pointer).normalized();
        modifiers_ = modifiers;
    }

    void confirm() override { done_(box_, modifiers_); }

    void paint(QPainter& painter) const override {
        painter.fillRect(box_, QColor(color_.red(), color_.green(), color_.blue(), 28));
        drawEdged(painter, color_, 1, [&] { painter.drawRect(box_.translated(0.5, 0.5)); });
    }

private:
    QColor color_;
    Done done_;
    std::optional<QPointF> start_;
    QRectF box_;
    Qt::KeyboardModifiers modifiers_;
};

using Nodes = std::vector<Id>;

Nodes wholeModelsOf(const Scene& scene, Nodes nodes) {
    std::ranges::transform(nodes, nodes.begin(), [&](Id id) { return wholeModelOf(scene, id); });
    return nodes;
}

Nodes joined(Nodes selection, const Nodes& nodes) {
    std::ranges::copy(nodes, std::back_inserter(selection));
    return selection;
}

/// A node looks selected when a group above it is, so that group goes too.
Nodes without(const Scene& scene, Nodes selection, const Nodes& nodes) {
    std::unordered_set<Id> taken;
    for (const Id id : nodes)
        for (const Entity* node = scene.find(id); node && taken.insert(node->id).second;)
            node = scene.find(node->parent);
    std::erase_if(selection, [&](Id id) { return taken.contains(id); });
    return selection;
}

} // namespace

Id pickAt(const Viewport& viewport, QPointF point, bool picksModels) {
    const Id node = viewport.shown().nodeAt(viewport.imagePixelAt(point));
    return picksModels ? wholeModelOf(viewport.document().scene(), node) : node;
}

void selectByClick(Document& document, Id node, Qt::KeyboardModifiers modifiers) {
    if (!modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier))
        document.select({node});
    else if (modifiers & Qt::ControlModifier || std::ranges::binary_search(document.selection(), node))
        document.select(without(document.scene(), document.selection(), {node}));
    else
        document.select(joined(document.selection(), {node}));
}

void selectWholeModels(Document& document) {
    reselect(document, wholeModelsOf);
}

std::unique_ptr<Gesture> makeBoxSelectGesture(Viewport& viewport, bool picksModels) {
    return std::make_unique<BoxGesture>(
        Qt::white, [&viewport, picksModels](const QRectF& box, Qt::KeyboardModifiers modifiers) {
            const QRectF area(toPoint(viewport.imagePixelAt(box.topLeft())),
                              toPoint(viewport.imagePixelAt(box.bottomRight())));
            reselect(viewport.document(), [=, shown = viewport.shown()](const Scene& scene, const Nodes& selection) {
                const Nodes nodes = picksModels ? wholeModelsOf(scene, shown.nodesIn(area)) : shown.nodesIn(area);
                if (modifiers & Qt::ControlModifier)
                    return without(scene, selection, nodes);
                return modifiers & Qt::ShiftModifier ? joined(selection, nodes) : nodes;
            });
        });
}

std::unique_ptr<Gesture> makeRegionGesture(Viewport& viewport, const std::function<void()>& done) {
    return std::make_unique<BoxGesture>(axisColors[0], [&viewport, done](const QRectF& box, Qt::KeyboardModifiers) {
        viewport.setRegion(QTransform::fromScale(1.0 / viewport.width(), 1.0 / viewport.height()).mapRect(box));
        done();
    });
}

} // namespace raystage
