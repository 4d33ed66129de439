#include "tests/support/scratch.h"

#include "scenegraph/io/files.h"

#include <QStringList>

namespace raystage {
namespace fs = std::filesystem;

fs::path Scratch::write(const fs::path& name, std::string_view bytes) const {
    fs::path file = path() / name;
    fs::create_directories(file.parent_path());
    writeAtomically(file, bytes);
    return file;
}

QStringList Scratch::contents() const {
    QStringList names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path()))
        names << QString::fromStdString(entry.path().lexically_relative(path()));
    names.sort();
    return names;
}

} // namespace raystage
