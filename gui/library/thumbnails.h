#pragma once

#include "gui/common/job_queue.h"
#include "gui/library/thumbnail_cache.h"
#include "gui/library/tile_model.h"

#include <QCache>
#include <QTimer>

namespace raystage {

class TileView;

/// Finds pictures for the rows that are on the screen. Those that are cached come at once. The others are rendered one
/// at a time while the editor is at rest, and any input stops that.
class Thumbnails : public QObject {
    Q_OBJECT
public:
    /// `isEditorBusy` tells of the work that goes on without input.
    Thumbnails(QWidget& window, std::function<bool()> isEditorBusy);

    /// The newest there is, which may be of the subject as it was.
    Thumbnail of(const QString& key) const;
    /// For a view to call whenever it shows other rows.
    void serve(TileView& view);
    /// Stops rendering until the editor has been at rest for a moment.
    void giveWay();
    /// Looks at the images' files again.
    void forget();

    bool isRendering() const { return renderer_.isBusy() && !renderer_.isCancelling(); }
    /// Whether each row on the screen has its picture.
    bool isComplete() const;

signals:
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Entry {
        Entity subject;
        std::optional<Scene> toRender;
        Thumbnail thumbnail;
    };

    std::vector<Tile> tilesOnScreen() const;
    Entry* entryFor(const Tile& tile) const;
    void step();
    void lookUp(const std::vector<Tile>& tiles);
    void render(const Tile& tile, const Scene& preview);

    std::function<bool()> isEditorBusy_;
    ThumbnailCache cache_;
    QCache<QString, Entry> entries_{1000};
    QList<TileView*> views_;
    QTimer stepSoon_, rest_;
    JobQueue finder_, renderer_;
};

} // namespace raystage
