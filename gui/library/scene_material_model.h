#pragma once

#include "gui/document/document.h"
#include "gui/library/tile_model.h"
#include "scenegraph/presets/material_uses.h"

namespace raystage {

/// The scene's materials that match a search, by name, with their use counts. The list is worked out on a worker.
class SceneMaterialModel : public TileModel {
    Q_OBJECT
public:
    SceneMaterialModel(Document& document, QObject* parent);

    /// Catches up with the document, if need be.
    void follow();
    void setSearch(const QString& search);
    bool isUpToDate() const { return !isStale_ && !worker_.isBusy(); }

    const Entity& materialAt(int row) const { return rows_.scene.at(rows_.ids[row]); }
    /// Invalid if it is not listed.
    QModelIndex indexOf(Id material) const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(rows_.ids.size()); }
    Tile tileAt(int row) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QMimeData* mimeData(const QModelIndexList& rows) const override;

private:
    struct Rows {
        Scene scene;
        std::vector<Id> ids;
        std::vector<int> uses;
    };
    struct Lister;

    void show(Rows rows);

    Document& document_;
    Rows rows_;
    QString search_;
    bool isStale_ = true;
    std::shared_ptr<Lister> lister_; ///< only the worker looks inside
    JobQueue worker_;
};

} // namespace raystage
