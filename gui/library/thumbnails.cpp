#include "gui/library/thumbnails.h"

#include "gui/library/tile_view.h"
#include "scenegraph/presets/previews.h"

#include <QApplication>
#include <QMouseEvent>

namespace raystage {
namespace {

constexpr std::chrono::milliseconds restBeforeRendering(700);

bool isActivity(const QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseMove:
        return static_cast<const QMouseEvent&>(event).buttons() != Qt::NoButton;
    case QEvent::MouseButtonPress:
    case QEvent::KeyPress:
    case QEvent::Shortcut:
    case QEvent::Wheel:
    case QEvent::NativeGesture:
    case QEvent::DragMove:
    case QEvent::Close:
        return true;
    default:
        return false;
    }
}

} // namespace

Thumbnails::Thumbnails(QWidget& window, std::function<bool()> isEditorBusy)
    : QObject(&window), isEditorBusy_(std::move(isEditorBusy)) {
    rest_.setInterval(restBeforeRendering);
    for (QTimer* timer : {&stepSoon_, &rest_}) {
        timer->setSingleShot(true);
        connect(timer, &QTimer::timeout, this, &Thumbnails::step);
    }
    for (const JobQueue* queue : {&finder_, &renderer_})
        connect(queue, &JobQueue::changed, &stepSoon_, qOverload<>(&QTimer::start));
    qApp->installEventFilter(this);
}

Thumbnail Thumbnails::of(const QString& key) const {
    const Entry* entry = entries_[key];
    return entry ? entry->thumbnail : Thumbnail();
}

void Thumbnails::serve(TileView& view) {
    if (!views_.contains(&view)) {
        views_ << &view;
        connect(&view, &QObject::destroyed, this, [this, gone = &view] { views_.removeOne(gone); });
        giveWay();
    }
    stepSoon_.start();
}

void Thumbnails::forget() {
    entries_.clear();
    emit changed();
}

void Thumbnails::giveWay() {
    rest_.start();
    if (isRendering())
        renderer_.cancel();
}

bool Thumbnails::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (isActivity(*event))
        giveWay();
    return false;
}

std::vector<Tile> Thumbnails::tilesOnScreen() const {
    std::vector<Tile> tiles;
    for (const TileView* view : views_)
        std::ranges::move(view->tilesOnScreen(), std::back_inserter(tiles));
    return tiles;
}

Thumbnails::Entry* Thumbnails::entryFor(const Tile& tile) const {
    Entry* entry = entries_[tile.key];
    return entry && entry->subject == tile.subject ? entry : nullptr;
}

bool Thumbnails::isComplete() const {
    return std::ranges::all_of(tilesOnScreen(),
                               [&](const Tile& tile) { return entryFor(tile) && !entryFor(tile)->toRender; });
}

void Thumbnails::step() {
    const std::vector<Tile> tiles = tilesOnScreen();
    std::vector<Tile> unknown;
    std::ranges::copy_if(tiles, std::back_inserter(unknown), [&](const Tile& tile) { return !entryFor(tile); });
    if (!unknown.empty() && !finder_.isBusy())
        lookUp(unknown);
    if (renderer_.isBusy() || rest_.isActive())
        return;
    for (const Tile& tile : tiles)
        if (const Entry* entry = entryFor(tile); entry && entry->toRender)
            return isEditorBusy_() ? giveWay() : render(tile, *entry->toRender);
}

void Thumbnails::lookUp(const std::vector<Tile>& tiles) {
    const auto find = [tiles, cache = cache_](const std::stop_token& stop) {
        std::vector<std::pair<QString, Entry>> found;
        for (auto tile = tiles.begin(); tile != tiles.end() && !stop.stop_requested(); ++tile) {
            const Scene preview = tile->scene ? previewOf(*tile->scene, tile->subject.id) : previewOf(tile->subject);
            const QImage image = cache.find(preview);
            found.emplace_back(tile->key,
                               Entry{tile->subject, image.isNull() ? std::optional(preview) : std::nullopt, {image}});
        }
        return found;
    };
    finder_.add({}, find, [this](std::vector<std::pair<QString, Entry>> found) {
        for (auto& [key, entry] : found) {
            if (entry.toRender)
                entry.thumbnail.image = of(key).image;
            entries_.insert(key, new Entry(std::move(entry)));
        }
        emit changed();
    });
}

void Thumbnails::render(const Tile& tile, const Scene& preview) {
    renderer_.add(
        {},
        [preview, cache = cache_](const std::stop_token& stop) {
            // A twin in another list may have been rendered meanwhile.
            const QImage image = cache.find(preview);
            return image.isNull() ? cache.render(preview, stop) : Thumbnail{image};
        },
        [this, tile](const Thumbnail& thumbnail) {
            if (Entry* entry = entryFor(tile))
                *entry = {tile.subject, std::nullopt, thumbnail};
            emit changed();
        },
        LateResult::Keep);
}

} // namespace raystage
