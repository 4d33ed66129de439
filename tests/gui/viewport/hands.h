#pragma once

#include "gui/viewport/input/interaction.h"
#include "scenegraph/model/transform.h"
#include "tests/gui/editor.h"

namespace raystage {

inline constexpr Id leftBox{3}, rightBox{4}, lamp{5};

/// Two 1 m boxes that stand 2 m apart, with a light above and between them.
Edits twoBoxes(double scale = 1);

/// A camera 10 m in front of the origin and 0.5 m up, which looks along +Y.
Add frontCamera(Id id);

void verifyNear(glm::dvec3 actual, glm::dvec3 expected, double tolerance = 1e-9);

/// A user's mouse and keyboard on one viewport. Events go through the window, so shortcuts and grabs apply.
class Hands {
public:
    /// Loads the scene.
    Hands(Editor& editor, const Edits& scene);
    Hands(Editor& editor, Viewport& on) : viewport(on), editor_(editor) {}

    Viewport& viewport;

    /// Waits until the picture is that of the scene and the view, at its full size.
    void settle() const;
    /// Where a point of the world shows, in the widget's own pixels.
    QPoint at(glm::dvec3 point) const;
    glm::dvec3 originOf(Id node) const { return worldMatrix(editor_.scene(), node)[3]; }
    /// A place where the gizmo has this handle.
    QPoint handle(const Constraint& constraint) const;

    void moveTo(QPoint point, Qt::KeyboardModifiers modifiers = {}) const;
    void press(QPoint point, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {}) const;
    void release(QPoint point, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {}) const;
    void click(QPoint point, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton) const;
    void doubleClick(QPoint point, Qt::KeyboardModifiers modifiers = {}) const;
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton) const;
    /// With the middle button, from the middle.
    void navigate(QPoint by, Qt::KeyboardModifiers modifiers = {}) const;
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// A capital letter is typed with Shift.
    void type(std::string_view keys) const;
    /// One of this viewport's tool bars.
    void pressButton(const QString& name) const;

private:
    void send(QTest::MouseAction action, QPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) const;

    Editor& editor_;
};

} // namespace raystage
