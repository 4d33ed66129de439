#include "scenegraph/io/recovery.h"

#include "scenegraph/io/files.h"

#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>

#include <algorithm>
#include <fstream>

namespace raystage {
namespace fs = std::filesystem;
namespace {

fs::path slotsFolder() {
    return fs::path(QStandardPaths::writableLocation(QStandardPaths::GenericStateLocation).toStdString()) / "raystage" /
           "recovery";
}

} // namespace

RecoverySlot::RecoverySlot() : RecoverySlot(slotsFolder() / QUuid::createUuid().toString(QUuid::Id128).toStdString()) {}

RecoverySlot::RecoverySlot(fs::path folder)
    : folder_(std::move(folder)), lock_(std::make_unique<QLockFile>(QString(folder_.c_str()) + ".lock")) {
    lock_->setStaleLockTime(0); // however old a lock is, it holds while its process lives
}

RecoverySlot::~RecoverySlot() = default;

std::vector<std::shared_ptr<RecoverySlot>> RecoverySlot::abandoned() {
    std::vector<std::shared_ptr<RecoverySlot>> found;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(slotsFolder(), absent)) {
        const std::shared_ptr<RecoverySlot> slot(new RecoverySlot(entry));
        if (!entry.is_directory(absent) || !slot->lock_->tryLock())
            continue;
        if (fs::exists(slot->sceneFile(), absent))
            found.push_back(slot);
        else if (!absent)
            slot->clear();
    }
    std::ranges::sort(found, std::greater(),
                      [&](const auto& slot) { return fs::last_write_time(slot->sceneFile(), absent); });
    return found;
}

void RecoverySlot::store(const Scene& scene, const SceneOrigin& origin, const std::stop_token& stop) {
    fs::create_directories(folder_.parent_path());
    fs::permissions(folder_.parent_path(), fs::perms::owner_all);
    if (!lock_->isLocked() && !lock_->tryLock())
        throw Error("{}: cannot be locked", folder_.string());
    fs::create_directory(folder_);
    writeAtomically(folder_ / "origin", origin.digest + "\n" + origin.file.string());
    const SavedScene saved = saveScene(scene, sceneFile(), stop);
    // No other scene refers to these, and the undo history holds its own in memory.
    std::error_code absent;
    for (const fs::directory_entry& asset : fs::directory_iterator(assetFolderOf(sceneFile()), absent))
        if (!saved.assets.contains(asset))
            fs::remove(asset, absent);
}

void RecoverySlot::clear() {
    std::error_code ignored;
    fs::remove(sceneFile(), ignored); // first, so that half a slot is never offered
    fs::remove_all(folder_, ignored);
    lock_->unlock();
}

SceneOrigin RecoverySlot::origin() const {
    std::ifstream input(folder_ / "origin");
    std::string digest, file;
    std::getline(std::getline(input, digest), file, '\0');
    return {file, digest};
}

} // namespace raystage
