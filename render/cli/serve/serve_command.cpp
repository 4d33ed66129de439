#include "plugins/bridge/link_merge.h"
#include "render/cli/commands.h"
#include "render/cli/serve/served_render.h"
#include "render/cli/serve/served_view.h"

#include <CLI/CLI.hpp>
#include <fcntl.h>

namespace raystage {
namespace {

using namespace bridge;

class RenderServer : public Host {
public:
    explicit RenderServer(Connection& connection) : connection_(connection) {}

    std::string role() const override { return "server"; }
    void welcome(const Client& client) override { client_ = client; }
    void save(const std::filesystem::path& file) override { saveScene(asLinked(client_, scene_), file); }

    void apply(const EditBatch& batch) override {
        scene_ = batch.after;
        if (view_)
            view_->show(scene_);
    }

    Outcome handle(const std::string& type, const Message& message, RequestId id) override {
        if (type == "render") {
            if (render_ && render_->isWanted())
                throw Error("a render is running already");
            render_.emplace(connection_, scene_, message, id);
            return Outcome::AnswersLater;
        }
        if (type == "cancel") {
            if (render_)
                render_->cancel();
        } else if (type == "view") {
            (view_ ? *view_ : view_.emplace(connection_)).look(message, id, scene_);
        } else if (type == "next_frame") {
            if (view_)
                view_->allowFrame();
        } else if (type == "close_view") {
            view_.reset();
        } else {
            return Outcome::Unknown;
        }
        return Outcome::Done;
    }

private:
    Connection& connection_;
    Client client_;
    Scene scene_;
    std::optional<ServedRender> render_;
    std::optional<ServedView> view_;
};

void serve() {
    if (isatty(STDIN_FILENO) || isatty(STDOUT_FILENO))
        throw UsageError("serve talks to another program through pipes, and not to a terminal");
    Connection connection(Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)),
                          Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)));
    dup2(STDERR_FILENO, STDOUT_FILENO); // whatever a library prints must not land among the frames
    try {
        RenderServer server(connection);
        converse(server, [&] { return connection.receive(); }, [&](Frame frame) { connection.send(std::move(frame)); });
    } catch (const std::exception& failure) {
        connection.send(byeFrame(failure.what()));
        throw;
    }
}

} // namespace

void addServeCommand(CLI::App& app) {
    app.add_subcommand("serve", "Render for another program, such as Blender, over standard input and output.")
        ->callback(serve);
}

} // namespace raystage
