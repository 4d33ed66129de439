#include "plugins/bridge/conversation.h"

#include <nlohmann/json.hpp>
#include <unistd.h>

namespace raystage::bridge {
namespace {

Client clientOf(const Message& hello) {
    if (hello.text("type") != "hello")
        throw Error("the first message must be a hello");
    if (hello["protocol"] != protocolVersion)
        throw Error("{} speaks version {} of the protocol, and Raystage {} speaks version {}",
                    hello.text("program", "the client"), hello["protocol"].dump(), RAYSTAGE_VERSION, protocolVersion);
    return {hello.keyText("program"), hello.keyText(hello.has("source") ? "source" : "program"),
            hello.flag("resume", false)};
}

class Conversation {
public:
    Conversation(Host& host, const std::function<void(Frame)>& send) : host_(host), send_(send) {}

    void take(const Message& message) {
        if (!message["type"].is_string())
            throw Error("a message's header must be an object with a type");
        if (std::exchange(hasGreeted_, true))
            return answer(message);
        host_.welcome(clientOf(message));
        send_(frameOf({{"type", "hello"},
                       {"protocol", protocolVersion},
                       {"program", "Raystage"},
                       {"version", RAYSTAGE_VERSION},
                       {"role", host_.role()},
                       {"devices", devices},
                       {"process", getpid()}}));
    }

private:
    void answer(const Message& message) {
        const std::string type = message.text("type");
        const RequestId id = message["id"].is_number_integer() ? message["id"].get<std::int64_t>() : RequestId();
        try {
            if (!id && message.has("id"))
                throw Error("id must be a whole number");
            Warnings warnings;
            const Host::Outcome outcome = carryOut(type, message, id, warnings);
            if (outcome == Host::Outcome::Unknown)
                throw Error("the {} takes no message of the type \"{}\"", host_.role(), type);
            if (outcome == Host::Outcome::Done && id)
                send_(frameOf({{"type", "done"}, {"id", *id}, {"warnings", warnings}}));
        } catch (const Cancelled&) {
            throw;
        } catch (const std::bad_alloc&) {
            send_(errorFrame(id, "there is not enough memory"));
        } catch (const std::exception& failure) {
            send_(errorFrame(id, failure.what()));
        }
    }

    Host::Outcome carryOut(const std::string& type, const Message& message, RequestId id, Warnings& warnings) {
        if (type == "mesh")
            client_.addMesh(message, warnings);
        else if (type == "image")
            client_.addImage(message);
        else if (type == "forget")
            client_.forget(message);
        else if (type == "edits")
            client_.edit(message, warnings, [&](const EditBatch& batch) { host_.apply(batch); });
        else if (type == "save")
            host_.save(message.absolutePath("path"));
        else
            return host_.handle(type, message, id);
        return Host::Outcome::Done;
    }

    Host& host_;
    const std::function<void(Frame)>& send_;
    ClientScene client_;
    bool hasGreeted_ = false;
};

} // namespace

void converse(Host& host, const std::function<std::optional<Frame>()>& receive,
              const std::function<void(Frame)>& send) {
    Conversation conversation(host, send);
    while (const std::optional<Frame> frame = receive()) {
        const Json header = concerning("a message's header", [&] { return parseJson(frame->header); });
        conversation.take({header, frame->buffers});
    }
}

Frame byeFrame(std::string_view message) {
    return frameOf(
        {{"type", "bye"}, {"message", message}, {"protocol", protocolVersion}, {"version", RAYSTAGE_VERSION}});
}

} // namespace raystage::bridge
