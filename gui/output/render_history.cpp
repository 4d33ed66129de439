#include "gui/output/render_history.h"

#include "gui/common/plain_text.h"

#include <algorithm>

namespace raystage {

void RenderHistory::add(const FinishedRender& render, const SharedRendering& spared) {
    beginInsertRows({}, 0, 0);
    entries_.insert(entries_.begin(), {render.rendering, untintedIcon(QPixmap::fromImage(render.thumbnail))});
    endInsertRows();
    for (const bool onlyWritten : {true, false})
        for (int row = rowCount() - 1; row > 0 && isOverBudget(); --row)
            if (at(row) != spared && (entries_[row].isWritten || !onlyWritten))
                remove(row);
}

bool RenderHistory::isOverBudget() const {
    constexpr std::size_t mostPictures = 50;
    std::size_t bytes = 0;
    for (const Entry& entry : entries_)
        bytes += entry.rendering->byteCount();
    return bytes > budget_ || entries_.size() > mostPictures;
}

void RenderHistory::noteWritten(const SharedRendering& rendering) {
    if (const int row = rowOf(rendering); row >= 0)
        entries_[row].isWritten = true;
}

int RenderHistory::unwrittenCount() const {
    return int(std::ranges::count(entries_, false, &Entry::isWritten));
}

int RenderHistory::rowOf(const SharedRendering& rendering) const {
    const auto found = std::ranges::find(entries_, rendering, &Entry::rendering);
    return found == entries_.end() ? -1 : int(found - entries_.begin());
}

void RenderHistory::remove(int row) {
    beginRemoveRows({}, row, row);
    entries_.erase(entries_.begin() + row);
    endRemoveRows();
}

QVariant RenderHistory::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Entry& entry = entries_[index.row()];
    if (role == Qt::DecorationRole)
        return entry.thumbnail;
    if (role == Qt::AccessibleTextRole)
        return entry.rendering->title;
    if (role == Qt::ToolTipRole)
        return plainToolTip(describeRendering(*entry.rendering));
    return {};
}

QString describeRendering(const Rendering& rendering) {
    const RenderResult& result = rendering.result;
    QStringList parts{rendering.title,
                      RenderHistory::tr("%1 × %2").arg(result.picture.width).arg(result.picture.height),
                      RenderHistory::tr("%1 samples").arg(result.samples), describeDuration(result.seconds)};
    if (rendering.wasCancelled)
        parts << RenderHistory::tr("cancelled");
    return parts.join(" · ");
}

} // namespace raystage
