#pragma once

#include "scenegraph/io/scene_file.h"

class QLockFile;

namespace raystage {

/// The file that a scene belongs to, and what that held when it was last read or written. Empty if it is untitled.
struct SceneOrigin {
    std::filesystem::path file;
    std::string digest;
};

/// A place in the user's state folder for one scene's unsaved work. It is locked for as long as this object lives,
/// and what it holds stays until `clear`.
class RecoverySlot {
public:
    /// Touches no file until something is stored.
    RecoverySlot();
    ~RecoverySlot();

    /// The slots with work in them whose programs have ended, newest first.
    static std::vector<std::shared_ptr<RecoverySlot>> abandoned();

    void store(const Scene& scene, const SceneOrigin& origin, const std::stop_token& stop = {});
    void clear();

    std::filesystem::path sceneFile() const { return folder_ / "work.raystage"; }
    SceneOrigin origin() const;

private:
    explicit RecoverySlot(std::filesystem::path folder);

    std::filesystem::path folder_;
    std::unique_ptr<QLockFile> lock_;
};

} // namespace raystage
