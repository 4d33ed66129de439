#include "gui/output/save_image.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "render/image/export.h"
#include "scenegraph/io/image_files.h"

namespace raystage {
namespace fs = std::filesystem;

namespace {

struct Saving {
    QWidget* parent;
    Document& document;
    Results& results;
    Results::Subject subject;
    BitDepth depth;
};

/// Returns the failure, if there is one. A format that holds passes gets them all, whichever is shown.
QString tryToWrite(const Results::Subject& subject, BitDepth depth, const Scene& scene, const fs::path& file,
                   const std::stop_token& stop) {
    try {
        ImageFiles::of(scene).refuseToReplace(file);
        const Picture& picture = subject.rendering->result.picture;
        if (subject.pass.isColor() || pictureFormatOf(file).hasPasses)
            exportPicture(picture, file, {subject.look, depth}, stop);
        else
            exportPicture(subject.pass.pictureOf(picture), file, {subject.look, depth}, stop);
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

void write(const Saving& saving, const fs::path& file) {
    saving.document.jobs().add(
        QObject::tr("Saving %1").arg(toQt(file.filename().string())),
        [subject = saving.subject, depth = saving.depth, scene = saving.document.scene(),
         file](const std::stop_token& stop) { return tryToWrite(subject, depth, scene, file, stop); },
        [saving, file](const QString& failure) {
            if (!failure.isEmpty())
                return offerAnotherFolder(saving.parent, failure, [saving, file](const fs::path& folder) {
                    const fs::path other = folder / file.filename();
                    confirmReplacing(saving.parent, other, [saving, other] { write(saving, other); });
                });
            saving.results.history().noteWritten(saving.subject.rendering);
            emit saving.document.announced(QObject::tr("Saved %1").arg(toQt(file.string())));
        },
        LateResult::Keep);
}

} // namespace

void saveImage(QWidget* parent, Document& document, Results& results) {
    const Results::Subject subject = results.subject();
    const std::string name = document.title().toStdString() + (subject.pass.isColor() ? "" : "_" + subject.pass.name());
    FileRequest request{QObject::tr("Save Image"), {}, document.file().parent_path() / name};
    std::vector<BitDepth> depths;
    const BitDepth preferred = document.scene().render().get(keys::render::bitDepth);
    for (const PictureFormat& format : pictureFormats()) {
        const std::vector<std::string> extensions(format.extensions.begin(), format.extensions.end());
        const QString name = toQt(format.name);
        if (format.hasSixteenBits && !format.isLinear) {
            request.types.push_back({QObject::tr("%1, 8 bit").arg(name), extensions});
            request.types.push_back({QObject::tr("%1, 16 bit").arg(name), extensions});
            depths.insert(depths.end(), {BitDepth::Eight, BitDepth::Sixteen});
        } else {
            request.types.push_back({name, extensions});
            depths.push_back(BitDepth::Eight);
        }
    }
    request.firstType = std::ranges::find(depths, preferred) - depths.begin();

    chooseFileToWrite(parent, request, [=, &document, &results](const fs::path& file, std::size_t type) {
        write({parent, document, results, subject, depths[type]}, file);
    });
}

void offerAnotherFolder(QWidget* parent, const QString& failure, const std::function<void(const fs::path&)>& chosen) {
    ask(parent, failure + "\n\n" + QObject::tr("Nothing that was rendered is lost. Write it to another folder?"),
        QMessageBox::Retry, [=](auto) { chooseFolder(parent, QObject::tr("Choose Another Folder"), chosen); },
        {{QMessageBox::Retry, QObject::tr("Another Folder…")}});
}

} // namespace raystage
