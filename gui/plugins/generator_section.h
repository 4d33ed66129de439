#pragma once

#include "gui/plugins/recipe_box.h"

#include <QTimer>

namespace raystage {

/// The options of the selected generated meshes. A change makes the meshes anew on a worker.
class GeneratorSection : public QWidget {
    Q_OBJECT
public:
    explicit GeneratorSection(Document& document);

    void refresh();
    bool isBusy() const { return worker_.isBusy(); }

private:
    void showGenerator(const std::string& id);
    void regenerateWith(std::size_t option);
    void followWorker();

    Document& document_;
    QLabel *hint_, *failure_;
    QWidget* stop_;
    RecipeBox* box_ = nullptr;
    OptionChanges pending_; ///< changes that may not have reached the scene yet
    std::vector<Id> pendingFor_;
    std::uint64_t series_ = 0; ///< counts selections, since a change replaces only one that waits for the same
    /// Results arrive after their gesture has ended, so each carries the number of its own.
    int gesture_ = 0, lastApplied_ = -1;
    QTimer slow_;
    JobQueue worker_;
};

} // namespace raystage
