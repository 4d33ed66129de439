#pragma once

#include "gui/output/rendering.h"

#include <QAbstractListModel>

namespace raystage {

/// The finished pictures, newest first, for as long as they fit in a budget of memory.
class RenderHistory : public QAbstractListModel {
    Q_OBJECT
public:
    void setBudget(std::size_t bytes) { budget_ = bytes; }

    /// To make room, the oldest go, and those that are safe in a file go first. The new one and `spared` always stay.
    void add(const FinishedRender& render, const SharedRendering& spared);
    void noteWritten(const SharedRendering& rendering);
    int unwrittenCount() const;

    const SharedRendering& at(int row) const { return entries_[row].rendering; }
    /// -1 if it is not there.
    int rowOf(const SharedRendering& rendering) const;
    void remove(int row);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(entries_.size()); }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Entry {
        SharedRendering rendering;
        QIcon thumbnail;
        bool isWritten = false;
    };

    bool isOverBudget() const;

    std::vector<Entry> entries_;
    std::size_t budget_ = std::size_t(1) << 30;
};

/// "10:15:00 Front · 1920 × 1080 · 64 samples · 12 s".
QString describeRendering(const Rendering& rendering);

} // namespace raystage
