#include "gui/common/dialogs.h"

#include "gui/common/plain_text.h"
#include "scenegraph/io/files.h"

#include <QAbstractButton>
#include <QFileDialog>

#include <algorithm>

namespace raystage {
namespace fs = std::filesystem;
namespace {

QStringList filtersOf(const FileRequest& request) {
    QStringList filters;
    for (const FileType& type : request.types) {
        QStringList patterns;
        for (const std::string& extension : type.extensions)
            patterns << "*" + toQt(extension);
        filters << QString("%1 (%2)").arg(type.name, patterns.join(' '));
    }
    return filters;
}

QFileDialog* makeFileDialog(QWidget* parent, const FileRequest& request) {
    auto* dialog = new QFileDialog(parent, request.title, toQt(request.suggestion.parent_path().string()));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filtersOf(request));
    dialog->selectNameFilter(filtersOf(request)[request.firstType]);
    // Dozens of extensions would stretch the dialog over the screen.
    dialog->setOption(QFileDialog::HideNameFilterDetails, request.types.front().extensions.size() > 4);
    dialog->selectFile(toQt(request.suggestion.filename().string()));
    return dialog;
}

void chooseExisting(QWidget* parent, const FileRequest& request, QFileDialog::FileMode mode,
                    const std::function<void(const Paths&)>& chosen) {
    QFileDialog* dialog = makeFileDialog(parent, request);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen] {
        Paths files;
        for (const QString& file : dialog->selectedFiles())
            files.emplace_back(file.toStdString());
        chosen(files);
    });
    dialog->open();
}

bool hasKnownExtension(const fs::path& file, const FileRequest& request) {
    return std::ranges::any_of(request.types, [&](const FileType& type) {
        return std::ranges::find(type.extensions, extensionOf(file)) != type.extensions.end();
    });
}

} // namespace

QMessageBox* makeMessageBox(QWidget* parent, QMessageBox::Icon icon, const QString& text) {
    auto* box = new QMessageBox(icon, "Raystage", {}, QMessageBox::NoButton, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

void showFailure(QWidget* parent, const QString& message) {
    makeMessageBox(parent, QMessageBox::Warning, message)->open();
}

void ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons answers,
         const std::function<void(QMessageBox::StandardButton)>& answered,
         const std::map<QMessageBox::StandardButton, QString>& labels) {
    QMessageBox* box = makeMessageBox(parent, QMessageBox::Question, question);
    box->setStandardButtons(answers | QMessageBox::Cancel);
    for (const auto& [button, label] : labels)
        box->button(button)->setText(label);
    QObject::connect(box, &QDialog::finished, parent, [box, answers, answered] {
        if (const auto answer = box->standardButton(box->clickedButton()); answers & answer)
            answered(answer);
    });
    box->open();
}

void confirmReplacing(QWidget* parent, const fs::path& file, const std::function<void()>& proceed) {
    if (std::error_code unknown; !fs::exists(file, unknown))
        return proceed();
    ask(parent, QObject::tr("%1 already exists. Replace it?").arg(toQt(file.string())), QMessageBox::Yes,
        [proceed](auto) { proceed(); });
}

void chooseFileToRead(QWidget* parent, const FileRequest& request, const std::function<void(const fs::path&)>& chosen) {
    chooseExisting(parent, request, QFileDialog::ExistingFile, [chosen](const Paths& files) { chosen(files.front()); });
}

void chooseFilesToRead(QWidget* parent, const FileRequest& request, const std::function<void(const Paths&)>& chosen) {
    chooseExisting(parent, request, QFileDialog::ExistingFiles, chosen);
}

void chooseFolder(QWidget* parent, const QString& title, const std::function<void(const fs::path&)>& chosen) {
    chooseExisting(parent, {title, {{QObject::tr("Folders"), {""}}}}, QFileDialog::Directory,
                   [chosen](const Paths& folders) { chosen(folders.front()); });
}

void chooseFileToWrite(QWidget* parent, const FileRequest& request,
                       const std::function<void(const fs::path&, std::size_t)>& chosen) {
    QFileDialog* dialog = makeFileDialog(parent, request);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    // The dialog would ask about the name before it has its extension.
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        const std::size_t type = std::max(filtersOf(request).indexOf(dialog->selectedNameFilter()), qsizetype(0));
        fs::path file = dialog->selectedFiles().front().toStdString();
        if (!hasKnownExtension(file, request))
            file += request.types[type].extensions.front();
        confirmReplacing(parent, file, [=] { chosen(file, type); });
    });
    dialog->open();
}

} // namespace raystage
