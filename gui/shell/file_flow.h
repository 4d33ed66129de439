#pragma once

#include "gui/common/dialogs.h"
#include "gui/document/commands.h"
#include "gui/files/recent_files.h"

namespace raystage {

/// New, open, import and save, with the questions that go with them.
class FileFlow : public QObject {
    Q_OBJECT
public:
    FileFlow(Document& document, QWidget* window);

    void startNewScene();
    void chooseAndOpen();
    /// Opening a model starts a new scene with it.
    void open(const std::filesystem::path& file, const std::function<void()>& done = [] {});
    /// Starts an untitled scene from one of resources/examples.
    void openExample(const QString& name);
    void chooseAndImport();
    void chooseAndImportWithOptions();
    /// Opens the work in a slot as the unsaved changes that it was.
    void recover(const std::shared_ptr<RecoverySlot>& slot, const std::function<void()>& done);
    /// Opens the first scene among the files, if there is one, and imports the rest.
    void openOrImport(Paths files);
    void save(const std::function<void()>& done = [] {});
    void saveAs(const std::function<void()>& done = [] {});

    RecentFiles& recent() { return recent_; }
    /// Whether the document can go without a question or a wait.
    bool isSettled() const;
    /// Goes on once files have been written, and unsaved work has been saved or given up.
    void whenSafeToDiscard(const std::function<void()>& proceed);

    /// Is given what comes next, and calls it unless the user thinks better of it.
    using Gate = std::function<void(const std::function<void()>& proceed)>;
    /// Every save, pack and export passes through it first.
    void setSaveGate(const Gate& gate) { saveGate_ = gate; }
    void whenFitToWrite(const std::function<void()>& proceed);
    /// Gives the plan that loses nothing, for a copy that is written without the gate's question.
    void setPrecaution(const std::function<Plan()>& precaution) { precaution_ = precaution; }
    Plan precaution() const { return precaution_(); }

    /// `loss` gives a sentence on work outside the scene that closing the window would lose, or else nothing.
    void warnOnClosing(const std::function<QString()>& loss) { closingLosses_.push_back(loss); }
    QStringList closingLosses() const;

signals:
    void imported(const raystage::Imported& what);

private:
    void import(Paths files, const ModelRecord& options = {});
    void saveInPlace(const std::function<void()>& done);

    Document& document_;
    QWidget* window_;
    RecentFiles recent_;
    Gate saveGate_ = [](const std::function<void()>& proceed) { proceed(); };
    std::function<Plan()> precaution_;
    std::vector<std::function<QString()>> closingLosses_;
};

} // namespace raystage
