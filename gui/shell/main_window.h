#pragma once

#include "gui/files/autosave.h"
#include "gui/shell/file_flow.h"

#include <QMainWindow>

namespace raystage {

/// Joins the docks, the menus and a document, which must outlast it.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Document& document);
    ~MainWindow() override;

    void openOrImport(const Paths& files) { files_.openOrImport(files); }
    /// It gives way at the first change to the scene.
    void showStartPage();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void showTitle();
    void offerRecovery();
    void askAndClose(const QStringList& losses);

    Document& document_;
    FileFlow files_;
    Autosave autosave_;
    bool mayClose_ = false;
};

} // namespace raystage
