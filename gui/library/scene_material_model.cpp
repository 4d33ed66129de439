#include "gui/library/scene_material_model.h"

#include "gui/common/plain_text.h"
#include "gui/common/word_search.h"
#include "gui/library/material_commands.h"

#include <QCollator>

namespace raystage {

struct SceneMaterialModel::Lister {
    /// Nothing if the list is as it was.
    std::optional<Rows> list(const Scene& scene, const QString& search) {
        if (!counts.follow(scene) && search == lastSearch)
            return std::nullopt;
        lastSearch = search;
        std::vector<std::pair<QString, Id>> named;
        for (const Entity* material : scene.all(Kind::Material))
            if (const QString name = displayName(*material); matchesSearch(name, search))
                named.emplace_back(name, material->id);
        QCollator order(QLocale::English); // the C locale has no numeric order
        order.setNumericMode(true);
        std::ranges::stable_sort(named, order, [](const auto& entry) -> const QString& { return entry.first; });
        Rows rows{scene};
        for (const auto& [name, id] : named) {
            rows.ids.push_back(id);
            rows.uses.push_back(counts.of(id));
        }
        return rows;
    }

    UseCounts counts;
    QString lastSearch;
};

SceneMaterialModel::SceneMaterialModel(Document& document, QObject* parent)
    : TileModel(parent), document_(document), lister_(std::make_shared<Lister>()) {
    connect(&document, &Document::sceneChanged, this, [this] { isStale_ = true; });
    connect(&document, &Document::replaced, this, [this] {
        worker_.cancel();
        lister_ = std::make_shared<Lister>();
        show({Scene()});
    });
}

void SceneMaterialModel::follow() {
    if (!std::exchange(isStale_, false))
        return;
    worker_.replaceWaiting([lister = lister_, scene = document_.scene(),
                            search = search_](const auto&) { return lister->list(scene, search); },
                           [this](std::optional<Rows> rows) {
                               if (rows)
                                   show(std::move(*rows));
                           });
}

void SceneMaterialModel::setSearch(const QString& search) {
    search_ = search;
    isStale_ = true;
    follow();
}

void SceneMaterialModel::show(Rows rows) {
    if (rows.ids != rows_.ids) {
        beginResetModel();
        rows_ = std::move(rows);
        return endResetModel();
    }
    rows_ = std::move(rows);
    if (rowCount() > 0)
        emit dataChanged(index(0), index(rowCount() - 1), {Qt::DisplayRole, noteRole});
}

QModelIndex SceneMaterialModel::indexOf(Id material) const {
    return index(int(std::ranges::find(rows_.ids, material) - rows_.ids.begin()));
}

Tile SceneMaterialModel::tileAt(int row) const {
    return {QString::number(qToUnderlying(rows_.ids[row])), materialAt(row), rows_.scene};
}

QVariant SceneMaterialModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    if (role == Qt::DisplayRole || role == Qt::EditRole || role == Qt::ToolTipRole)
        return displayName(materialAt(index.row()));
    if (role != noteRole)
        return {};
    const int uses = rows_.uses[index.row()];
    if (uses == 0)
        return tr("Not used");
    return uses == 1 ? tr("1 use") : tr("%L1 uses").arg(uses);
}

bool SceneMaterialModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const QString name = value.toString().trimmed();
    return index.isValid() && role == Qt::EditRole && !name.isEmpty() &&
           document_.applyInTurn(tr("Rename"), Edits{setTo(rows_.ids[index.row()], keys::name, name.toStdString())});
}

Qt::ItemFlags SceneMaterialModel::flags(const QModelIndex& index) const {
    return TileModel::flags(index).setFlag(Qt::ItemIsEditable, index.isValid());
}

QMimeData* SceneMaterialModel::mimeData(const QModelIndexList& rows) const {
    return new PresetDrag(presetOf(materialAt(rows.front().row())), &document_);
}

} // namespace raystage
