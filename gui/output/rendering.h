#pragma once

#include "render/engine/final_render.h"
#include "render/image/view_transform.h"

#include <QIcon>
#include <QImage>

namespace raystage {

/// A picture, with what is known of how it was made.
struct Rendering {
    RenderResult result;
    Mode mode;
    QString title;
    bool wasCancelled = false;

    Look lookUnder(const Scene& scene) const { return lookOf(scene.render(), mode); }
    std::size_t byteCount() const;
};

using SharedRendering = std::shared_ptr<const Rendering>;

/// Whoever lets go of it last, a worker frees it: that takes long for a large picture.
SharedRendering share(Rendering rendering);

/// A render that is ready to be shown.
struct FinishedRender {
    SharedRendering rendering;
    Look look; ///< of the images
    QImage image, thumbnail;
};

/// What an image filter that is missing, or that fails, does to a render.
enum class BadFilter { Warns, Fails };

/// Renders a scene that is complete, and passes the picture through its filters. The tokens are `renderScene`'s.
FinishedRender renderAndFinish(const Scene& scene, const QString& title, const RenderObserver& observer,
                               const std::stop_token& stop, const std::stop_token& finish, BadFilter badFilter);

QImage toImage(const Picture& picture, const Look& look);

/// One that keeps its colours when it is selected.
QIcon untintedIcon(const QPixmap& pixmap);

/// "12 samples · 3 s left", or what else a render is doing. There is no progress while it prepares.
QString describeProgress(const std::optional<Progress>& progress);

inline constexpr QSize thumbnailSize(80, 45);

} // namespace raystage
