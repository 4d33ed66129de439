#include "gui/viewport/input/picking.h"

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

void widenToModels(const Scene& scene, std::vector<Id>& nodes) {
    std::ranges::transform(nodes, nodes.begin(), [&](Id id) { return wholeModelOf(scene, id); });
}

void addToSelection(Document& document, std::vector<Id> nodes) {
    std::ranges::copy(document.selection(), std::back_inserter(nodes));
    document.select(std::move(nodes));
}

/// A node looks selected when a group above it is, so that group goes too.
void takeFromSelection(Document& document, const std::vector<Id>& nodes) {
    std::unordered_set<Id> taken;
    for (const Id id : nodes)
        for (const Entity* node = document.scene().find(id); node && taken.insert(node->id).second;)
            node = document.scene().find(node->parent);
    std::vector<Id> rest = document.selection();
    std::erase_if(rest, [&](Id id) { return taken.contains(id); });
    document.select(std::move(rest));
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
        takeFromSelection(document, {node});
    else
        addToSelection(document, {node});
}

void selectWholeModels(Document& document) {
    std::vector<Id> nodes = document.selection();
    widenToModels(document.scene(), nodes);
    document.select(std::move(nodes));
}

std::unique_ptr<Gesture> makeBoxSelectGesture(Viewport& viewport, bool picksModels) {
    return std::make_unique<BoxGesture>(
        Qt::white, [&viewport, picksModels](const QRectF& box, Qt::KeyboardModifiers modifiers) {
            Document& document = viewport.document();
            std::vector<Id> nodes = viewport.shown().nodesIn(
                {toPoint(viewport.imagePixelAt(box.topLeft())), toPoint(viewport.imagePixelAt(box.bottomRight()))});
            if (picksModels)
                widenToModels(document.scene(), nodes);
            if (modifiers & Qt::ControlModifier)
                takeFromSelection(document, nodes);
            else if (modifiers & Qt::ShiftModifier)
                addToSelection(document, std::move(nodes));
            else
                document.select(std::move(nodes));
        });
}

std::unique_ptr<Gesture> makeRegionGesture(Viewport& viewport, const std::function<void()>& done) {
    return std::make_unique<BoxGesture>(axisColors[0], [&viewport, done](const QRectF& box, Qt::KeyboardModifiers) {
        viewport.setRegion(QTransform::fromScale(1.0 / viewport.width(), 1.0 / viewport.height()).mapRect(box));
        done();
    });
}

} // namespace raystage
