#include "gui/output/queue_panel.h"

#include "gui/common/panel.h"
#include "gui/common/plain_text.h"
#include "gui/output/claimed_keys.h"
#include "gui/output/queue_form.h"
#include "gui/shell/file_flow.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTreeView>
#include <QUrl>

namespace raystage {
namespace {

/// Fills the status cell from the left as its picture gets on.
class ProgressDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const double fraction = index.data(RenderQueue::progressRole).toDouble();
        painter->fillRect(QRectF(option.rect.x(), option.rect.bottom() - 1, fraction * option.rect.width(), 2),
                          option.palette.accent());
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.column() == RenderQueue::StatusColumn)
            option->textElideMode = Qt::ElideRight;
    }
};

QTreeView* makeTable(RenderQueue& queue) {
    auto* table = new QTreeView;
    table->setObjectName("queue");
    table->setModel(&queue);
    table->setItemDelegate(new ProgressDelegate(table));
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setTextElideMode(Qt::ElideMiddle);
    table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    table->header()->resizeSection(RenderQueue::FileColumn, 165);
    QObject::connect(&queue, &RenderQueue::changed, table, [table, &queue] {
        if (queue.activeRow() >= 0 && !table->underMouse())
            table->scrollTo(queue.index(queue.activeRow(), RenderQueue::FileColumn));
    });
    return table;
}

/// The selected rows, or all of them.
QueueItems chosenIn(const QTreeView& table, const RenderQueue& queue) {
    QueueItems items;
    for (const QItemSelectionRange& range : table.selectionModel()->selection())
        items.insert(items.end(), queue.items().begin() + range.top(), queue.items().begin() + range.bottom() + 1);
    return items.empty() ? queue.items() : items;
}

/// Of the last of the items that is written; empty if none is.
QString writtenFolderOf(const QueueItems& items) {
    const auto last = std::ranges::find(items.rbegin(), items.rend(), QueueItem::State::Done, &QueueItem::state);
    return last == items.rend() ? QString() : toQt((*last)->folder->string());
}

void addRowCommands(QMenu* menu, RenderQueue& queue, QueueFlow& flow, QTreeView* table) {
    const auto chosen = [table, &queue] { return chosenIn(*table, queue); };
    QAction* cancel =
        addCommand(menu, {"queue.cancel", QueueFlow::tr("&Cancel Pictures"), {}, "stop", QueueFlow::tr("Cancel")},
                   [=, &queue] { queue.cancel(chosen()); });
    QAction* retry =
        addCommand(menu, {"queue.retry", QueueFlow::tr("&Retry Pictures"), {}, "reset", QueueFlow::tr("Retry")},
                   [=, &flow] { flow.retry(chosen()); });
    QAction* clear = addCommand(
        menu, {"queue.clear", QueueFlow::tr("C&lear Finished Pictures"), {}, "close", QueueFlow::tr("Clear")},
        [&queue] { queue.clearFinished(); });
    QAction* open = addCommand(
        menu,
        {"queue.openFolder", QueueFlow::tr("&Open Output Folder"), {}, "output_folder", QueueFlow::tr("Open Folder")},
        [=] { QDesktopServices::openUrl(QUrl::fromLocalFile(writtenFolderOf(chosen()))); });
    cancel->setToolTip(QueueFlow::tr("Cancel the selected pictures, or all"));
    retry->setToolTip(QueueFlow::tr("Render the selected pictures again, or all that were not written"));
    const auto update = [=, &queue] {
        QueueItems selected;
        const QueueItems& items = table->selectionModel()->hasSelection() ? selected = chosen() : queue.items();
        cancel->setEnabled(std::ranges::any_of(items, &QueueItem::isPending));
        retry->setEnabled(std::ranges::any_of(items, &QueueItem::canBeRetried));
        clear->setEnabled(!std::ranges::all_of(queue.items(), &QueueItem::isPending));
        open->setEnabled(!writtenFolderOf(items).isEmpty());
    };
    keepUpToDate(table, queue, &RenderQueue::changed, update);
    QObject::connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, table, update);
    claimKeys(*table, {{Qt::Key_Delete, [cancel] { cancel->trigger(); }}});
}

void showResults(const Workbench& bench, RenderQueue& queue, Results& results, QTreeView* table) {
    QObject::connect(&queue, &RenderQueue::rendered, &results,
                     [bench, &results, last = Warnings()](const FinishedRender& render) mutable {
                         results.add(render, false);
                         // Every frame of a turntable would say the same.
                         if (const Warnings& warnings = render.rendering->result.warnings;
                             std::exchange(last, warnings) != warnings)
                             emit bench.document.warned(warnings);
                     });
    QObject::connect(&queue, &RenderQueue::written, &results.history(), &RenderHistory::noteWritten);
    QObject::connect(&queue, &RenderQueue::emptied, table, [bench, &queue] {
        emit bench.document.announced(QueueFlow::tr("Render queue: %1").arg(queue.summary()));
    });
    QObject::connect(table, &QTreeView::activated, table, [bench, &queue, &results](const QModelIndex& index) {
        if (const SharedRendering picture = queue.items()[index.row()]->picture.lock()) {
            results.select(picture);
            bringForward(bench.dock("renderDock"));
        }
    });
}

} // namespace

void installQueue(const Workbench& bench, VariantKeeper& variants, Results& results) {
    auto* queue = new RenderQueue(&bench.window);
    auto* flow = new QueueFlow(bench.document, *queue, &bench.window);
    QTreeView* table = makeTable(*queue);
    QMenu* menu = bench.menu("render");
    addCommand(menu, {"queue.show", QueueFlow::tr("Set &Up the Queue…"), "Shift+F12", "render_queue"},
               [bench] { bringForward(bench.dock("queueDock")); });
    addCommand(menu,
               {"queue.start", QueueFlow::tr("Render the &Queue"), "Ctrl+F12", "render", QueueFlow::tr("Render Queue")},
               [flow, &variants] { variants.whenReadyToRender([flow] { flow->start(); }); });
    bench.files.warnOnClosing([queue] {
        const bool isPending = std::ranges::any_of(queue->items(), &QueueItem::isPending);
        return isPending ? QueueFlow::tr("The render queue has not finished.") : QString();
    });
    addRowCommands(menu->addMenu(QueueFlow::tr("Queued &Pictures")), *queue, *flow, table);
    showResults(bench, *queue, results, table);

    auto* content = new QWidget;
    auto* row = new QHBoxLayout(content);
    row->setContentsMargins({});
    row->setSpacing(0);
    auto* form = new QueueForm(bench.document, *flow);
    form->setMaximumWidth(440);
    row->addWidget(form, 1, Qt::AlignTop);
    row->addWidget(table, 1);
    auto* panel = new QWidget;
    QLabel* status = makePlainLabel("queueStatus");
    layOutPanel(
        *panel,
        actionsNamed(bench.window, {"queue.start", "queue.cancel", "queue.retry", "queue.clear", "queue.openFolder"}),
        {status}, content);
    QDockWidget* dock = bench.addDock("queueDock", QueueFlow::tr("Render Queue"), panel);
    dock->hide();
    QObject::connect(queue, &RenderQueue::changed, status, [=] { status->setText(queue->summary()); });
    QObject::connect(flow, &QueueFlow::started, dock, [dock, &results] {
        results.followNewest();
        bringForward(dock);
    });
}

} // namespace raystage
