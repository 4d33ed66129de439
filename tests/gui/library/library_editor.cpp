#include "tests/gui/library/library_editor.h"

#include "gui/library/library.h"
#include "gui/library/scene_material_model.h"
#include "gui/outliner/outliner.h"

#include <QMenu>
#include <QTabBar>

namespace raystage {
namespace {

Edits room() {
    const Mesh halves(MeshData{.positions = {{-4, 0, -2}, {0, 0, -2}, {0, 0, 2}, {4, 0, -2}},
                               .triangles = {{0, 1, 2}, {1, 3, 2}},
                               .slotEnds = {1, 2}});
    const Id paint{3}, steel{4}, crates{6};
    const auto crate = [&](Id id, const char* name, double x) {
        return Add{boxAt(id, name, {x, 2, 3}, crates).entity.set(keys::shape::materials, {steel})};
    };
    return {Add{Entity(Kind::Material, paint).set(keys::name, "Paint")},
            Add{Entity(Kind::Material, steel).set(keys::name, "Steel").set(keys::material::metallic, 1)},
            Add{Entity(Kind::Mesh, Id{5})
                    .set(keys::name, "Panel")
                    .set(keys::shape::mesh, halves)
                    .set(keys::shape::materials, {paint, steel})},
            Add{Entity(Kind::Group, crates).set(keys::name, "Crates")},
            crate(Id{7}, "Left", -1),
            crate(Id{8}, "Right", 1),
            Add{Entity(Kind::PointLight, Id{9}).set(keys::name, "Lamp")}};
}

} // namespace

LibraryEditor::LibraryEditor(const Scratch* state) : Editor(state) {
    load(room());
    QObject::connect(&document, &Document::warned, &window, [this](const Warnings& news) {
        for (const std::string& warning : news)
            warnings << warning.c_str();
    });
    library();
}

TileView& LibraryEditor::library() {
    showDock("libraryDock");
    auto& view = find<TileView>("libraryView");
    const auto* presets = window.findChild<Library*>();
    QTRY_VERIFY(!presets->presets().empty() && !presets->isLoading());
    return view;
}

TileView& LibraryEditor::sceneMaterials() {
    waitForJobs();
    showDock("sceneMaterialsDock");
    auto& view = find<TileView>("sceneMaterialsView");
    QTRY_VERIFY(static_cast<SceneMaterialModel*>(view.model())->isUpToDate());
    return view;
}

void LibraryEditor::showEnvironments() {
    auto& tabs = find<QTabBar>("libraryTabs");
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(1).center());
}

QStringList LibraryEditor::namesIn(const TileView& view) {
    QStringList names;
    for (int row = 0; row < view.model()->rowCount(); ++row)
        names << view.model()->index(row, 0).data().toString();
    return names;
}

QModelIndex LibraryEditor::rowOf(TileView& view, const QString& name) {
    QTRY_VERIFY2(namesIn(view).contains(name), qPrintable(name));
    const QModelIndex index = view.model()->index(namesIn(view).indexOf(name), 0);
    view.scrollTo(index);
    return index;
}

void LibraryEditor::clickOn(TileView& view, const QString& name, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, centreOf(view, name));
}

void LibraryEditor::doubleClick(TileView& view, const QString& name) {
    clickOn(view, name);
    QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, centreOf(view, name));
    waitForJobs();
}

std::unique_ptr<QMimeData> LibraryEditor::pickUp(TileView& view, const QString& name) {
    const QModelIndex row = rowOf(view, name);
    QVERIFY(view.dragEnabled() && row.flags().testFlag(Qt::ItemIsDragEnabled));
    return std::unique_ptr<QMimeData>(view.model()->mimeData({row}));
}

std::unique_ptr<QMimeData> LibraryEditor::pickUp(const std::filesystem::path& folder) {
    auto data = std::make_unique<QMimeData>();
    data->setUrls({QUrl::fromLocalFile(folder.c_str())});
    return data;
}

QString LibraryEditor::dropOn(QWidget& widget, QPoint at, const QMimeData& data) {
    QDragEnterEvent enter(QPointF(at), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&widget, &enter);
    const auto* hint = window.findChild<QWidget*>("dropHint");
    QString promise = hint ? hint->accessibleName() : QString();
    QDragLeaveEvent leave;
    QCoreApplication::sendEvent(&widget, &leave);
    QVERIFY(!shows("dropHint"));

    QCOMPARE(drop(widget, at, data), !promise.isEmpty());
    QVERIFY(!shows("dropHint"));
    waitForJobs();
    return promise;
}

QString LibraryEditor::dropOnNode(const std::string& name, const QMimeData& data) {
    auto& outliner = find<Outliner>();
    const QModelIndex index = outliner.findChild<OutlinerModel*>()->indexOf(named(name).id);
    outliner.scrollTo(index);
    return dropOn(*outliner.viewport(), outliner.visualRect(index).center(), data);
}

QString LibraryEditor::dropOnSlot(std::size_t slot, const QMimeData& data) {
    waitForViewport();
    Viewport& view = viewport();
    const std::pair wanted(named("Panel").id, slot);
    QList<QPoint> points;
    for (int y = 0; y < view.height(); y += 8)
        for (int x = 0; x < view.width(); x += 8)
            if (view.slotAt(QPointF(x, y)) == wanted)
                points << QPoint(x, y);
    QVERIFY(!points.empty());
    return dropOn(view, points[points.size() / 2], data);
}

void LibraryEditor::chooseFromMenu(TileView& view, QPoint at, const QString& text) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, view.viewport()->mapToGlobal(at));
    QCoreApplication::sendEvent(view.viewport(), &event);
    auto& menu = find<QMenu>();
    const QList<QAction*> actions = menu.actions();
    const auto action =
        std::ranges::find_if(actions, [&](const QAction* one) { return one->text().remove('&').startsWith(text); });
    QVERIFY2(action != actions.end() && (*action)->isEnabled(), qPrintable(text + " is not on offer"));
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(*action).center());
    waitForJobs();
}

QStringList LibraryEditor::materialsOf(const std::string& shape) const {
    QStringList names;
    for (const Id material : named(shape).get(keys::shape::materials))
        names << scene().at(material).name().c_str();
    return names;
}

} // namespace raystage
