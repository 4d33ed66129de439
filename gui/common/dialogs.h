#pragma once

#include <QMessageBox>

#include <filesystem>
#include <functional>
#include <map>
#include <vector>

// No dialog runs an event loop of its own: each call returns at once, and calls back when the user has chosen.
namespace raystage {

using Paths = std::vector<std::filesystem::path>;

/// Shows its text as it is, and deletes itself when it is closed. It is not open yet.
QMessageBox* makeMessageBox(QWidget* parent, QMessageBox::Icon icon, const QString& text);

void showFailure(QWidget* parent, const QString& message);

/// The question comes with a Cancel button, for which `answered` is not called.
void ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons answers,
         const std::function<void(QMessageBox::StandardButton)>& answered,
         const std::map<QMessageBox::StandardButton, QString>& labels = {});

/// Goes on at once if there is no such file.
void confirmReplacing(QWidget* parent, const std::filesystem::path& file, const std::function<void()>& proceed);

struct FileType {
    QString name;
    std::vector<std::string> extensions; ///< with their dots; the first is the usual one
};

struct FileRequest {
    QString title;
    std::vector<FileType> types;
    std::filesystem::path suggestion; ///< with no folder, it lies in the one that was last used
    std::size_t firstType = 0;
};

void chooseFileToRead(QWidget* parent, const FileRequest& request,
                      const std::function<void(const std::filesystem::path&)>& chosen);
void chooseFilesToRead(QWidget* parent, const FileRequest& request, const std::function<void(const Paths&)>& chosen);
void chooseFolder(QWidget* parent, const QString& title,
                  const std::function<void(const std::filesystem::path&)>& chosen);

/// A name that ends in none of the types' extensions gets the chosen type's. Asks before replacing a file.
void chooseFileToWrite(QWidget* parent, const FileRequest& request,
                       const std::function<void(const std::filesystem::path&, std::size_t type)>& chosen);

} // namespace raystage
