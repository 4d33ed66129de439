#pragma once

#include "gui/document/document.h"
#include "scenegraph/presets/user_library.h"

namespace raystage {

/// The presets on offer: the built-in ones, the user's own materials, and the user's folders of HDRIs.
class Library : public QObject {
    Q_OBJECT
public:
    /// Questions and warnings go to the window and its document.
    Library(QWidget& window, Document& document);

    static std::vector<Preset> builtInPresets();
    static QString ownCategory() { return tr("My materials"); }

    /// Empty until the first `reload` is done.
    const std::vector<Preset>& presets() const { return presets_; }
    /// Reads the folders again, on a worker.
    void reload();
    bool isLoading() const { return worker_.isBusy(); }

    /// Asks what to do if the user has a material of that name.
    void save(const Entity& material, Namesake namesake = Namesake::Refuse);
    /// For one of the user's own materials. Asks first.
    void remove(const Preset& preset);

    /// A folder's path is the category of its environments.
    static QStringList folders();
    void addFolder(const std::filesystem::path& folder);
    void removeFolder(const QString& folder);

signals:
    void changed();
    /// Comes after `changed`, for the category that the user has just added to.
    void extended(const QString& category);

private:
    void reloadFor(const QString& category);

    QWidget& window_;
    Document& document_;
    std::filesystem::path ownFolder_;
    std::vector<Preset> presets_;
    Warnings reported_;
    JobQueue worker_;
};

} // namespace raystage
