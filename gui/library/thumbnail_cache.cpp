#include "gui/library/thumbnail_cache.h"

#include "gui/common/plain_text.h"
#include "gui/output/rendering.h"
#include "scenegraph/presets/previews.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace raystage {

ThumbnailCache::ThumbnailCache()
    : ThumbnailCache(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/raystage/thumbnails",
                     2000) {}

QString ThumbnailCache::fileOf(const Scene& preview) const {
    return folder_ + '/' + toQt(digestOfBytes(RAYSTAGE_VERSION + digestOfPreview(preview))) + ".png";
}

QImage ThumbnailCache::find(const Scene& preview) const {
    QFile file(fileOf(preview));
    QImage image;
    if (file.open(QIODevice::ReadOnly) && image.load(&file, "png"))
        file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    return image;
}

Thumbnail ThumbnailCache::render(const Scene& preview, const std::stop_token& stop) const {
    const QString file = fileOf(preview);
    try {
        const RenderResult result = renderScene(preview, {}, stop);
        if (stop.stop_requested())
            throw Cancelled();
        const QImage image =
            toImage(result.picture, lookOf(preview.render(), Mode::Path)).convertToFormat(QImage::Format_RGB32);
        if (!result.warnings.empty())
            return {image, toQt(result.warnings.front())};
        store(file, image);
        return {image};
    } catch (const Error& error) {
        return {{}, error.what()};
    }
}

/// A cache that cannot be written only costs time.
void ThumbnailCache::store(const QString& file, const QImage& image) const {
    QDir folder(folder_);
    QSaveFile device(file);
    if (!folder.mkpath(".") || !device.open(QIODevice::WriteOnly) || !image.save(&device, "png") || !device.commit())
        return;
    for (const QString& stale : folder.entryList({"*.png"}, QDir::Files, QDir::Time).mid(mostFiles_))
        folder.remove(stale);
}

} // namespace raystage
