#include "gui/library/map_import.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "render/image/texels.h"
#include "scenegraph/presets/map_folder.h"
#include "scenegraph/schema/error.h"

#include <QCoreApplication>

namespace raystage {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(MapImport)
};

QString reasonFor(const UnusedFile& unused) {
    using enum UnusedFile::Reason;
    switch (unused.reason) {
    case NotAnImage:
        return Text::tr("not an image");
    case Unreadable:
        return toQt(unused.detail).section(toQt(unused.file.filename().string()) + ": ", -1);
    case UnknownRole:
        return Text::tr("its name does not say what it holds");
    case Preview:
        return Text::tr("a preview");
    case OtherMaterial:
        return Text::tr("a map of another material");
    case Occlusion:
        return Text::tr("painted shadows, which the tracer works out itself");
    case Specular:
        return Text::tr("reflection follows from the metal map and the IOR");
    case Superseded:
        break;
    }
    return Text::tr("%1 is used instead").arg(toQt(unused.detail));
}

/// The box leaves the editor usable. The log has the whole list.
void report(QWidget& window, Document& document, const std::filesystem::path& folder, const MapMaterial& made) {
    constexpr qsizetype mostLines = 12;
    QString text = Text::tr("Built “%1” from %2 of the folder’s %3 files.")
                       .arg(toQt(made.preset.name), QString::number(made.mapCount),
                            QString::number(made.mapCount + made.unused.size()));
    if (made.assumesOpenGl)
        text += ' ' + Text::tr("The normal map is taken to be in OpenGL’s format.");
    emit document.announced(text);
    if (made.unused.empty())
        return;
    QStringList lines;
    Warnings warnings;
    for (const UnusedFile& unused : made.unused) {
        lines << Text::tr("%1: %2").arg(toQt(unused.file.string()), reasonFor(unused));
        warnings.push_back(Text::tr("%1 was not used: %2")
                               .arg(toQt((folder / unused.file).string()), reasonFor(unused))
                               .toStdString());
    }
    emit document.warned(warnings);
    if (lines.size() > mostLines)
        lines = lines.first(mostLines) << Text::tr("The log lists the rest.");

    QMessageBox* box = makeMessageBox(&window, QMessageBox::Information,
                                      text + "\n\n" + Text::tr("Not used:") + "\n• " + lines.join("\n• "));
    box->setWindowTitle(Text::tr("Material from Maps"));
    box->setStandardButtons(QMessageBox::Ok);
    box->setModal(false);
    box->show();
}

} // namespace

void importMaps(QWidget& window, Document& document, const std::filesystem::path& folder,
                const std::function<void(const Preset&)>& use) {
    document.jobs().add(
        Text::tr("Reading %1").arg(toQt(folder.string())),
        [folder](const std::stop_token& stop) {
            return materialFromMaps(folder, [&](const ImageSource& image) {
                if (stop.stop_requested())
                    throw Cancelled();
                bytesInMemory(image);
            });
        },
        [&window, &document, folder, use](const MapMaterial& made) {
            use(made.preset);
            report(window, document, folder, made);
        });
}

} // namespace raystage
