#include "gui/output/queue_flow.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/common/user_settings.h"
#include "gui/output/save_image.h"
#include "render/image/export.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/queue/file_names.h"
#include "scenegraph/staging/stage.h"

#include <algorithm>
#include <set>
#include <utility>

namespace raystage {
namespace fs = std::filesystem;
namespace {

using State = QueueItem::State;

constexpr auto allowedFoldersKey = "output/allowedFolders";

bool isAllowed(const fs::path& folder) {
    return userSettings().value(allowedFoldersKey).toStringList().contains(toQt(textOfPath(folder)));
}

void allow(const fs::path& folder) {
    constexpr int mostFolders = 100;
    QStringList folders =
        QStringList{toQt(textOfPath(folder))} + userSettings().value(allowedFoldersKey).toStringList();
    folders.removeDuplicates();
    userSettings().setValue(allowedFoldersKey, folders.mid(0, mostFolders));
}

/// An item's file, in a form that is quick to note and safe to read on a worker.
struct Destination {
    std::shared_ptr<const QueueItem> item;
    SharedFolder folder;

    fs::path file() const { return *folder / item->job.file; }
    std::string foldedFile() const { return foldedName(file().lexically_normal()); }
};

/// Whether each file is there, or will be written by one of the `pending` items.
std::vector<bool> findTaken(const std::vector<Destination>& wanted, const std::vector<Destination>& pending) {
    std::set<std::string> promised;
    for (const Destination& destination : pending)
        promised.insert(destination.foldedFile());
    std::vector<bool> isTaken;
    isTaken.reserve(wanted.size());
    std::error_code unknown;
    for (const Destination& destination : wanted)
        isTaken.push_back(!promised.insert(destination.foldedFile()).second || fs::exists(destination.file(), unknown));
    return isTaken;
}

/// The queue may have got to an item while the user was being asked about it.
void prepare(QueueItem& item, const SharedFolder& folder, State state, bool mayReplace) {
    if (item.state != State::Waiting && !item.canBeRetried())
        return;
    if (folder)
        item.folder = folder;
    item.state = state;
    item.mayReplace = mayReplace;
}

Scene withCamera(const Scene& scene) {
    if (activeCamera(scene))
        return scene;
    const bool rendersVariants = !notSkipped(scene, keys::queue::skippedVariants).empty();
    return applyEdits(scene, rendersVariants ? stageAround(scene, variantLooks(scene)) : stage(scene)).scene;
}

} // namespace

std::vector<RenderJob> savedJobs(const Scene& scene, const QString& title) {
    std::vector<RenderJob> jobs = expandJobs(scene, title.toStdString(), savedRequest(scene));
    pictureFormatOf(jobs.front().file);
    return jobs;
}

QueueFlow::QueueFlow(Document& document, RenderQueue& queue, QWidget* window)
    : QObject(window), document_(document), queue_(queue), window_(window) {
    connect(&planner_, &JobQueue::failed, &document, &Document::failed);
    connect(&queue, &RenderQueue::writeFailed, this,
            [this](const std::shared_ptr<QueueItem>& item) { offerToMove(item, item->note); });
}

void QueueFlow::setFolder(const fs::path& folder) {
    if (document_.jobs().mustWait())
        return document_.inTurn([this, folder] { setFolder(folder); });
    const fs::path inScene = document_.file().empty() ? "" : folder.lexically_relative(folderOfScene(document_.file()));
    const bool isInside = !inScene.empty() && *inScene.begin() != "..";
    // A folder that is really called `~` must not be taken for the home folder.
    const fs::path stored = isInside ? (*inScene.begin() == "~" ? "." / inScene : inScene) : folder;
    document_.apply(tr("Set Output Folder"), Edits{setTo(Id::Render, keys::queue::folder, textOfPath(stored))});
    if (const QueueFolder chosen = queueFolderOf(document_.scene(), document_.file());
        !chosen.isBesideScene && chosen.path.is_absolute())
        allow(chosen.path.lexically_normal());
}

void QueueFlow::chooseAndSetFolder(const std::function<void()>& done) {
    chooseFolder(window_, tr("Choose the Folder for the Pictures"), [this, done](const fs::path& folder) {
        setFolder(folder);
        done();
    });
}

void QueueFlow::start() {
    if (document_.jobs().mustWait())
        return document_.inTurn([this] { start(); });
    const auto [folder, isBesideScene] = queueFolderOf(document_.scene(), document_.file());
    if (folder.is_relative())
        return chooseAndSetFolder([this] { start(); });
    if (isBesideScene || isAllowed(folder.lexically_normal()))
        return plan(folder);
    const auto answered = [this, folder](QMessageBox::StandardButton answer) {
        if (answer == QMessageBox::Retry)
            return chooseAndSetFolder([this] { start(); });
        allow(folder.lexically_normal());
        plan(folder);
    };
    ask(window_, tr("This scene asks to write to %1, which is not in its own folder.").arg(toQt(folder.string())),
        QMessageBox::Yes | QMessageBox::Retry, answered,
        {{QMessageBox::Yes, tr("Write There")}, {QMessageBox::Retry, tr("Another Folder…")}});
}

void QueueFlow::plan(const fs::path& folder) {
    planner_.add(
        tr("Render"),
        [scene = document_.scene(), title = document_.title(),
         shared = std::make_shared<const fs::path>(folder)](const auto&) {
            const auto complete = std::make_shared<const Scene>(withCamera(scene));
            QueueItems items;
            for (RenderJob& job : savedJobs(*complete, title))
                items.push_back(std::make_shared<QueueItem>(complete, std::move(job), shared));
            return std::make_shared<const QueueItems>(std::move(items));
        },
        [this](const Batch& items) { submit(items, nullptr); });
}

void QueueFlow::retry(const QueueItems& items) {
    QueueItems again;
    std::ranges::copy_if(items, std::back_inserter(again), &QueueItem::canBeRetried);
    submit(std::make_shared<const QueueItems>(std::move(again)), nullptr);
}

void QueueFlow::submit(const Batch& items, const SharedFolder& folder) {
    const auto wanted = std::make_shared<std::vector<Destination>>(),
               pending = std::make_shared<std::vector<Destination>>();
    wanted->reserve(items->size());
    std::vector<bool> isSubmitted(queue_.items().size());
    for (const auto& item : *items) {
        wanted->push_back({item, folder ? folder : item->folder});
        if (item->row >= 0)
            isSubmitted[item->row] = true;
    }
    for (const auto& item : queue_.items())
        if (item->isPending() && !isSubmitted[item->row])
            pending->push_back({item, item->folder});
    planner_.add(
        tr("Render"),
        [wanted, pending](const auto&) { return findTaken(std::exchange(*wanted, {}), std::exchange(*pending, {})); },
        [this, items, folder](const std::vector<bool>& isTaken) { askAboutTaken(items, folder, isTaken); });
}

void QueueFlow::askAboutTaken(const Batch& items, const SharedFolder& folder, const std::vector<bool>& isTaken) {
    const auto answered = [=, this](QMessageBox::StandardButton answer) {
        if (answer == QMessageBox::Retry)
            return chooseFolder(window_, tr("Choose Another Folder"), [=, this](const fs::path& other) {
                submit(items, std::make_shared<const fs::path>(other));
            });
        for (std::size_t place = 0; place < items->size(); ++place)
            prepare(*(*items)[place], folder,
                    isTaken[place] && answer == QMessageBox::No ? State::Skipped : State::Waiting, isTaken[place]);
        queue_.enqueue(*items);
        emit started();
    };
    const auto count = std::ranges::count(isTaken, true);
    if (count == 0)
        return answered(QMessageBox::Yes);
    const QueueItem& first = *(*items)[std::find(isTaken.begin(), isTaken.end(), true) - isTaken.begin()];
    const QString file = toQt((*(folder ? folder : first.folder) / first.job.file).string());
    ask(window_,
        count == 1 ? tr("%1 already exists, or is in the queue.").arg(file)
                   : tr("%1 of the files already exist, or are in the queue. The first is %2.").arg(count).arg(file),
        QMessageBox::Yes | QMessageBox::No | QMessageBox::Retry, answered,
        {{QMessageBox::Yes, tr("Replace")},
         {QMessageBox::No, tr("Skip")},
         {QMessageBox::Retry, tr("Another Folder…")}});
}

/// The pictures that would follow it into its folder move with it.
void QueueFlow::offerToMove(const std::shared_ptr<QueueItem>& failed, const QString& failure) {
    offerAnotherFolder(window_, failure, [this, failed](const fs::path& folder) {
        QueueItems moving;
        std::ranges::copy_if(queue_.items(), std::back_inserter(moving), [&](const auto& item) {
            return item->isPending() && (item->folder == failed->folder || *item->folder == *failed->folder);
        });
        submit(std::make_shared<const QueueItems>(std::move(moving)), std::make_shared<const fs::path>(folder));
    });
}

} // namespace raystage
