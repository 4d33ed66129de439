#pragma once

#include "gui/shell/main_window.h"
#include "gui/viewport/viewport.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

class QAbstractItemView;
class QDockWidget;
class QMimeData;

namespace raystage {

/// A real main window, and the things that a user does to it. A step that cannot be done fails the test.
class Editor {
public:
    /// Autosaves go to `state`, or else to a folder of its own; the other XDG folders are its config, data and cache.
    /// To keep pictures small and tests quick, the window is small and the docks on its left start closed.
    explicit Editor(const Scratch* state = nullptr);

    Scratch scratch;
    Scratch ownState;
    std::filesystem::path stateFolder;
    Document document;
    MainWindow window{document};

    const Scene& scene() const { return document.scene(); }
    const Entity& named(const std::string& name) const { return raystage::named(scene(), name); }
    Viewport& viewport() const { return find<Viewport>(); }

    /// The one with this name that is on the screen; with no name, the first of its type.
    template <class Widget>
    Widget& find(const QString& name = {}) const {
        Widget* found = nullptr;
        const auto look = [&] {
            for (Widget* widget : window.findChildren<Widget*>())
                if (!found && (name.isEmpty() || widget->objectName() == name) && widget->isVisible())
                    found = widget;
            return found != nullptr;
        };
        // Forms follow the document in the next turn of the event loop.
        QCoreApplication::processEvents();
        QVERIFY2(QTest::qWaitFor(look), qPrintable("not on the screen: " + name));
        return *found;
    }
    bool shows(const QString& name) const;

    /// Opens a dock, such as "libraryDock", in front of those that it is tabbed with.
    QDockWidget& showDock(const QString& name);
    void trigger(const QString& action);
    void click(const QString& button);
    void type(const QString& field, const QString& text);
    void choose(const QString& comboBox, const QString& item);
    void showTab(const QString& title);
    void selectInOutliner(const std::string& name, Qt::KeyboardModifiers modifiers = {});

    /// Answers the file dialog that is open. `type` is how the name of a file type starts.
    void chooseFile(const std::filesystem::path& file, const QString& type = {});
    /// Answers the one message box that is open, and returns its text.
    QString answer(QMessageBox::StandardButton button);
    /// Returns whether the widget took it.
    static bool drop(QWidget& widget, QPoint at, const QMimeData& data);
    static void dropFiles(QWidget& widget, const Paths& files);

    /// Starts from this scene, as if it had been opened, with a picture that is quick to render.
    void load(const Edits& edits);
    void importCrate();
    void waitForJobs();
    void waitForViewport();
    void waitForRender();
};

void clickRow(QAbstractItemView& view, int row, Qt::KeyboardModifiers modifiers = {});

/// A 1 m box.
Add boxAt(Id id, const std::string& name, glm::dvec3 position, Id parent = Id::None);

} // namespace raystage
