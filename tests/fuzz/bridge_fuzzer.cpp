#include "plugins/bridge/link_merge.h"
#include "scenegraph/model/objects.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

using namespace raystage;
using namespace raystage::bridge;

namespace {

/// Merges each batch as the editor does, into a scene whose user now and then undoes, deletes, moves or adds something.
class CheckingHost : public Host {
public:
    std::string role() const override { return "editor"; }
    void welcome(const Client& client) override { merger_ = std::make_unique<LinkMerger>(client); }
    void save(const std::filesystem::path&) override {}

    void apply(const EditBatch& batch) override {
        visibleNodes(batch.after, Family::Shape);
        const Edits inverse = mergeTwice(batch);
        const Id some = own_.all()[batch.label.size() % own_.all().size()]->id, newest = own_.all().back()->id;
        const std::map<std::string, Edits> doings{{"undo", inverse},
                                                  {"delete", {Remove{some}}},
                                                  {"move", {Reparent{some, newest}}},
                                                  {"add", {Add{Entity(Kind::Box, own_.nextId(), some)}}}};
        try {
            if (doings.contains(batch.merge))
                own_ = applyEdits(own_, doings.at(batch.merge)).scene;
        } catch (const Error&) {
            return; // the user cannot do that either
        }
    }

private:
    /// The edits must give the scene that the merger says, and undo to the one before, and leave nothing more to do.
    Edits mergeTwice(const EditBatch& batch) {
        const LinkMerger::Merge merge = merger_->merge(own_, batch);
        Change change = applyEdits(own_, merge.edits);
        if (change.scene != merge.scene || applyEdits(change.scene, change.inverse).scene != own_ ||
            !merger_->merge(change.scene, batch).edits.empty())
            std::abort();
        own_ = change.scene;
        return std::move(change.inverse);
    }

    std::unique_ptr<LinkMerger> merger_;
    Scene own_;
};

/// After `f` each letter stands for a float, and after `i` for an index.
Buffer bufferOf(std::string_view text) {
    if (!text.starts_with('f') && !text.starts_with('i'))
        return Buffer(text);
    Buffer buffer(4 * (text.size() - 1));
    const auto numbers = text.substr(1) | std::views::transform([](char letter) { return letter - '0'; });
    if (text.front() == 'i')
        std::ranges::copy(numbers, buffer.as<int>().begin());
    else
        std::ranges::transform(numbers, buffer.as<float>().begin(), [](int number) {
            return number == 'n' - '0' ? NAN : (number > 9 ? std::ldexp(1.f, 4 * number - 170) : float(number));
        });
    return buffer;
}

/// Few mutations of JSON would keep a frame's lengths true. So a line that starts with a brace is a header, with its
/// buffers after tabs, and is framed here. From the first line that does not, the input goes to the decoder as it is.
std::string streamOf(std::string_view input) {
    std::string stream;
    while (input.starts_with('{')) {
        const std::string_view line = input.substr(0, input.find('\n'));
        input.remove_prefix(std::min(input.size(), line.size() + 1));
        Frame frame{std::string(line.substr(0, line.find('\t')))};
        for (const auto part : std::views::split(line, '\t') | std::views::drop(1))
            frame.buffers.push_back(bufferOf({part.begin(), part.end()}));
        stream += encodeStart(frame);
        for (const Buffer& buffer : frame.buffers)
            stream += buffer.bytes();
    }
    return stream.append(input);
}

} // namespace

/// Each message is carried out, or is refused with an Error, or ends the conversation with one.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) { // NOLINT(readability-identifier-naming)
    const std::string stream = streamOf({bytes, size});
    const Read read = [rest = std::string_view(stream)](std::span<char> space) mutable {
        const std::size_t count = rest.copy(space.data(), space.size());
        rest.remove_prefix(count);
        return count;
    };
    const auto check = [](const Frame& answer) {
        if (answer.header.find(R"("message":"[json.exception)") != std::string::npos)
            std::abort();
    };
    CheckingHost host;
    try {
        converse(host, [&] { return readFrame(read); }, check);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
