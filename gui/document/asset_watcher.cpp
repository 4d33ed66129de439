#include "gui/document/asset_watcher.h"

#include "scenegraph/model/asset_uses.h"
#include "scenegraph/model/reimport.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

namespace raystage {
namespace fs = std::filesystem;
namespace {

constexpr std::chrono::milliseconds betweenLooks{400}, restingTime{750};

/// An exporter may pause for longer than any resting time. Linux refuses a read lease on a file that is open to write.
bool isOpenForWriting(const fs::path& file) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    fcntl(descriptor, F_SETSIG, SIGURG); // a writer that came just now would otherwise end us with SIGIO
    const bool isRefused = fcntl(descriptor, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    fcntl(descriptor, F_SETLEASE, F_UNLCK);
    close(descriptor);
    return isRefused;
}

} // namespace

struct AssetWatcher::Listing {
    explicit Listing(Scene ofScene) : scene(std::move(ofScene)) {
        for (const ImageUse& use : imageUsesIn(scene))
            if (!use.image().bytes())
                (use.image().isEmbedded() ? standIns : images).insert(use.image().name());
        for (const Entity* node : scene.all(Kind::Mesh))
            if (const fs::path& file = node->get(keys::shape::mesh).missingFile(); !file.empty())
                standIns.insert(file);
        all = images;
        for (const Entity* group : importedGroups(scene)) {
            const ModelLink& link = group->get(keys::group::source);
            std::vector<fs::path>& files = models[group->id] = link->sideFiles;
            files.push_back(link->file);
            all.insert(files.begin(), files.end());
        }
    }

    Scene scene;
    FileSet all, images, standIns;
    std::map<Id, std::vector<fs::path>> models; ///< the model's own file is last
};

struct AssetWatcher::Survey {
    std::shared_ptr<const Listing> listing;
    std::map<fs::path, FileStamp> stamps;
    FileSet beingWritten;
};

AssetWatcher::AssetWatcher() : listing_(std::make_shared<const Listing>(scene_)) {
    next_.setSingleShot(true);
    connect(&next_, &QTimer::timeout, this, &AssetWatcher::look);
}

void AssetWatcher::follow(const Scene& scene) {
    scene_ = scene;
    if (!next_.isActive() && !worker_.isBusy())
        look();
}

void AssetWatcher::expect(const fs::path& file, const FileStamp& stamp) {
    watches_[file] = {stamp, stamp};
}

void AssetWatcher::forget() {
    worker_.cancel();
    watches_.clear();
    missing_.clear();
    next_.start(0);
    emit changed();
}

bool AssetWatcher::isSettled() const {
    return listing_->scene == scene_ && std::ranges::all_of(listing_->all, [&](const fs::path& file) {
               return watches_.contains(file) && watches_.at(file).accepted == watches_.at(file).latest;
           });
}

void AssetWatcher::look() {
    FileSet changing;
    for (const auto& [file, watch] : watches_)
        if (watch.latest != watch.accepted)
            changing.insert(file);
    worker_.replaceWaiting(
        [scene = scene_, known = listing_, changing](const auto&) {
            Survey survey{known->scene == scene ? known : std::make_shared<const Listing>(scene)};
            for (const fs::path& file : survey.listing->all) {
                survey.stamps[file] = FileStamp::of(file);
                if (changing.contains(file) && survey.stamps[file].exists && isOpenForWriting(file))
                    survey.beingWritten.insert(file);
            }
            return survey;
        },
        [this](const Survey& survey) { digest(survey); });
}

bool AssetWatcher::isAtRest(const fs::path& file) const {
    return Clock::now() - watches_.at(file).lastBusy >= restingTime;
}

void AssetWatcher::digest(const Survey& survey) {
    const bool wasEdited = std::exchange(listing_, survey.listing) != survey.listing;
    if (wasEdited || !listing_->all.empty() || listing_->scene != scene_)
        next_.start(betweenLooks);
    for (const auto& [file, stamp] : survey.stamps) {
        Watch& watch = watches_.try_emplace(file, stamp, stamp).first->second;
        if (std::exchange(watch.latest, stamp) != stamp || survey.beingWritten.contains(file))
            watch.lastBusy = Clock::now();
    }

    bool hasNews = false;
    FileSet missing = listing_->standIns;
    for (const fs::path& image : listing_->images) {
        Watch& watch = watches_.at(image);
        if (isAtRest(image) && std::exchange(watch.accepted, watch.latest) != watch.latest) {
            ++revisions_[image];
            hasNews = true;
        }
        if (!watch.accepted.exists)
            missing.insert(image);
    }
    reportModels(*listing_);
    if (std::exchange(missing_, missing) != missing || hasNews)
        emit changed();
}

void AssetWatcher::reportModels(const Listing& listing) {
    // All are found before any is accepted, as several groups may come from one file.
    std::vector<Id> groups;
    for (const auto& [group, files] : listing.models) {
        const auto hasChanged = [&](const fs::path& file) {
            return watches_.at(file).latest != watches_.at(file).accepted;
        };
        if (std::ranges::any_of(files, hasChanged) &&
            std::ranges::all_of(files, std::bind_front(&AssetWatcher::isAtRest, this)))
            groups.push_back(group);
    }
    for (const Id group : groups) {
        for (const fs::path& file : listing.models.at(group))
            watches_.at(file).accepted = watches_.at(file).latest;
        if (watches_.at(listing.models.at(group).back()).accepted.exists)
            emit modelChanged(group);
    }
}

} // namespace raystage
