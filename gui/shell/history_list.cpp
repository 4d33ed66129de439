#include "gui/shell/installers.h"

#include <QListWidget>

namespace raystage {
namespace {

/// A row for each state that undo and redo can reach. Choosing one goes there.
class HistoryList : public QListWidget {
public:
    explicit HistoryList(Document& document) : history_(document.history()), document_(document) {
        setObjectName("history");
        setFrameShape(NoFrame);
        setUniformItemSizes(true);
        connect(&history_, &History::changed, this, &HistoryList::refresh);
        // The selection, not the current row, which also moves when the list only gets the focus.
        connect(this, &QListWidget::itemSelectionChanged, this, [this] {
            if (!isBusy_ && !selectedIndexes().isEmpty())
                travelTo(selectedIndexes().front().row());
        });
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void travelTo(int position) {
        document_.inTurn([this, position] {
            history_.travelTo(position);
            refresh();
        });
    }

    void refresh() {
        if (!isVisible() || std::exchange(isBusy_, true))
            return;
        while (count() > history_.count() + 1)
            delete item(count() - 1);
        for (int row = 0; row <= history_.count(); ++row) {
            QListWidgetItem* line = row < count() ? item(row) : new QListWidgetItem(this);
            line->setText(row == 0 ? QObject::tr("Original") : history_.nameOf(row - 1));
            line->setForeground(row > history_.position() ? palette().placeholderText() : palette().text());
        }
        setCurrentRow(history_.position(), QItemSelectionModel::ClearAndSelect);
        isBusy_ = false;
    }

    History& history_;
    Document& document_;
    bool isBusy_ = false;
};

} // namespace

void installHistory(const Workbench& bench) {
    bench.addDock("historyDock", QObject::tr("Undo History"), new HistoryList(bench.document));
}

} // namespace raystage
