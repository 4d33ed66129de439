#include "tests/gui/viewport/hands.h"

#include "scenegraph/schema/error.h"

#include <QToolButton>

namespace raystage {

using glm::dvec3;

Edits twoBoxes(double scale) {
    return {boxAt(leftBox, "Left", dvec3(-1, 0, 0.5) * scale), boxAt(rightBox, "Right", dvec3(1, 0, 0.5) * scale),
            setTo(leftBox, keys::node::scale, dvec3(scale)), setTo(rightBox, keys::node::scale, dvec3(scale)),
            Add{Entity(Kind::PointLight, lamp).set(keys::node::position, dvec3(0, 0, 1.6) * scale)}};
}

Add frontCamera(Id id) {
    return {Entity(Kind::Camera, id).set(keys::node::position, {0, -10, 0.5}).set(keys::node::rotation, {90, 0, 0})};
}

void verifyNear(dvec3 actual, dvec3 expected, double tolerance) {
    QCOMPARE(differenceOf(actual, expected, tolerance), "");
}

Hands::Hands(Editor& editor, const Edits& scene) : viewport((editor.load(scene), editor.viewport())), editor_(editor) {
    viewport.setFocus();
    settle();
}

void Hands::settle() const {
    editor_.waitForJobs();
    QTRY_VERIFY(viewport.isUpToDate() && viewport.shown().frame->samples > 0);
}

QPoint Hands::at(dvec3 point) const {
    const Lens lens(viewport.navigator().view(), {viewport.width(), viewport.height()});
    const QPoint pixel = toPoint(lens.project(point).value_or(glm::dvec2(-1))).toPoint();
    QVERIFY2(viewport.rect().contains(pixel), "the point is out of view");
    return pixel;
}

QPoint Hands::handle(const Constraint& constraint) const {
    const Gizmo gizmo = viewport.interaction().gizmo().value(); // NOLINT(bugprone-unchecked-optional-access)
    QList<QPoint> places;
    for (int y = 0; y < viewport.height(); y += 3)
        for (int x = 0; x < viewport.width(); x += 3)
            if (gizmo.handleAt(QPoint(x, y)) == constraint)
                places << QPoint(x, y);
    QVERIFY2(!places.isEmpty(), "the gizmo has no such handle");
    return places[places.size() / 2];
}

void Hands::send(QTest::MouseAction action, QPoint point, Qt::MouseButton button,
                 Qt::KeyboardModifiers modifiers) const {
    QTest::mouseEvent(action, editor_.window.windowHandle(), button, modifiers, viewport.mapTo(&editor_.window, point));
}

void Hands::moveTo(QPoint point, Qt::KeyboardModifiers modifiers) const {
    send(QTest::MouseMove, point, Qt::NoButton, modifiers);
}

void Hands::press(QPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) const {
    send(QTest::MousePress, point, button, modifiers);
}

void Hands::release(QPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) const {
    send(QTest::MouseRelease, point, button, modifiers);
}

void Hands::click(QPoint point, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) const {
    send(QTest::MouseClick, point, button, modifiers);
}

void Hands::doubleClick(QPoint point, Qt::KeyboardModifiers modifiers) const {
    send(QTest::MouseDClick, point, Qt::LeftButton, modifiers);
}

void Hands::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) const {
    press(from, button, modifiers);
    moveTo((from + to) / 2, modifiers);
    moveTo(to, modifiers);
    release(to, button, modifiers);
}

void Hands::navigate(QPoint by, Qt::KeyboardModifiers modifiers) const {
    drag(viewport.rect().center(), viewport.rect().center() + by, modifiers, Qt::MiddleButton);
}

void Hands::key(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(editor_.window.windowHandle(), key, modifiers);
}

void Hands::type(std::string_view keys) const {
    for (const char letter : keys)
        key(QTest::asciiToKey(letter), std::isupper(letter) != 0 ? Qt::ShiftModifier : Qt::NoModifier);
}

void Hands::pressButton(const QString& name) const {
    auto* button = viewport.parentWidget()->findChild<QToolButton*>(name);
    QVERIFY2(button && button->isVisible() && button->isEnabled(), qPrintable(name + " is not on offer"));
    click(viewport.mapFromGlobal(button->mapToGlobal(button->rect().center())));
}

} // namespace raystage
