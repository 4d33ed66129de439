#include "tests/bridge/client.h"

#include "tests/support/checks.h"

#include <QTest>
#include <nlohmann/json.hpp>

namespace raystage::bridge {

std::string framed(std::string_view header, const Buffers& buffers) {
    std::string bytes = "RSTG" + indices({std::uint32_t(header.size()), std::uint32_t(buffers.size())});
    for (const std::string& buffer : buffers)
        bytes += packed<std::uint64_t>({buffer.size()});
    bytes += header;
    for (const std::string& buffer : buffers)
        bytes += buffer;
    return bytes;
}

std::string helloFrame() {
    return framed(R"({"type": "hello", "protocol": 1, "program": "Modeller", "version": "7"})");
}

std::string quadFrame() {
    return framed(R"({"type": "mesh", "name": "quad", "positions": 0, "triangles": 1, "uvs": 2})",
                  {floats({-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}), indices({0, 1, 2, 0, 2, 3}),
                   floats({0, 0, 1, 0, 1, 1, 0, 1})});
}

std::string editsFrame(std::string_view edits, std::string_view fields, const Buffers& buffers) {
    return framed(fmt::format(R"({{"type": "edits", "id": 1, {} "edits": [{}]}})", fields, edits), buffers);
}

Read readerOf(std::string_view bytes) {
    return [bytes](std::span<char> space) mutable {
        const std::size_t count = bytes.copy(space.data(), std::min<std::size_t>(space.size(), 7));
        bytes.remove_prefix(count);
        return count;
    };
}

QString Reply::operator[](const std::string& path) const {
    const Json field = Json::parse(frame->header).value(Json::json_pointer("/" + path), Json());
    return QString::fromStdString(field.is_string() ? field.get<std::string>() : field.dump());
}

std::span<const float> Reply::values(const std::string& path) const {
    return frame->buffers.at(std::stoul((*this)[path].toStdString())).as<const float>();
}

void Recorder::play(std::string_view bytes) {
    const Read read = readerOf(bytes);
    converse(
        *this, [&] { return readFrame(read); },
        [&](Frame frame) { replies.emplace_back(std::make_shared<Frame>(std::move(frame))); });
}

void Recorder::apply(const EditBatch& batch) {
    batches.push_back(batch);
    scene = batch.after;
}

const Entity& Recorder::keyed(const std::string& key) const {
    for (const Entity* entity : scene.all())
        if (entity->get(keys::origin) == key)
            return *entity;
    throw Error("nothing has the key {}", key);
}

void Peer::send(std::string_view bytes) {
    device_.write(bytes.data(), qint64(bytes.size()));
}

Reply Peer::next() {
    const auto read = [&](std::span<char> space) {
        QVERIFY2(QTest::qWaitFor([&] { return device_.bytesAvailable() > 0; }), "no reply");
        return std::size_t(device_.read(space.data(), qint64(space.size())));
    };
    std::optional<Frame> frame = readFrame(read);
    return {frame ? std::make_shared<Frame>(std::move(*frame)) : nullptr};
}

Reply Peer::await(const QString& type) {
    while (true) {
        Reply reply = next();
        if (reply["type"] == type)
            return reply;
        QVERIFY2(reply["type"] != "error" && reply["type"] != "bye", reply.frame->header.c_str());
    }
}

Reply Peer::carryOut(std::string_view bytes) {
    send(bytes);
    return await("done");
}

} // namespace raystage::bridge
