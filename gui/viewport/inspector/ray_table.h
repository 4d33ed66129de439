#pragma once

#include "render/engine/inspection.h"
#include "scenegraph/model/scene.h"

#include <QAbstractTableModel>

namespace raystage {

/// A row for each ray of one sample.
class RayTable : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { Ray, Depth, Object, Material, Length, Contribution, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    const std::vector<TracedRay>& rays() const { return rays_; }
    void setRays(const Scene& scene, std::vector<TracedRay> rays);
    /// Red, green and blue.
    static QString describe(glm::dvec3 color);

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : int(rays_.size()); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textOf(const TracedRay& ray, int column) const;
    QString endOf(const TracedRay& ray) const;

    Scene scene_;
    std::vector<TracedRay> rays_;
};

} // namespace raystage
