#pragma once

#include "plugins/bridge/conversation.h"

#include <QIODevice>

// A client's end of the bridge protocol.
namespace raystage::bridge {

using Buffers = std::vector<std::string>;

template <class T>
std::string packed(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}
inline constexpr auto floats = packed<float>;
inline constexpr auto indices = packed<std::uint32_t>;

/// A frame's bytes, written without the code under test.
std::string framed(std::string_view header, const Buffers& buffers = {});
std::string helloFrame();
/// The mesh "quad", from -1 to 1 in X and Y, with UVs.
std::string quadFrame();
/// `edits` is the inside of the list, and `fields` are more of the batch's, each with a comma after it.
std::string editsFrame(std::string_view edits, std::string_view fields = {}, const Buffers& buffers = {});

/// Gives the bytes a few at a time. They must outlive it.
Read readerOf(std::string_view bytes);

/// One of Raystage's messages.
struct Reply {
    std::shared_ptr<const Frame> frame;

    /// A field as JSON, or a text without its quotes. `path` is a JSON pointer without its first slash.
    QString operator[](const std::string& path) const;
    std::span<const float> values(const std::string& path) const;
};

/// Keeps what a conversation makes of some bytes.
class Recorder : public Host {
public:
    /// Throws as `converse` does.
    void play(std::string_view bytes);

    std::string role() const override { return "recorder"; }
    void welcome(const Client&) override {}
    void apply(const EditBatch& batch) override;
    void save(const std::filesystem::path&) override {}

    const Entity& keyed(const std::string& key) const;

    Scene scene;
    std::vector<EditBatch> batches;
    std::vector<Reply> replies;
};

/// Talks over a process's pipes or a socket, and runs the event loop while it waits. A reply that never comes fails the
/// test.
class Peer {
public:
    explicit Peer(QIODevice& device) : device_(device) {}

    void send(std::string_view bytes);
    Reply next();
    /// Passes over replies of other types, except that an `error` or a `bye` fails the test.
    Reply await(const QString& type);
    /// Sends, and waits for `done`.
    Reply carryOut(std::string_view bytes);

private:
    QIODevice& device_;
};

} // namespace raystage::bridge
