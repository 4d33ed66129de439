#include "render/image/texels.h"

#include "render/image/codecs.h"
#include "render/image/mipmap.h"
#include "scenegraph/io/file_stamp.h"
#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"

#include <tbb/task_arena.h>

#include <map>
#include <mutex>

namespace raystage {
namespace {

template <class Use>
auto withFile(const ImageSource& source, Use use) {
    if (!source.bytes())
        checkReadable(source.name());
    return concerning(source.bytes() ? "an embedded image" : source.name(), use);
}

} // namespace

std::uint64_t bytesInMemory(const ImageSource& source) {
    return withFile(source, [&] { return codecs().bytesInMemory(source); });
}

std::shared_ptr<const Texels> loadTexels(const ImageSource& source, Reading reading) {
    struct Entry {
        std::mutex mutex;
        std::weak_ptr<const Texels> texels;
        FileStamp stamp;
    };
    static std::mutex entriesMutex;
    static std::map<std::pair<std::string, Reading>, Entry> entries;
    std::unique_lock entriesLock(entriesMutex);
    Entry& entry = entries[{source.name(), reading}];
    entriesLock.unlock();
    const std::scoped_lock lock(entry.mutex);

    const FileStamp stamp = source.bytes() ? FileStamp() : FileStamp::of(source.name());
    if (auto shared = entry.texels.lock(); shared && stamp == entry.stamp)
        return shared;
    const auto shrink = [&](Texels strip) {
        for (int halving = 0; halving < reading.halvings; ++halving)
            strip = halved(strip, reading.isSrgb);
        return strip;
    };
    // Isolated, since other work that this thread took up meanwhile could want the same lock.
    const auto texels = tbb::this_task_arena::isolate([&] {
        return withFile(source, [&] {
            auto decoded = std::make_shared<Texels>(codecs().decode(source, reading, shrink));
            if (reading.hasMipLevels)
                addMipLevels(*decoded, reading.isSrgb);
            return decoded;
        });
    });
    entry.stamp = stamp;
    entry.texels = texels;
    return texels;
}

} // namespace raystage
