#include "gui/viewport/inspector/ray_table.h"

#include "gui/common/plain_text.h"
#include "gui/viewport/drawing.h"
#include "gui/viewport/overlays.h"

#include <QColorSpace>
#include <QColorTransform>

#include <cmath>

namespace raystage {

void RayTable::setRays(const Scene& scene, std::vector<TracedRay> rays) {
    beginResetModel();
    scene_ = scene;
    rays_ = std::move(rays);
    endResetModel();
}

QString RayTable::describe(glm::dvec3 color) {
    return QString("%1  %2  %3").arg(color.r, 0, 'f', 3).arg(color.g, 0, 'f', 3).arg(color.b, 0, 'f', 3);
}

QString RayTable::endOf(const TracedRay& ray) const {
    const Entity* node = scene_.find(ray.node);
    if (ray.kind == RayKind::Shadow && ray.isBlocked)
        return node ? tr("blocked by %1").arg(displayName(*node)) : tr("blocked");
    if (node)
        return displayName(*node);
    if (!std::isfinite(ray.length))
        return ray.kind == RayKind::Shadow ? tr("the sun or the sky") : tr("the environment");
    return ray.normal == glm::dvec3(0) || ray.kind == RayKind::Shadow ? tr("a light") : tr("the ground");
}

QString RayTable::textOf(const TracedRay& ray, int column) const {
    switch (column) {
    case Ray:
        return std::array{
            tr("Camera"), tr("Reflection"), tr("Refraction"), tr("Diffuse"), tr("Cut-out"), tr("Shadow")}[std::size_t(
            ray.kind)];
    case Depth:
        return QString::number(ray.depth);
    case Object:
        return endOf(ray);
    case Material:
        return scene_.find(ray.material) ? displayName(scene_.at(ray.material)) : QString();
    case Length:
        return std::isfinite(ray.length) ? tr("%1 m").arg(ray.length, 0, 'g', 4) : "∞";
    default:
        return describe(ray.contribution);
    }
}

QVariant RayTable::data(const QModelIndex& index, int role) const {
    const TracedRay& ray = rays_[index.row()];
    if (role == Qt::DisplayRole)
        return textOf(ray, index.column());
    if (role == Qt::DecorationRole && index.column() == Ray)
        return ray.isBlocked ? axisColors[0] : colorOf(ray.kind);
    if (role == Qt::DecorationRole && index.column() == Contribution) {
        const glm::vec3 linear = clamp(ray.contribution, 0.0, 1.0);
        return QColorSpace(QColorSpace::SRgbLinear)
            .transformationToColorSpace(QColorSpace::SRgb)
            .map(QColor::fromRgbF(linear.r, linear.g, linear.b));
    }
    return {};
}

QVariant RayTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || role != Qt::DisplayRole)
        return QAbstractTableModel::headerData(section, orientation, role);
    return std::array{tr("Ray"), tr("Depth"), tr("Ends on"), tr("Material"), tr("Length"), tr("Adds (R G B)")}[section];
}

} // namespace raystage
