#pragma once

#include "gui/outliner/outliner_model.h"

#include <QTimer>
#include <QTreeView>

#include <unordered_set>

namespace raystage {

/// The tree of the scene's nodes. Its selection is the document's.
class Outliner : public QTreeView {
    Q_OBJECT
public:
    explicit Outliner(Document& document);

    void renameSelected();
    /// Also one that has no row yet.
    void expandNode(Id node);
    /// The node in the row under a point of `viewport()`, or None.
    Id nodeAt(QPoint position) const { return model_->idOf(indexAt(position)); }
    QSize sizeHint() const override { return {340, 200}; }

protected:
    /// Only those in sight, since a drag asks at each move of the mouse.
    QModelIndexList selectedIndexes() const override;
    void scrollContentsBy(int dx, int dy) override;
    void updateGeometries() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    bool toggleEyeUnder(const QMouseEvent& event);
    std::vector<Id> selectedNodes() const;
    QModelIndexList rowsInSight() const;
    void followUser(bool startsAfresh);
    void showSelectionInSight();
    void catchUp();
    void restoreBranches();
    void showSelection();
    void revealSelection();

    Document& document_;
    OutlinerModel* model_;
    std::unordered_set<Id> expanded_; ///< outlasts a deletion, so that undo brings a branch back as it was
    /// Of a scattered selection, the selection model holds only the rows in sight. These are the other nodes.
    std::vector<Id> outOfSight_;
    QTimer showSoon_;
    bool isSyncing_ = false, isSelectionAside_ = false, wasReset_ = false, isPressingEye_ = false;
};

} // namespace raystage
