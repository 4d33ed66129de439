#include "tests/gui/editor.h"

#include "gui/common/theme.h"
#include "gui/common/user_settings.h"
#include "gui/outliner/outliner.h"
#include "gui/output/final_render.h"
#include "gui/properties/property_editor.h"
#include "gui/shell/workbench.h"
#include "tests/support/models.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>

namespace raystage {
namespace {

std::filesystem::path useAsUserFolders(const Scratch& folder) {
    qputenv("XDG_STATE_HOME", folder.path().c_str());
    qputenv("XDG_CONFIG_HOME", (folder / "config").c_str());
    qputenv("XDG_DATA_HOME", (folder / "data").c_str());
    qputenv("XDG_CACHE_HOME", (folder / "cache").c_str());
    // QSettings reads the environment only once.
    for (const auto format : {QSettings::NativeFormat, QSettings::IniFormat})
        QSettings::setPath(format, QSettings::UserScope, (folder / "config").c_str());
    [[maybe_unused]] static const bool isThemed = (applyTheme(), true);
    return folder.path();
}

} // namespace

Editor::Editor(const Scratch* state) : stateFolder(useAsUserFolders(state ? *state : ownState)) {
    if (!userSettings().contains("window/geometry")) {
        for (QDockWidget* dock : window.findChildren<QDockWidget*>())
            if (window.dockWidgetArea(dock) == Qt::LeftDockWidgetArea)
                dock->hide();
        window.resize(760, 700);
    }
    window.show();
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

QDockWidget& Editor::showDock(const QString& name) {
    auto* dock = window.findChild<QDockWidget*>(name);
    QVERIFY2(dock, qPrintable("the window has no " + name));
    if (window.dockWidgetArea(dock) == Qt::LeftDockWidgetArea)
        window.resize(window.size().expandedTo({1050, 0}));
    bringForward(dock);
    QCoreApplication::processEvents();
    return *dock;
}

bool Editor::shows(const QString& name) const {
    QCoreApplication::processEvents();
    return std::ranges::any_of(window.findChildren<QWidget*>(name), &QWidget::isVisible);
}

void Editor::trigger(const QString& action) {
    QCoreApplication::processEvents();
    auto* found = window.findChild<QAction*>(action);
    QVERIFY2(found && found->isEnabled(), qPrintable(action + " is not on offer"));
    found->trigger();
}

void Editor::click(const QString& button) {
    auto& found = find<QAbstractButton>(button);
    // A check box may be far wider than its tick and its text.
    QTest::mouseClick(&found, Qt::LeftButton, {}, {6, found.height() / 2});
}

void Editor::type(const QString& field, const QString& text) {
    auto& found = find<QWidget>(field);
    found.setFocus();
    QTest::keyClick(&found, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&found, text);
    QTest::keyClick(&found, Qt::Key_Return);
}

void Editor::choose(const QString& comboBox, const QString& item) {
    auto& box = find<QComboBox>(comboBox);
    const int row = box.findText(item);
    QVERIFY2(row >= 0, qPrintable(item + " is not on offer"));
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(row, 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
}

void Editor::showTab(const QString& title) {
    QTabBar* tabs = find<PropertyEditor>().tabBar();
    for (int tab = 0; tab < tabs->count(); ++tab)
        if (tabs->tabText(tab) == title)
            QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
    QCOMPARE(tabs->tabText(tabs->currentIndex()), title);
}

void Editor::selectInOutliner(const std::string& name, Qt::KeyboardModifiers modifiers) {
    auto& outliner = find<Outliner>();
    const QModelIndex index = outliner.findChild<OutlinerModel*>()->indexOf(named(name).id);
    outliner.scrollTo(index);
    QTest::mouseClick(outliner.viewport(), Qt::LeftButton, modifiers, outliner.visualRect(index).center());
}

void Editor::chooseFile(const std::filesystem::path& file, const QString& type) {
    auto& dialog = find<QFileDialog>();
    if (!type.isEmpty()) {
        const QStringList filters = dialog.nameFilters().filter(type);
        QCOMPARE(filters.size(), 1);
        dialog.selectNameFilter(filters.front());
    }
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    name->setText(file.c_str());
    QTest::keyClick(name, Qt::Key_Return);
    QVERIFY(!dialog.isVisible());
}

QString Editor::answer(QMessageBox::StandardButton button) {
    auto& box = find<QMessageBox>();
    QCOMPARE(std::ranges::count_if(window.findChildren<QMessageBox*>(), &QWidget::isVisible), 1);
    QCOMPARE(box.textFormat(), Qt::PlainText);
    QVERIFY2(box.button(button), qPrintable(box.text()));
    QString text = box.text();
    QTest::mouseClick(box.button(button), Qt::LeftButton);
    return text;
}

bool Editor::drop(QWidget& widget, QPoint at, const QMimeData& data) {
    const Qt::DropActions actions = Qt::CopyAction | Qt::MoveAction;
    QDragEnterEvent enter(QPointF(at), actions, &data, Qt::LeftButton, Qt::ShiftModifier);
    QDragMoveEvent move(QPointF(at), actions, &data, Qt::LeftButton, Qt::ShiftModifier);
    QDropEvent drop(at, actions, &data, Qt::LeftButton, Qt::ShiftModifier);
    for (QEvent* event : std::initializer_list<QEvent*>{&enter, &move, &drop})
        QCoreApplication::sendEvent(&widget, event);
    return enter.isAccepted() && move.isAccepted() && drop.isAccepted();
}

void Editor::dropFiles(QWidget& widget, const Paths& files) {
    QList<QUrl> urls;
    for (const std::filesystem::path& file : files)
        urls << QUrl::fromLocalFile(file.c_str());
    QMimeData data;
    data.setUrls(urls);
    QVERIFY(drop(widget, widget.rect().center(), data));
}

void Editor::load(const Edits& edits) {
    Edits all{setTo(Id::Render, keys::render::width, 64), setTo(Id::Render, keys::render::height, 48),
              setTo(Id::Render, keys::render::samples, 2), setTo(Id::Render, keys::render::mode, Mode::Solid)};
    append(all, edits);
    document.replace(applyEdits(Scene(), all).scene, {});
    waitForViewport();
}

void Editor::importCrate() {
    dropFiles(viewport(), {writeFbxModel(scratch)});
    waitForJobs();
}

void Editor::waitForJobs() {
    QTRY_VERIFY(!document.jobs().isBusy());
}

void Editor::waitForViewport() {
    const Viewport& view = viewport();
    QTRY_VERIFY(view.isUpToDate() && view.shown().frame->samples > 0);
}

void Editor::waitForRender() {
    QTRY_VERIFY(window.findChild<QAction*>("render.start")->isEnabled());
}

void clickRow(QAbstractItemView& view, int row, Qt::KeyboardModifiers modifiers) {
    QTRY_VERIFY(row < view.model()->rowCount());
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers,
                      view.visualRect(view.model()->index(row, 0)).center());
}

Add boxAt(Id id, const std::string& name, glm::dvec3 position, Id parent) {
    return {Entity(Kind::Box, id, parent).set(keys::name, name).set(keys::node::position, position)};
}

} // namespace raystage
