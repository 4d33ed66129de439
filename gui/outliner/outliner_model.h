#pragma once

#include "gui/document/document.h"
#include "scenegraph/arrange/search.h"

#include <QAbstractItemModel>
#include <QIcon>
#include <QItemSelection>

#include <unordered_map>

namespace raystage {

/// The hierarchy as an item model. It follows the document by the smallest changes, so views keep their state.
class OutlinerModel : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Column { NameColumn, VisibleColumn, ColumnCount };

    OutlinerModel(Document& document, QObject* parent);

    static Id idOf(const QModelIndex& index) { return static_cast<Id>(index.internalId()); }
    QModelIndex indexOf(Id id, int column = NameColumn) const;
    /// While this holds, rows come and go because of the document and not because of the user.
    bool isUpdating() const { return isUpdating_; }
    /// The rows of those of the nodes that have one. The nodes must be in ID order. None if the rows are so
    /// scattered that a selection model would be slow with them.
    std::optional<QItemSelection> rowsOf(const std::vector<Id>& nodes) const;
    /// After a large change, the rows are those of the earlier scene until a worker has listed the new one.
    bool isListing() const { return isListing_; }

    /// Once a worker has found them, only the nodes that match and those above them are listed. No words list all.
    void search(const QString& words);
    /// Null unless the rows are those of a search.
    const FoundNodes* found() const { return found_ ? &*found_ : nullptr; }
    /// Selects all that the present words find, listed or not.
    void selectMatches();

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return ColumnCount; }
    bool hasChildren(const QModelIndex& parent) const override { return rowCount(parent) > 0; }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool canDropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                         const QModelIndex& parent) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

signals:
    /// The rows have caught up with the scene or the search.
    void updated();

private:
    /// The rows as views know them, which during an update are those of neither scene.
    struct Item {
        Id parent = Id::None;
        std::vector<Id> children; ///< in ID order
    };

    using Items = std::unordered_map<Id, Item>;

    /// Adds a node and what is under it, but for the branches that are there already.
    static void list(Items& items, const Scene& scene, Id node, Id parent);
    static Items listAll(const Scene& scene);

    const Scene& sceneToList() const { return found_ ? found_->scene : document_.scene(); }
    void follow();
    void reload();
    /// The rows stay if the hierarchy turns out to be that of `listed`.
    void listInBackground(const std::optional<Scene>& listed);
    void stopListing();
    void replaceRows(const Scene& scene, Items items);
    void update();
    void place(const std::vector<Id>& nodes);
    void insert(Id parent, std::span<const Id> nodes);
    void move(Id node, Id parent);
    void remove(Id parent, std::span<const Id> nodes);
    void forget(Id node);
    int rowFor(Id node, Id parent) const;

    Document& document_;
    Scene scene_, previous_;
    Items items_;
    bool isUpdating_ = false, isListing_ = false;
    std::array<QIcon, kindCount> kindIcons_;
    QIcon shownIcon_, hiddenIcon_;
    std::string words_, wordsListed_;
    std::optional<FoundNodes> found_;
    JobQueue searcher_, lister_;
};

} // namespace raystage
