#pragma once

#include "scenegraph/model/scene.h"

#include <QImage>

#include <stop_token>

namespace raystage {

struct Thumbnail {
    QImage image;
    QString problem; ///< such as an image that cannot be read
};

/// Renders previews, and keeps the pictures on disk by their content and the program's version. For a worker.
class ThumbnailCache {
public:
    /// In the user's cache folder.
    ThumbnailCache();
    /// The pictures that were used longest ago make way once there are more than `mostFiles`.
    ThumbnailCache(QString folder, int mostFiles) : folder_(std::move(folder)), mostFiles_(mostFiles) {}

    /// Null if it is not there.
    QImage find(const Scene& preview) const;
    /// Only a finished picture with no problem is kept. A stop throws Cancelled.
    Thumbnail render(const Scene& preview, const std::stop_token& stop) const;

private:
    QString fileOf(const Scene& preview) const;
    void store(const QString& file, const QImage& image) const;

    QString folder_;
    int mostFiles_;
};

} // namespace raystage
