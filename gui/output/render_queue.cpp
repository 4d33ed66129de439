#include "gui/output/render_queue.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "render/image/export.h"
#include "scenegraph/io/image_files.h"
#include "scenegraph/queue/file_names.h"

#include <algorithm>

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// Throws unless the item's file may be written, and can be.
fs::path prepareFile(const QueueItem& item) {
    fs::path file = makeWayFor(*item.folder, item.job.file);
    if (std::error_code unknown; !item.mayReplace && fs::exists(file, unknown))
        throw Error("{}: it has appeared since the queue was started, and was left as it is", file.string());
    ImageFiles::of(*item.scene).refuseToReplace(file);
    checkExportable(file, item.scene->render().get(keys::render::width),
                    item.scene->render().get(keys::render::height));
    return file;
}

} // namespace

RenderQueue::RenderQueue(QObject* parent) : QAbstractTableModel(parent) {
    connect(&worker_, &JobQueue::failed, this, [this](const QString& message) {
        const std::shared_ptr<QueueItem> item = active_;
        finish(item->state == State::Rendering ? State::Failed : State::Unwritten, message);
        if (item->state == State::Unwritten)
            emit writeFailed(item);
    });
    // A render that is stopped before it has a picture gives no result.
    connect(&worker_, &JobQueue::changed, this, [this] {
        if (active_ && !worker_.isBusy())
            finish(State::Cancelled);
    });
}

void RenderQueue::enqueue(const QueueItems& items) {
    if (const auto count = int(std::ranges::count(items, -1, &QueueItem::row)); count > 0) {
        beginInsertRows({}, rowCount(), rowCount() + count - 1);
        for (const auto& item : items)
            if (item->row < 0) {
                item->row = rowCount();
                items_.push_back(item);
            }
        endInsertRows();
    }
    startNext();
}

void RenderQueue::cancel(const QueueItems& items) {
    for (const auto& item : items) {
        if (item != active_ && item->isPending())
            item->state = State::Cancelled;
        else if (item == active_ && !finish_.request_stop() && item->state == State::Rendering)
            worker_.cancel();
    }
    startNext();
}

void RenderQueue::clearFinished() {
    beginResetModel();
    QueueItems before = items_;
    for (int row = 0; const auto& item : items_)
        item->row = item->isPending() ? row++ : -1;
    std::erase_if(items_, [](const auto& item) { return item->row < 0; });
    freeElsewhere(std::move(before));
    endResetModel();
    emit changed();
}

void RenderQueue::startNext() {
    const auto next = std::ranges::find(items_, State::Waiting, &QueueItem::state);
    if (active_ || next == items_.end() || std::ranges::count(items_, State::Unwritten, &QueueItem::state) > 0)
        return announceChanges();
    active_ = *next;
    finish_ = {};
    progress_.reset();
    clock_.start();
    if (active_->kept)
        return write();
    worker_.add(
        tr("Render"), [item = *active_](const auto&) { return prepareFile(item); },
        [this](const auto&) { finish_.stop_requested() ? finish(State::Cancelled) : render(); });
    enter(State::Checking);
}

void RenderQueue::render() {
    const RenderObserver observer{[this](const Progress& progress) {
        const auto show = [this, progress] {
            progress_ = progress;
            emit dataChanged(index(active_->row, StatusColumn), index(active_->row, StatusColumn));
        };
        QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
    }};
    worker_.add(
        tr("Render"),
        [item = *active_, observer, finish = finish_.get_token()](const std::stop_token& stop) {
            Scene scene = sceneOfJob(*item.scene, item.job);
            if (!pictureFormatOf(item.job.file).hasPasses)
                scene = applyEdits(scene, {Set{Id::Render, &keys::render::passes}}).scene;
            return renderAndFinish(scene, toQt(item.job.file.string()), observer, stop, finish, BadFilter::Fails);
        },
        [this](const FinishedRender& render) {
            active_->picture = render.rendering;
            emit rendered(render);
            if (render.rendering->wasCancelled)
                return finish(State::Cancelled);
            active_->kept = render.rendering;
            write();
        },
        LateResult::Keep);
    enter(State::Rendering);
}

void RenderQueue::write() {
    worker_.add(
        tr("Render"),
        [item = *active_, stop = finish_.get_token()](const auto&) {
            exportPicture(item.kept->result.picture, prepareFile(item),
                          {item.kept->lookUnder(*item.scene), item.scene->render().get(keys::render::bitDepth)}, stop);
            return item.kept;
        },
        [this](const SharedRendering& rendering) {
            active_->kept = {};
            emit written(rendering);
            finish(State::Done, describeDuration(double(clock_.elapsed()) / 1000));
        });
    enter(State::Writing);
}

void RenderQueue::enter(State state) {
    active_->state = state;
    announceChanges();
}

void RenderQueue::finish(State state, const QString& note) {
    active_->state = state;
    active_->note = note;
    active_ = {};
    startNext();
    if (std::ranges::none_of(items_, &QueueItem::isPending))
        emit emptied();
}

void RenderQueue::announceChanges() {
    if (!items_.empty())
        emit dataChanged(index(0, StatusColumn), index(rowCount() - 1, StatusColumn));
    emit changed();
}

QString RenderQueue::summary() const {
    const auto count = [&](State state) { return std::ranges::count(items_, state, &QueueItem::state); };
    if (items_.empty())
        return {};
    QStringList parts{tr("%1 of %2 written").arg(count(State::Done)).arg(items_.size())};
    if (count(State::Failed) > 0)
        parts << tr("%1 failed").arg(count(State::Failed));
    if (count(State::Unwritten) > 0)
        parts << tr("on hold: retry or cancel");
    return parts.join(" · ");
}

QString RenderQueue::statusOf(const QueueItem& item) const {
    switch (item.state) {
    case State::Waiting:
        return tr("Waiting");
    case State::Checking:
    case State::Rendering:
        return finish_.stop_requested() ? tr("Stopping…") : describeProgress(progress_);
    case State::Writing:
        return tr("Writing…");
    case State::Done:
        return tr("Done in %1").arg(item.note);
    case State::Unwritten:
        return tr("Not written: %1").arg(item.note);
    case State::Failed:
        return tr("Failed: %1").arg(item.note);
    case State::Cancelled:
        return tr("Cancelled");
    case State::Skipped:
        break;
    }
    return tr("Skipped: the file exists");
}

QVariant RenderQueue::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const QueueItem& item = *items_[index.row()];
    const bool isFile = index.column() == FileColumn;
    if (role == Qt::DisplayRole)
        return isFile ? toQt(item.job.file.string()) : statusOf(item);
    if (role == Qt::ToolTipRole)
        return plainToolTip(isFile ? toQt(item.file().string()) : statusOf(item));
    if (role == Qt::DecorationRole && !isFile && (item.state == State::Unwritten || item.state == State::Failed))
        return iconNamed("warning");
    if (role == progressRole && !isFile && item.state == State::Rendering && progress_)
        return progress_->fraction;
    return {};
}

QVariant RenderQueue::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return section == FileColumn ? tr("File") : tr("Status");
}

} // namespace raystage
