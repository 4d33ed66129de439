#include "gui/library/library_panel.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/common/word_search.h"
#include "gui/library/thumbnails.h"
#include "gui/library/tile_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>
#include <QToolButton>

namespace raystage {

class PresetModel : public TileModel {
public:
    using TileModel::TileModel;

    const Preset& at(int row) const { return presets_[row]; }
    void show(std::vector<Preset> presets) {
        beginResetModel();
        presets_ = std::move(presets);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : int(presets_.size()); }
    Tile tileAt(int row) const override { return {toQt(at(row).file.string() + '/' + at(row).name), at(row).entity}; }
    QMimeData* mimeData(const QModelIndexList& rows) const override { return new PresetDrag(at(rows.front().row())); }
    QVariant data(const QModelIndex& index, int role) const override {
        const Preset& preset = at(index.row());
        if (role == Qt::ToolTipRole)
            return toQt(preset.name + '\n' + (preset.file.empty() ? preset.category : preset.file.string()));
        return role == Qt::DisplayRole ? toQt(preset.name) : QVariant();
    }

private:
    std::vector<Preset> presets_;
};

namespace {

/// A folder goes by its last name.
QString titleOf(const QString& category) {
    return category.section('/', -1);
}

bool isOwnMaterial(const Preset* preset) {
    return preset && preset->isMaterial() && !preset->file.empty();
}

} // namespace

LibraryPanel::LibraryPanel(Library& library, Thumbnails& thumbnails, const QList<QAction*>& additions)
    : library_(library), model_(new PresetModel(this)),
      view_(new TileView(*model_, thumbnails, TileView::Layout::Grid)), tabs_(new QTabBar),
      search_(view_->makeSearchField("librarySearch")), categories_(new QComboBox) {
    view_->setObjectName("libraryView");
    view_->setContextMenuPolicy(Qt::CustomContextMenu);
    tabs_->setObjectName("libraryTabs");
    tabs_->addTab(tr("Materials"));
    tabs_->addTab(tr("Environments"));
    tabs_->setDrawBase(false);
    categories_->setObjectName("libraryCategory");
    categories_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    categories_->setMaxVisibleItems(20);
    auto* add = new QToolButton;
    add->setObjectName("libraryAdd");
    add->setIcon(iconNamed("library_add"));
    add->setToolTip(tr("Add your own materials and environments"));
    add->setAutoRaise(true);
    add->setPopupMode(QToolButton::InstantPopup);
    add->addActions(additions);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (const auto& [first, second] : {std::pair<QWidget*, QWidget*>(tabs_, add), {search_, categories_}}) {
        auto* row = new QHBoxLayout;
        row->setContentsMargins(4, 0, 4, 0);
        row->addWidget(first, 1);
        row->addWidget(second, second == add ? 0 : 1);
        layout->addLayout(row);
    }
    layout->addWidget(view_, 1);

    connect(view_, &TileView::seen, &library, &Library::reload, Qt::SingleShotConnection);
    connect(&library, &Library::changed, this, &LibraryPanel::listCategories);
    connect(&library, &Library::extended, this, &LibraryPanel::showCategory);
    connect(tabs_, &QTabBar::currentChanged, this, &LibraryPanel::listCategories);
    connect(tabs_, &QTabBar::currentChanged, search_, &QLineEdit::clear);
    connect(categories_, &QComboBox::activated, this, &LibraryPanel::listPresets);
    connect(search_, &QLineEdit::textChanged, this, &LibraryPanel::listPresets);
    connect(view_, &TileView::chosen, this, [this](int row) { emit chosen(model_->at(row)); });
    connect(view_, &TileView::deleteWanted, this, &LibraryPanel::deleteCurrent);
    connect(view_, &QWidget::customContextMenuRequested, this, &LibraryPanel::showMenu);
}

bool LibraryPanel::showsMaterials() const {
    return tabs_->currentIndex() == 0;
}

void LibraryPanel::listCategories() {
    QStringList names = showsMaterials() ? QStringList(Library::ownCategory()) : QStringList();
    for (const Preset& preset : library_.presets())
        if (preset.isMaterial() == showsMaterials())
            names << toQt(preset.category);
    if (!showsMaterials())
        names << Library::folders();
    names.removeDuplicates();

    const QVariant before = categories_->currentData();
    categories_->clear();
    categories_->addItem(tr("All"), QString());
    for (const QString& name : names)
        categories_->addItem(titleOf(name), name);
    categories_->setCurrentIndex(std::max(0, categories_->findData(before)));
    listPresets();
}

void LibraryPanel::listPresets() {
    const QString category = categories_->currentData().toString(), search = search_->text();
    std::vector<Preset> shown;
    std::ranges::copy_if(library_.presets(), std::back_inserter(shown), [&](const Preset& preset) {
        const QString own = toQt(preset.category);
        return preset.isMaterial() == showsMaterials() && (category.isEmpty() || own == category) &&
               matchesSearch(toQt(preset.name) + ' ' + titleOf(own), search);
    });
    model_->show(std::move(shown));
    if (!search.isEmpty())
        view_->setEmptyText(category.isEmpty() ? tr("Nothing matches.") : tr("Nothing in this category matches."));
    else
        view_->setEmptyText(
            showsMaterials()
                ? tr("Drag one of the scene’s materials here to keep it, or drop a folder of texture maps.")
                : tr("No .hdr or .exr file was found in this folder."));
}

void LibraryPanel::showCategory(const QString& category) {
    tabs_->setCurrentIndex(category == Library::ownCategory() ? 0 : 1);
    search_->clear();
    categories_->setCurrentIndex(categories_->findData(category));
    listPresets();
}

const Preset* LibraryPanel::current() const {
    return view_->selectionModel()->hasSelection() ? &model_->at(view_->currentIndex().row()) : nullptr;
}

void LibraryPanel::deleteCurrent() {
    if (isOwnMaterial(current()))
        library_.remove(*current());
}

void LibraryPanel::showMenu(QPoint position) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const Preset* preset = current();
    if (preset)
        menu->addAction(showsMaterials() ? tr("Apply to Selection") : tr("Light the Scene with This"), this,
                        [this, copy = *preset] { emit chosen(copy); });
    if (isOwnMaterial(preset))
        menu->addAction(tr("Delete from Library…"), this, &LibraryPanel::deleteCurrent);
    if (const QString folder = preset ? toQt(preset->category) : categories_->currentData().toString();
        Library::folders().contains(folder))
        menu->addAction(tr("Remove Folder “%1” from Library").arg(withoutMnemonics(titleOf(folder))), this,
                        [this, folder] { library_.removeFolder(folder); });
    menu->addSeparator();
    menu->addActions(findChild<QToolButton*>("libraryAdd")->actions());
    menu->popup(view_->viewport()->mapToGlobal(position));
}

} // namespace raystage
