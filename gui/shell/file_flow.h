#pragma once

#include "gui/common/dialogs.h"
#include "gui/document/commands.h"

namespace raystage {

/// New, open, import and save, with the questions that go with them.
class FileFlow : public QObject {
    Q_OBJECT
public:
    FileFlow(Document& document, QWidget* window);

    void startNewScene();
    void chooseAndOpen();
    void chooseAndImport();
    void chooseAndImportWithOptions();
    /// Opens the work in a slot as the unsaved changes that it was.
    void recover(const std::shared_ptr<RecoverySlot>& slot, const std::function<void()>& done);
    /// Opens the first scene among the files, if there is one, and imports the rest.
    void openOrImport(Paths files);
    void save(const std::function<void()>& done = [] {});
    void saveAs(const std::function<void()>& done = [] {});

    /// Whether the document can go without a question or a wait.
    bool isSettled() const;
    /// Goes on once files have been written, and unsaved work has been saved or given up.
    void whenSafeToDiscard(const std::function<void()>& proceed);

signals:
    void imported(const raystage::Imported& what);

private:
    void open(const std::filesystem::path& file, const std::function<void()>& done);
    void import(Paths files, const ModelRecord& options = {});

    Document& document_;
    QWidget* window_;
};

} // namespace raystage
